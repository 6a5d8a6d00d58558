"""Run Tesseract, where it is installed."""

import io
import os
import re
import shutil
import subprocess
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PIL.Image import Image

from tlsdesk.domain.errors import InputError

_CODES = """af:afr am:amh ar:ara az:aze be:bel bg:bul bn:ben bs:bos ca:cat cs:ces da:dan de:deu
    el:ell en:eng es:spa et:est eu:eus fa:fas fi:fin fr:fra he:heb hi:hin hr:hrv hu:hun hy:hye
    id:ind is:isl it:ita ja:jpn ka:kat kk:kaz ko:kor lt:lit lv:lav mk:mkd ms:msa nb:nor ne:nep
    nl:nld no:nor pl:pol ps:pus pt:por ro:ron ru:rus sk:slk sl:slv sq:sqi sr:srp sv:swe sw:swa
    ta:tam th:tha tl:fil tr:tur uk:ukr ur:urd vi:vie zh:chi_sim"""
MODELS = dict(pair.split(":") for pair in _CODES.split())
BY_LAYOUT, AS_A_BLOCK, AS_A_LINE = "3", "6", "13"


class LacksPackageError(InputError):
    def __init__(self, model: str = "") -> None:
        package = "-".join(filter(None, ["tesseract-ocr", model.replace("_", "-")]))
        what = f"Tesseract's language data '{model}'" if model else "Tesseract"
        super().__init__(f"reading a scan or picture needs {what}; install the package {package}")


class Word(NamedTuple):
    text: str
    confidence: float
    """Out of 100."""
    left: int
    top: int
    right: int
    bottom: int


Lines = list[list[Word]]


@cache
def _installed() -> list[str]:
    if not shutil.which("tesseract"):
        raise LacksPackageError
    listed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, check=False)
    return listed.stdout.decode(errors="replace").split()


def is_installed(lang: str | None) -> bool:
    return MODELS.get(lang or "") in _installed()


def require(lang: str) -> None:
    if not is_installed(lang):
        raise LacksPackageError(MODELS[lang])


def orientation(picture: Image) -> tuple[int, str]:
    """The degrees by which to turn it clockwise, and its script."""
    facts = _run(picture, "--psm", "0", "-c", "min_characters_to_try=15")
    found = re.search(r"Rotate: (\d+).*Script: (\w+)", facts, re.S)
    return (int(found[1]), found[2]) if found else (0, "")


def read_lines(picture: Image, lang: str, mode: str = BY_LAYOUT) -> Lines:
    require(lang)
    table = _run(picture, "-l", MODELS[lang], "--psm", mode, "-c", "tessedit_create_tsv=1")
    rows = (row.split("\t") for row in table.split("\n")[1:])
    words = (row for row in rows if len(row) == 12 and row[11].strip())
    return [list(map(_word, line)) for _, line in groupby(words, lambda row: row[2:5])]


def _word(row: list[str]) -> Word:
    left, top, width, height = map(int, row[6:10])
    text = row[11].strip("\r\u200e\u200f")
    return Word(text, float(row[10]), left, top, left + width, top + height)


def _run(picture: Image, *options: str) -> str:
    """It is given only pixels. Anything else it takes for a list of files and addresses to open."""
    picture.save(pixels := io.BytesIO(), "PPM")
    ran = subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", "300", *options],
        input=pixels.getvalue(),
        capture_output=True,
        check=False,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # Its threads only slow it, beside our workers.
    )
    return ran.stdout.decode(errors="replace")
