"""Paragraphs from the lines of printed pages."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from statistics import quantiles

from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.bylines import has_year, is_byline
from tlsdesk.text.decoding import tidy

_MARGIN_LINES, _HEAD_LINES = 2, 8
_FULL_LINE = 0.8
_SHORTEST_FULL_LINE = 25
_SENTENCE_END = re.compile(r"[.!?。！？؟।][\"”»’)」』]?$")
_STRUCTURAL = re.compile(r"Body$|End of Document|Document \w{20,}|Document \d+ of \d+$|_{20}")
_PAGE_NUMBER = re.compile(r"(?:[Pp]age )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?")
_WIDE = "[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff65]"
_WIDE_CHARACTER = re.compile(_WIDE)
_UNSPACED = re.compile(f"{_WIDE}|[\u0e00-\u0eff]")
_SPACE_IN_A_WORD = re.compile(f"(?<={_WIDE}) (?={_WIDE}|\\d)|(?<=\\d) (?={_WIDE})")
# Fonts draw a letter, a radical or a ligature with one glyph, and a PDF may name the wrong one.
_DRAWN_FORM = re.compile("[\u2e80-\u2fd5\ufb00-\ufdef\ufe70-\ufefc]+")
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳",
    "民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟麦黄斉齐歯齿竜龙亀龟",
)


def text_lines(text: str) -> list[str]:
    return list(filter(None, map(one_line, tidy(text).split("\n"))))


def printed_paragraphs(pages: list[str]) -> list[str]:
    """A page has only lines. One that is full, or that the next carries on, is not the last."""
    lines = _without_margins([text_lines(_DRAWN_FORM.sub(_letters, page)) for page in pages])
    widths = [len(line) + len(_WIDE_CHARACTER.findall(line)) for line in lines]
    if len(lines) < 2:
        return lines
    full = max(_SHORTEST_FULL_LINE, _FULL_LINE * quantiles(widths, n=10, method="inclusive")[-1])
    parts = []
    for at, (line, following) in enumerate(pairwise([*lines, ""])):
        width = widths[at]
        is_open = width >= full or (following[:1].islower() and width >= _SHORTEST_FULL_LINE)
        goes_on = is_open and not _SENTENCE_END.search(line) and not _STRUCTURAL.match(following)
        # A headline may fill its line, and have the date below it.
        goes_on = goes_on and not (at < _HEAD_LINES and _is_date_line(following, full))
        space = "" if _UNSPACED.search(line[-1] + following[:1]) else " "
        parts += [_SPACE_IN_A_WORD.sub("", line) if width >= full else line]
        parts += [space if goes_on else "\n"]
    return text_lines("".join(parts))


def _is_date_line(line: str, full: float) -> bool:
    return (
        len(line) < full and has_year(line) and is_byline(line) and not _SENTENCE_END.search(line)
    )


def _letters(drawn: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", drawn[0]).translate(_RADICALS)


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Leaves out page numbers, and running heads and feet."""

    def margins(page: list[str]) -> dict[int, str]:
        places = [at for at in range(len(page)) if min(at, len(page) - 1 - at) < _MARGIN_LINES]
        return {at: re.sub(r"\d+", "#", page[at]) for at in places}

    seen = Counter(shape for page in pages for shape in set(margins(page).values()))
    is_export = any(_STRUCTURAL.match(line) for page in pages for line in page)
    lines: list[str] = []
    for page in pages:
        dropped = {
            at
            for at, shape in margins(page).items()
            if _PAGE_NUMBER.fullmatch(page[at])
            or (not is_export and seen[shape] > max(1, len(pages) / 2) and (lines or "#" in shape))
        }
        lines += [line for at, line in enumerate(page) if at not in dropped]
    return lines
