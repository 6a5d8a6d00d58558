"""Resolve an expression that names its month or its feast, in whichever calendar."""

from dataclasses import replace
from datetime import date

from tlsdesk.dates.arithmetic import day_or_none, full_year
from tlsdesk.dates.calendars import (
    OWN_MONTHS,
    Calendar,
    persian_month,
    to_gregorian,
    year_at,
    year_in,
)
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.feasts import feast_day, nth_weekday
from tlsdesk.dates.grammar import AnchorKind
from tlsdesk.dates.story import Resolved, Story
from tlsdesk.dates.tense import Tense
from tlsdesk.dates.years import YearGuess, guess_years
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_LEAP_YEAR = 2000
_FEAST_SEASON = 10


def calendar_date(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    if found.year is None:
        return _without_year(found, following, story)
    if found.calendar:
        return _converted(found, found.calendar, found.year, story.published)
    year = full_year(found.year, story.published)
    swapped = found.could_swap and day_or_none(year, found.day or 0, found.month or 0)
    if swapped and swapped == story.published:
        found = replace(found, month=found.day, day=found.month)
    return _resolved(found, day_in_year(found, year), YearGuess(year, "written in full"))


def in_frame(found: Expression, frame: Resolved) -> Resolved | None:
    """As in "7 May last year". A Persian day is in the Persian year."""
    year = frame.day.year + found.years_on
    if found.calendar == Calendar.PERSIAN:
        own = persian_month(frame.day)[0] + found.years_on
        return _converted(found, Calendar.PERSIAN, own, None)
    day = None if found.calendar else day_in_year(found, year)
    return _resolved(found, day, YearGuess(year, f"said to be in {year}"))


def day_in_month(found: Expression, year: int, month: int) -> date | None:
    numbered = day_or_none(year, month, found.day or 1)
    if found.nth is None or found.weekday is None:
        return numbered
    # In Arabic, "Sunday the second of May" and "the second Sunday of May" are the same words.
    if found.day and numbered and numbered.weekday() == found.weekday:
        return numbered
    return nth_weekday(year, month, found.nth, found.weekday)


def day_in_year(found: Expression, year: int) -> date | None:
    """The day within a Gregorian year. For a month or a year, its first."""
    if found.anchor.feast:
        return feast_day(found.anchor.feast, year)
    if found.calendar == Calendar.PERSIAN:
        own = year_at(Calendar.PERSIAN, year)
        month, number = found.month or 0, found.day or 0
        days = (to_gregorian(Calendar.PERSIAN, y, month, number) for y in (own, own - 1))
        return next((day for day in days if day and day.year == year), None)
    return day_in_month(found, year, found.month or 1)


def _without_year(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    published = story.published
    if found.calendar and not found.calendar == story.grammar.calendar == Calendar.PERSIAN:
        return None
    is_movable = found.anchor.feast or found.nth or found.calendar
    about = day_in_year(found, published.year if published and is_movable else _LEAP_YEAR)
    if about is None:
        return None
    roughly = replace(found, day=about.day) if is_movable else found
    for guess in guess_years(roughly, about.month, following, story):
        day = day_in_year(found, guess.year)
        if day and found.weekday in (None, day.weekday()):
            is_custom = guess.from_publication and _is_a_custom(found, day, story)
            return None if is_custom else _resolved(found, day, guess)
    return None


def _is_a_custom(found: Expression, day: date, story: Story) -> bool:
    """Out of season, "at Christmas, families eat carp" is about no one Christmas."""
    if not found.anchor.feast or found.direction is not None or story.published is None:
        return False
    if abs((day - story.published).days) <= _FEAST_SEASON:
        return False
    sentence = story.surroundings(found)
    return sentence.tense() == Tense.UNKNOWN and not sentence.has("happened")


def _converted(
    found: Expression, calendar: Calendar, year: int, published: date | None
) -> Resolved | None:
    if calendar in OWN_MONTHS and (found.day is None or found.anchor.kind == AnchorKind.MONTH):
        return None
    year = year_in(calendar, year, published)
    # An era can begin in mid-year, so a year or a month is converted by its end.
    month, number = found.month or 12, found.day or 28
    day = to_gregorian(calendar, year, month, number, found.weekday)
    if day and calendar not in OWN_MONTHS:
        day = day_in_year(found, day.year)
    return _resolved(found, day, YearGuess(year, f"year {year}"))


def _resolved(found: Expression, day: date | None, guess: YearGuess) -> Resolved | None:
    if day is None:
        return None
    reason = guess.reason
    if found.calendar:
        reason = f"converted from the {found.calendar.title()} calendar, {reason}"
        if found.calendar == Calendar.HIJRI and found.weekday is None:
            reason += ", and may be a day off where the moon was seen on another"
    elif found.anchor.feast:
        reason = f"a feast, {'its year is given' if found.year else reason}"
    return Resolved(
        day, Precision(found.unit), MentionKind.EXPLICIT, reason, guess.from_publication
    )
