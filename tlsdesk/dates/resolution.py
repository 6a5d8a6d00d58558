"""Decide which date an expression names."""

from dataclasses import replace
from datetime import date

from tlsdesk.dates.arithmetic import shifted, spelled
from tlsdesk.dates.calendar_days import calendar_date, in_frame
from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.counting import counted, in_month, numbered_day
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Anchor, AnchorKind
from tlsdesk.dates.nowadays import means_nowadays
from tlsdesk.dates.story import BESIDE, Resolved, Story
from tlsdesk.dates.weekdays import in_week, weekday
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_DAYS_OFF_THE_MOON = 2
_TOMORROW = Anchor(AnchorKind.RELATIVE, 1, "day")


def resolve(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    if found.is_doubtful:
        return None
    try:
        if found.is_time:
            return _time_of_day(found, following, story)
        if found.offset:
            return _offset(found, found.offset, story)
        if found.frame:
            return _framed(found, found.frame, story)
        return _simple(found, following, story)
    except (OverflowError, ValueError):  # No such day, or the arithmetic left the calendar.
        return None


def _simple(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    if found.calendar == Calendar.HIJRI:
        return _hijri(found, following, story)
    if found.month is not None or found.year is not None or found.anchor.feast:
        return calendar_date(found, following, story)
    if found.anchor.unit != "month" and (found.day or found.weekday is not None):
        if following and _gives_its_date(found, following, story):
            return None
        return numbered_day(found, story) or weekday(found, story)
    if found.anchor.nowadays and means_nowadays(found, following, story):
        return None
    return None if found.anchor == _TOMORROW and story.is_a_habit(found) else counted(found, story)


def _gives_its_date(found: Expression, following: Expression, story: Story) -> bool:
    """In "Monday (7.10.2019)", the date speaks for both."""
    if found.day or not following.month or not following.day:
        return False
    if not story.names_it_again(found.end, following):
        return False
    dated = resolve(following, None, story)
    return dated is None or dated.day.weekday() == found.weekday


def _offset(found: Expression, offset: Expression, story: Story) -> Resolved | None:
    """As in "a year ago today" and "two weeks from Monday"."""
    plain = replace(found, offset=None, anchor=found.anchor._replace(nowadays=False))
    if found.anchor.kind == AnchorKind.WEEKDAY and offset.shift > 0 and not offset.is_open:
        plain.direction = plain.direction or (None if offset.from_story else 1)
    base = None if offset.is_doubtful else resolve(plain, None, story)
    if base is None:
        return None
    day = shifted(base.day, offset.shift, Precision(offset.anchor.unit))
    kind = MentionKind.EXPLICIT if base.kind == MentionKind.EXPLICIT else MentionKind.RELATIVE
    is_current = base.from_publication and offset.unit != "year"
    return Resolved(day, Precision.DAY, kind, f"counted from {spelled(base.day)}", is_current)


def _framed(found: Expression, frame: Expression, story: Story) -> Resolved | None:
    period = resolve(frame, None, story)
    if period is None:
        return None
    if found.month or found.anchor.feast:
        return in_frame(found, period)
    if period.precision == Precision.WEEK and found.weekday is not None:
        return in_week(found.weekday, frame, period, story)
    if period.precision == Precision.MONTH and found.day:
        return in_month(found, period)
    if found.anchor.unit == "day" and found.day is None and (base := counted(found, story)):
        year = period.day.year
        return Resolved(base.day.replace(year), base.precision, base.kind, f"that day in {year}")
    return None  # "A Tuesday in 1987".


def _hijri(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    """A Gregorian day written beside it knows better when the month began."""
    converted, last = calendar_date(found, None, story), story.last_day
    beside = [last.day] if last and found.start - last.end <= BESIDE else []
    if following and following.start - found.end <= BESIDE and not following.calendar:
        beside += [ahead.day] if (ahead := resolve(following, None, story)) else []
    for day in beside:
        if converted and abs((day - converted.day).days) <= _DAYS_OFF_THE_MOON:
            return converted._replace(day=day, reason="the day written beside it")
    return converted


def _time_of_day(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    day = _day_in_sentence(found, following, story) or story.day_in_focus(found.start)
    if day is None:
        return None
    return Resolved(day, Precision.DAY, MentionKind.TIME, f"a time on {spelled(day)}")


def _day_in_sentence(found: Expression, following: Expression | None, story: Story) -> date | None:
    last = story.last_day
    if last and story.in_one_sentence(last.end, found.start):
        return last.day
    if following and not following.is_time and story.in_one_sentence(found.end, following.start):
        ahead = resolve(following, None, story)
        if ahead and ahead.precision == Precision.DAY:
            return ahead.day
    return None
