"""Dates that are counted from another: "yesterday", "three days later", "on the 15th"."""

from datetime import timedelta

from tlsdesk.dates.arithmetic import day_or_none, shifted, spelled
from tlsdesk.dates.calendar_days import day_in_month
from tlsdesk.dates.calendars import Calendar, persian_month, to_gregorian
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import AnchorKind
from tlsdesk.dates.story import BESIDE, Resolved, Story
from tlsdesk.dates.tense import Tense
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_LEAN = {Tense.PAST: -10, Tense.FUTURE: 12, Tense.UNKNOWN: 0}
# How far, in characters, a day goes on giving its month to a bare number.
_MONTH_REACH = 200


def counted(found: Expression, story: Story) -> Resolved | None:
    anchor = found.anchor
    unit, amount = Precision(anchor.unit), found.shift
    if anchor.by_tense:
        tense = story.surroundings(found).tense(with_present=True)
        if tense == Tense.UNKNOWN:
            return None
        amount = amount if tense == Tense.PAST else -amount
    origin, reason, is_current = story.published, "", True
    if item_day := story.item_day(found):
        origin, reason, is_current = item_day, f"counted from {spelled(item_day)}", False
    # "Через два дня" is "in two days", but in the past tense "two days later".
    is_later = found.is_counted and amount > 0 and story.tense(found) == Tense.PAST
    if found.from_story or is_later or anchor.kind == AnchorKind.FOLLOWING:
        origin, is_current = story.origin(found, unit), story.scene is None
        reason = f"counted from {spelled(origin)}" if origin else ""
    if origin is None:
        return None
    if found.day and story.grammar.calendar == Calendar.PERSIAN:
        own = to_gregorian(Calendar.PERSIAN, *persian_month(origin, amount), found.day)
        why = "in the Persian month named"
        return Resolved(own, Precision.DAY, MentionKind.EXPLICIT, why, is_current) if own else None
    precision = Precision.DAY if found.is_exact else unit
    day = shifted(origin, amount, unit)
    resolved = Resolved(day, precision, MentionKind.RELATIVE, reason, is_current)
    return in_month(found, resolved) if found.day or found.nth else resolved


def in_month(found: Expression, month: Resolved) -> Resolved | None:
    day = day_in_month(found, month.day.year, month.day.month)
    if day is None:
        return None
    reason = "in the month named"
    return Resolved(day, Precision.DAY, MentionKind.EXPLICIT, reason, month.from_publication)


def numbered_day(found: Expression, story: Story) -> Resolved | None:
    """ "On the 15th": in the month that the text is telling of, or near publication."""
    origin, last = story.published, story.last_day
    if found.day is None:
        return None
    if last and found.direction is None:
        is_near = found.start - last.end <= BESIDE
        if is_near or story.in_one_paragraph(last.end, found.start, _MONTH_REACH):
            origin = last.day
    if origin is None:
        return None
    months = (shifted(origin.replace(day=1), step, Precision.MONTH) for step in (-1, 0, 1))
    days = [
        day
        for first in months
        if (day := day_or_none(first.year, first.month, found.day))
        and found.weekday in (None, day.weekday())
        and (not found.direction or (day - origin).days * found.direction > 0)
    ]
    if not days:
        return None
    is_current = origin == story.published
    ideal = origin + timedelta(days=_LEAN[story.tense(found)] if is_current else 0)
    day = min(days, key=lambda day: abs(day - ideal))
    reason = "the nearest day with that number" + ("" if is_current else f" to {spelled(origin)}")
    return Resolved(day, Precision.DAY, MentionKind.EXPLICIT, reason, is_current)
