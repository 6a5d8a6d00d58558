"""The period and the length of a timeline, when the analyst gives neither."""

import math
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.periods import possible_publication_days
from tlsdesk.domain.timeline.timelines import RunSettings
from tlsdesk.timeline.sources import UNDATED, Marks, Numbers, Sources, as_dates

_SHORTEST_SILENCE_DAYS = 30
_FEWEST_PUBLICATION_DAYS = 4
_FURTHEST_FORECAST_DAYS = 5 * 365
_LEAD_IN_DAYS = 30
_MOST_DATES = 45


class Period(NamedTuple):
    start: date
    end: date
    left_out: int = 0
    """How many of the articles' dates lie beyond an end that the analyst did not give."""


def choose_period(sources: Sources, start: date | None, end: date | None) -> Period:
    """It holds every article on the topic, and whatever no long silence parts from those."""
    if start and end:
        return Period(start, end)
    every, held = _dates(sources)
    silence = max(
        _SHORTEST_SILENCE_DAYS, int(every[len(every) * 3 // 4] - every[len(every) // 4]) / 2
    )
    days, edges = as_dates(np.unique(every)), as_dates(np.unique(held))
    first, last = _reach(edges[0], reversed(days), silence), _reach(edges[-1], days, silence)
    # A story starts a little before the press takes it up.
    first = date.fromordinal(max(1, first.toordinal() - _LEAD_IN_DAYS))
    first = start or (date.min if end and first > end else first)
    last = end or (date.max if last < first else last)
    left_out = {day for day in days if (day < first and not start) or (day > last and not end)}
    return Period(first, last, len(left_out))


def _reach(edge: date, outwards: Iterable[date], silence: float) -> date:
    has_passed = False
    for day in outwards:
        has_passed |= day == edge
        if has_passed and abs((day - edge).days) <= silence:
            edge = day
    return edge


def _dates(sources: Sources) -> tuple[Numbers, Numbers]:
    """The articles' dates in order, and those of them that the period must hold."""
    days, held, named = _own_days(sources), story_days(sources), sources.references
    days = np.sort(days[days > 0])
    if looks_back(sources):
        is_heading = named.offsets < 0
        is_past = named.days <= (held.max() if len(held) else UNDATED)
        is_told = is_past | (is_heading & _can_be_published(named.days))
        days = np.sort(np.concatenate([days, named.days[is_told]]))
        headings = named.days[is_told & is_heading & sources.articles.on_topic[named.rows]]
        held = np.concatenate([held, days[len(days) // 4 :][:1], headings])
    if not len(days):
        raise InputError("No article in the topic has a publication date or names a day")
    return days, held if len(held) else days


def looks_back(sources: Sources) -> bool:
    """A few retrospectives, or undated pages: what they name is all there is to go on."""
    return len(np.setdiff1d(sources.articles.published, UNDATED)) < _FEWEST_PUBLICATION_DAYS


def story_days(sources: Sources) -> Numbers:
    """The day of each article that is on the topic, unless its date is stray."""
    days, named = _own_days(sources), sources.references
    is_explicit, earliest = named.are(MentionKind.EXPLICIT), np.full_like(days, UNDATED)
    np.minimum.at(earliest, named.rows[is_explicit], named.days[is_explicit])
    is_sound = (earliest == UNDATED) | (earliest - days <= _FURTHEST_FORECAST_DAYS)
    return np.asarray(days[sources.articles.on_topic & is_sound & _can_be_published(days)])


def _own_days(sources: Sources) -> Numbers:
    """An undated article is no older than the last day that it tells of. With none, it has 0."""
    published, named = sources.articles.published, sources.references
    is_undated = published == UNDATED
    days, (telling,) = published * ~is_undated, is_undated[named.rows].nonzero()
    told = named.days[telling]
    np.maximum.at(days, named.rows[telling], told * _can_be_published(told))
    return np.asarray(days)


def _can_be_published(days: Numbers) -> Marks:
    sound = possible_publication_days(as_dates(np.unique(days[days > 0])))
    return np.isin(days, [day.toordinal() for day in sound])


def choose_length(sources: Sources, settings: RunSettings, active: int) -> int:
    """Unless given, it grows with the number of days that have news."""
    if settings.dates or settings.ratio:
        return settings.dates or max(1, round(len(sources.days) / (settings.ratio or 1)))
    return max(1, min(_MOST_DATES, round(max(2.2 * math.sqrt(active) + 1, active / 5))))
