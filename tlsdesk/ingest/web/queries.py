"""The words and the windows of days that a search is made of."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise
from math import ceil

_USUAL_WINDOW_DAYS = 7
_FEWEST_PER_WINDOW, _MOST_PER_WINDOW = 10, 50


def windows(first: date, last: date, budget: int) -> list[tuple[date, date]]:
    """About a week each: longer for a small budget, and shorter where the cap would bite."""
    weeks = ceil(((last - first).days + 1) / _USUAL_WINDOW_DAYS)
    count = max(ceil(budget / _MOST_PER_WINDOW), min(weeks, ceil(budget / _FEWEST_PER_WINDOW)))
    return divided(first, last, count)


def divided(first: date, last: date, count: int) -> list[tuple[date, date]]:
    days = (last - first).days + 1
    count = min(count, days)
    starts = (first + timedelta(days * number // count) for number in range(count + 1))
    return [(start, following - timedelta(1)) for start, following in pairwise(starts)]


def query_words(keywords: Sequence[str], *, match_any: bool, bracketed: bool = False) -> str:
    """GDELT wants alternatives `bracketed`, and refuses brackets around anything else."""
    wanted = [_term(keyword) for keyword in keywords if not keyword.startswith("-")]
    unwanted = [f"-{_term(keyword[1:])}" for keyword in keywords if keyword.startswith("-")]
    words = (" OR " if match_any else " ").join(wanted)
    return " ".join([f"({words})" if bracketed and match_any and wanted[1:] else words, *unwanted])


def _term(phrase: str) -> str:
    """Quoted unless it is one plain word, so that no keyword is taken for an operator."""
    phrase = " ".join(phrase.translate(dict.fromkeys(map(ord, '"“”„«»'), " ")).split())
    return phrase if phrase.isalnum() and phrase not in ("OR", "AND") else f'"{phrase}"'
