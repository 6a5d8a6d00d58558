"""Whether a text in no known layout plainly holds many articles."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.parsers.bylines import is_byline
from tlsdesk.ingest.parsers.mail_threads import looks_like_mail

# What a program puts once in each article: a rule, a number, a label, a length or a copyright.
_MARK = re.compile(
    r"\n *+(?:[^\W\d][\w -]{1,24}+[:：](?!//)|©|Copyright |(?:[-_=*~#—] ?){3,}+(?=\n)"
    r"|[-=*#\[( ]*+(?:[^\W\d]{2,12}+\.? #?)?\d{1,5}(?: ?(?:/|[a-z]{2,3}) ?\d+)?(?: [^\W\d]{4,12})?"
    r"[-=*\]) ]*+(?=\n))"
)
_DIGITS = re.compile(r"\d+")
_DAY = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d[-/.年]\d\d?[-/.月]\d|\d\d?(?:[-/.]\d\d?[-/.]|\D{1,20})(?:19|20)\d\d\b)"
)
_FEWEST = 3
_SHORTEST_ARTICLE = 200
_PARTS_TRIED = 20
_EDGE_LINES = 8
_LONGEST_COVER = 1500


def check_one_article(text: str) -> None:
    """Taken as one, they would all get the first one's date, or none."""
    marks: dict[str, list[int]] = defaultdict(list)
    for found in _MARK.finditer(f"\n{text}\n"):
        marks[_DIGITS.sub("", found[0]).strip()].append(found.start())
    counts = (_dated_parts(text, places) for places in marks.values() if len(places) > 1)
    if (count := max(counts, default=0)) and not looks_like_mail(text[:_LONGEST_COVER]):
        raise InputError(
            f"it seems to hold about {count:,} articles, in a layout that tlsdesk does not know;"
            " export them as a table or as RIS, or save each in a file of its own"
        )


def _dated_parts(text: str, places: list[int]) -> int:
    """Their number, if the marks cut the whole text into articles that each have a date line."""
    spans = list(pairwise([0, *places, len(text)]))
    first, *lengths, last = (end - start for start, end in spans)
    usual = median(lengths)
    # Readers' comments and teasers have date lines too, but a longer article stands above them.
    if usual < _SHORTEST_ARTICLE or first > max(_LONGEST_COVER, 3 * usual) or last > 10 * usual:
        return 0
    is_dated = [_is_article(text[start:end]) for start, end in spans[:_PARTS_TRIED]]
    inner = is_dated[1 : len(spans) - 1]
    if sum(inner) < 0.8 * len(inner) or (first > _LONGEST_COVER and not is_dated[0]):
        return 0
    count = max(len(places), sum(is_dated))
    return count if count >= _FEWEST else 0


def _is_article(part: str) -> bool:
    lines = list(filter(None, map(str.strip, part.split("\n"))))
    edges = [*lines[:_EDGE_LINES], *lines[-_EDGE_LINES:]]
    prose = sum(len(line) for line in lines if len(line) > 50)
    is_prose = prose >= max(_SHORTEST_ARTICLE, len(part) / 2)
    return is_prose and any(_DAY.search(line, 0, 200) and is_byline(line) for line in edges)
