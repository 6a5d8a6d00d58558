"""Find a span again after its text was edited."""

import re
from itertools import takewhile
from operator import eq

Span = tuple[int, int]

_CONTEXT = 200


def follow_quote(quote: str, start: int, old: str, new: str) -> Span | None:
    """Where the new text holds the quote; of several places, the one most like where it stood."""
    end = start + len(quote)
    before, after = old[max(0, start - _CONTEXT) : start][::-1], old[end : end + _CONTEXT]

    def likeness(at: int) -> tuple[int, int]:
        left = new[max(0, at - _CONTEXT) : at][::-1]
        right = new[at + len(quote) : at + len(quote) + _CONTEXT]
        shared = _shared_start(before, left) + _shared_start(after, right)
        return shared, -min(abs(at - start), abs(len(new) - at - len(old) + start))

    places = (found.start() for found in re.finditer(f"(?={re.escape(quote)})", new))
    best = max(places, key=likeness, default=None) if quote else None
    return None if best is None else (best, best + len(quote))


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def follow_span(span: Span, old: str, new: str) -> Span | None:
    """None if that very occurrence is gone: one "Monday" never becomes another."""
    quote = old[slice(*span)]
    found = follow_quote(quote, span[0], old, new)
    return found if found and follow_quote(quote, found[0], new, old) == span else None
