"""Exports of APA-OnlineManager, in which each article opens with its outlet and date."""

import re
from collections.abc import Container
from itertools import pairwise, takewhile

from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line

OPENING = re.compile(
    r'["„“]([^"“”]{2,80})["“”] (?:Nr\. \S+ )?(?:vom|gefunden am) (\d\d?\.\d\d?\.\d{4})'
    r"(?: [\d:.]{4,8}(?: Uhr)?)?(?: Seite:? .{1,12})?"
)
_FIELD = re.compile(r"(?:Ressort|Von|Autor|Mutation|Ausgabe|Beilage): |https?://")
_COMMON_WORD = re.compile(r" [a-zäöü]{2}")
_LONGEST_HEADLINE = 120
_HEADLINE_WITHIN = 8


def apa_clippings(paragraphs: list[str], bold: Container[str] = ()) -> list[Clipping]:
    """None at all if this is no such export. Only its bold type shows a headline for certain."""
    starts = [at for at, line in enumerate(paragraphs) if OPENING.fullmatch(line)]
    if starts[:1] != [0] and not any(line.startswith("Ressort: ") for line in paragraphs):
        return []
    parts = (paragraphs[start:end] for start, end in pairwise([*starts, len(paragraphs)]))
    return [_clipping(part[0], part[1:], bold) for part in parts]


def _clipping(opening: str, lines: list[str], bold: Container[str]) -> Clipping:
    [(outlet, written)] = OPENING.findall(opening)
    top = [line for line in lines[:_HEADLINE_WITHIN] if not _FIELD.match(line)]
    short = takewhile(lambda line: len(line) <= _LONGEST_HEADLINE, top[:-1])
    title = next((line for line in top if line in bold), max(short, key=len, default=""))
    at = top.index(title) if title else 0
    # Above the headline stand editions and rubrics, and at times a line of news.
    body = [*filter(_COMMON_WORD.search, top[:at]), *top[at + bool(title) :]]
    text = "\n".join([*body, *lines[_HEADLINE_WITHIN:]])
    return Clipping(title, text, day_in_line(written, "de"), outlet, "de")
