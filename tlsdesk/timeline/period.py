"""The period and the length of a timeline, when the analyst gives neither."""

import math
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.corpus.evidence import ArticleFacts
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.periods import can_be_published
from tlsdesk.domain.timeline.timelines import RunSettings
from tlsdesk.timeline.scope import Sources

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
    days, held = _dates(sources)
    silence = max(
        _SHORTEST_SILENCE_DAYS, (days[len(days) * 3 // 4] - days[len(days) // 4]).days / 2
    )
    first, last = _reach(min(held), reversed(days), silence), _reach(max(held), days, silence)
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


def _dates(sources: Sources) -> tuple[list[date], list[date]]:
    """The articles' dates in order, and those of them that the period must hold."""
    days = [day for a in sources.articles.values() if (day := _day_of(a, sources))]
    held = story_days(sources)
    if looks_back(sources):
        latest = max(held, default=date.max)
        named = [
            r
            for found in sources.references.values()
            for r in found
            if r.day <= latest or (r.offset < 0 and can_be_published(r.day))
        ]
        days = sorted([*days, *(reference.day for reference in named)])
        held += days[len(days) // 4 :][:1]
        held += (r.day for r in named if r.offset < 0 and r.article_id in sources.on_topic)
    if not days:
        raise InputError("No article in the topic has a publication date or names a day")
    return sorted(days), held or days


def looks_back(sources: Sources) -> bool:
    """A few retrospectives, or undated pages: what they name is all there is to go on."""
    published = {article.published for article in sources.articles.values() if article.published}
    return len(published) < _FEWEST_PUBLICATION_DAYS


def story_days(sources: Sources) -> list[date]:
    """The day of each article that is on the topic, unless its date is stray."""
    found = []
    for article in map(sources.articles.__getitem__, sources.on_topic):
        day, references = _day_of(article, sources), sources.references[article.id]
        spelt_out = [r.day for r in references if r.kind == MentionKind.EXPLICIT]
        is_sound = day and (min(spelt_out, default=day) - day).days <= _FURTHEST_FORECAST_DAYS
        if day and is_sound and can_be_published(day):
            found.append(day)
    return found


def _day_of(article: ArticleFacts, sources: Sources) -> date | None:
    """An undated article is no older than the last day that it tells of."""
    named = (reference.day for reference in sources.references[article.id])
    return article.published or max(filter(can_be_published, named), default=None)


def choose_length(sources: Sources, settings: RunSettings, active: int) -> int:
    """Unless given, it grows with the number of days that have news."""
    if settings.dates or settings.ratio:
        return settings.dates or max(1, round(len(sources.days) / (settings.ratio or 1)))
    return max(1, min(_MOST_DATES, round(max(2.2 * math.sqrt(active) + 1, active / 5))))
