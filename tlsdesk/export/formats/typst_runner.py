"""Run Typst. All text reaches a template as JSON, so it stays text."""

import json
import re
import unicodedata
from functools import cache
from typing import Any

import regex
import typst

from tlsdesk.domain.errors import ExportError
from tlsdesk.system.resources import RESOURCES

_TEMPLATES = RESOURCES / "templates"
_STAND_IN = "\ufffd"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\p{Common}\p{Inherited}]")
_CLUSTERS_A_TRIAL = 64
_FAR_EASTERN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "HALFWIDTH", "FULLWIDTH")
_KINDS_OF_LETTER = re.compile(r" (?:SMALL|CAPITAL|LETTER|SIGN|SYLLAB|CHARACTER|UNIFIED|VOWEL).*")


@cache
def _fonts(*, installed: bool) -> typst.Fonts:
    """Typst holds the interpreter while it reads the installed ones, for a tenth of a second."""
    return typst.Fonts(installed, font_paths=[RESOURCES / "fonts"])


class Typeset:
    """A template, filled in. PDF/A refuses a character that no font has, instead of a box."""

    def __init__(self, template: str, content: dict[str, Any], *, is_tagged: bool = True) -> None:
        self._data = json.dumps(content, ensure_ascii=False, default=vars)
        self._compiler = _compiler(template, installed=bool(_OTHER_SCRIPT.search(self._data)))
        try:
            self.pdf = _archival(self._compiler, self._data, is_tagged)
        except typst.TypstError as first:
            self._compiler, self._data = _compiler(template), _with_printable_symbols(self._data)
            try:
                self.pdf = _archival(self._compiler, self._data, is_tagged)
            except typst.TypstError as error:
                raise ExportError(f"The PDF could not be made: {error.message}") from first

    def pictures(self, ppi: float) -> list[bytes]:
        pages = self._compiler.compile(sys_inputs={"data": self._data}, format="png", ppi=ppi)
        return [pages] if isinstance(pages, bytes) else list(pages or ())


def _compiler(template: str, *, installed: bool = True) -> typst.Compiler:
    return typst.Compiler(_TEMPLATES / f"{template}.typ", font_paths=_fonts(installed=installed))


def _archival(compiler: typst.Compiler, data: str, is_tagged: bool = True) -> bytes:
    pdf = compiler.compile(sys_inputs={"data": data}, pdf_standards=["a-2b"], pdf_tags=is_tagged)
    assert isinstance(pdf, bytes)
    return pdf


def _with_printable_symbols(data: str) -> str:
    """An emoji in a headline may go, marked as gone, and so may a stray mark. A letter may not."""
    compiler = _compiler("characters")

    def unprintable(clusters: list[str]) -> list[str]:
        try:
            _archival(compiler, json.dumps(clusters))
        except typst.TypstError:
            half = len(clusters) // 2
            return unprintable(clusters[:half]) + unprintable(clusters[half:]) if half else clusters
        return []

    # A letter and its marks must come from one font.
    clusters = regex.findall(r"\X", data)
    foreign = sorted({cluster for cluster in clusters if not cluster.isascii()})
    mended = {}
    for first in range(0, len(foreign), _CLUSTERS_A_TRIAL):
        for cluster in unprintable(foreign[first : first + _CLUSTERS_A_TRIAL]):
            has_base = not unprintable([cluster[0]])
            if cluster[0].isalpha() and not has_base:
                _fonts.cache_clear()  # So that a font installed now is found next time.
                raise ExportError(_missing_font(cluster[0]))
            mended[cluster] = cluster[:has_base] + _NOT_ASCII.sub(_STAND_IN, cluster[has_base:])
    return "".join(mended.get(cluster, cluster) for cluster in clusters)


def _missing_font(letter: str) -> str:
    name = unicodedata.name(letter, "UNKNOWN")
    script = _KINDS_OF_LETTER.sub("", name).title().replace("Cjk", "Chinese (Han)")
    font, package = (
        ("Noto Sans CJK", "fonts-noto-cjk")
        if name.startswith(_FAR_EASTERN)
        else (f"Noto Sans {script}", "fonts-noto-core")
    )
    return (
        f"No installed font has the {script} script ('{letter}'). Install one, such as {font}; "
        f"on Debian and Ubuntu, try the package {package}"
    )
