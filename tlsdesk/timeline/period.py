"""The period and the length of a timeline, when the analyst gives neither."""

import math
from collections import defaultdict
from datetime import date

import numpy as np

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.timelines import RunSettings
from tlsdesk.timeline.sources import Sources

_STRAY_SHARE = 0.1
_SHORTEST_SILENCE_DAYS = 30
_FEWEST_PUBLICATION_DAYS = 4
_LEAD_IN_DAYS = 30
_MOST_DATES = 60


def choose_period(sources: Sources, settings: RunSettings) -> tuple[date, date]:
    if settings.start and settings.end:
        return settings.start, settings.end
    start, end = _covered_period(sources)
    if settings.start:
        return settings.start, end if end >= settings.start else date.max
    if settings.end:
        return start if start <= settings.end else date.min, settings.end
    return start, end


def _covered_period(sources: Sources) -> tuple[date, date]:
    """From the median day outwards, until a long silence with little beyond it."""
    weights = _coverage(sources)
    days = sorted(weights)
    shares = np.cumsum([weights[day] for day in days]) / sum(weights.values())
    lower, first, upper = (int(i) for i in np.searchsorted(shares, [0.25, 0.5, 0.75]))
    silence = max(_SHORTEST_SILENCE_DAYS, (days[upper] - days[lower]).days / 2)

    def is_cut(before: int, share_beyond: float, days_beyond: int) -> bool:
        gap = (days[before + 1] - days[before]).days
        is_stray = days_beyond == 1 and share_beyond < 0.25 and gap > 5 * silence
        return is_stray or (gap > silence and share_beyond < _STRAY_SHARE)

    last = first
    while first > 0 and not is_cut(first - 1, shares[first - 1], first):
        first -= 1
    while last < len(days) - 1 and not is_cut(last, 1 - shares[last], len(days) - 1 - last):
        last += 1
    # A story starts a little before the press takes it up.
    return date.fromordinal(max(1, days[first].toordinal() - _LEAD_IN_DAYS)), days[last]


def _coverage(sources: Sources) -> dict[date, float]:
    weights: dict[date, float] = defaultdict(float)
    for article in sources.articles.values():
        if article.published:
            weights[article.published] += sources.weights[article.id]
    if len(weights) < _FEWEST_PUBLICATION_DAYS:
        # A few retrospectives, or undated pages: what they name is all there is to go on.
        latest = max(weights, default=date.max)
        for found in sources.references.values():
            for reference in found:
                if reference.day <= latest:
                    weights[reference.day] += 1
    if not weights:
        raise InputError("No article in the topic has a publication date or names a day")
    return weights


def choose_length(sources: Sources, settings: RunSettings, start: date, end: date) -> int:
    """Unless given, it grows with the square root of the number of days that have news."""
    days = sources.days()
    if settings.dates or settings.ratio:
        return settings.dates or max(1, round(len(days) / (settings.ratio or 1)))
    active = sum(start <= day <= end for day in days)
    return max(1, min(_MOST_DATES, round(2.2 * math.sqrt(active) + 1)))
