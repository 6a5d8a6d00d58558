"""The stretch of a text that best shows why a search found it."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from tlsdesk.domain.corpus.articles import Snippet
from tlsdesk.text.matching import joined

_BEFORE, _AFTER = 25, 135
_STARTS_TRIED = 50
_SPACES = re.compile(r"\s+")

Spans = Sequence[tuple[int, int]]


def snippet(text: str, by_term: Sequence[Spans]) -> Snippet:
    """On one line. `by_term` has each term's spans, in order."""

    def terms_from(start: int) -> int:
        firsts = (spans[bisect_left(spans, (start, 0)) :][:1] for spans in by_term)
        return sum(end <= start + _AFTER for first in firsts for _, end in first)

    spans = joined(span for each in by_term for span in each)
    at, until = max(spans[:_STARTS_TRIED], key=lambda span: terms_from(span[0]), default=(0, 0))
    start, end = max(0, at - _BEFORE), min(len(text), max(until, at + _AFTER))
    if start:  # To whole words, in a script that has them.
        start = max(text.rfind("\n", start, at), text.find(" ", start, at), start - 1) + 1
    if end < len(text) and (space := text.rfind(" ", until, end)) >= 0:
        end = space
    line, marks = "…" * bool(start), []
    for first, last in (span for span in spans if start <= span[0] and span[1] <= end):
        line += _SPACES.sub(" ", text[start:first])
        word, start = _SPACES.sub(" ", text[first:last]), last
        marks.append((len(line), len(line) + len(word)))
        line += word
    return Snippet(line + _SPACES.sub(" ", text[start:end]) + "…" * (end < len(text)), marks)
