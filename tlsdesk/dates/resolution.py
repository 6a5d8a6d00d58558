"""Decide which date an expression names."""

from datetime import date, timedelta

from tlsdesk.dates.arithmetic import day_or_none, full_year, shifted, spelled
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import AnchorKind
from tlsdesk.dates.story import Resolved, Story, in_apposition
from tlsdesk.dates.tense import Tense
from tlsdesk.dates.years import YearGuess, guess_years
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_LEAN = {Tense.PAST: -10, Tense.FUTURE: 12, Tense.UNKNOWN: 0}


def resolve(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    try:
        if found.is_time:
            return _time_of_day(found, following, story)
        if found.month is not None or found.year is not None:
            return _calendar_date(found, following, story)
        if found.weekday is not None or found.day is not None:
            return _numbered_day(found, story) or _weekday(found, story)
        return _counted(found, story)
    except (OverflowError, ValueError):  # No such day, or the arithmetic left the calendar.
        return None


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


def _calendar_date(
    found: Expression, following: Expression | None, story: Story
) -> Resolved | None:
    precision = Precision.YEAR
    month = day = 1
    if found.month is not None:
        precision, month = Precision.MONTH, found.month
    if found.day is not None:
        precision, day = Precision.DAY, found.day
    if found.year is not None:
        guess = YearGuess(full_year(found.year, story.published), "written in full")
        if (
            found.could_swap
            and story.published
            and day_or_none(guess.year, day, month) == story.published
        ):
            month, day = day, month
    else:
        best = None
        for guess in guess_years(found, month, following, story):
            if possible := day_or_none(guess.year, month, day):
                best = best or guess
                if found.weekday in (None, possible.weekday()):
                    break
        else:
            if best is None:
                return None
            guess = best
    resolved = date(guess.year, month, day)
    return Resolved(resolved, precision, MentionKind.EXPLICIT, guess.reason, guess.from_publication)


def _numbered_day(found: Expression, story: Story) -> Resolved | None:
    """ "On the 15th": in the month that the text is telling of, or near publication."""
    origin, last = story.published, story.last_day
    if found.day is None:
        return None
    if last and found.direction is None and story.in_one_paragraph(last.end, found.start, 200):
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


def _weekday(found: Expression, story: Story) -> Resolved | None:
    item_day, last = story.item_day(found), story.last_day
    origin = item_day or story.published
    if origin is None or found.weekday is None:
        return None
    is_plain = not found.direction and not found.week_shift
    if (
        last
        and last.day.weekday() == found.weekday
        and in_apposition(story.text, last.end, found.start)
    ):
        day, reason = last.day, "the day just named"
    elif item_day:
        ahead, back = (found.weekday - origin.weekday()) % 7, (origin.weekday() - found.weekday) % 7
        is_ahead = found.direction == 1 or story.tense(found) == Tense.FUTURE
        day = origin + timedelta(days=ahead if is_ahead else -back)
        reason = f"counted from {spelled(origin)}"
    elif story.dateline and story.dateline.weekday() == found.weekday and is_plain:
        day, reason = story.dateline, "the day of the dateline"
    else:
        offset, reason = _weekday_offset(found, found.weekday - origin.weekday(), story)
        day = origin + timedelta(days=offset)
    return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, from_publication=not item_day)


def _weekday_offset(found: Expression, within_week: int, story: Story) -> tuple[int, str]:
    ahead, back = within_week % 7, -(-within_week % 7)
    if found.week_shift is not None:
        return within_week + 7 * found.week_shift, "in the week named"
    if found.direction == 1:
        return ahead or 7, "said to be coming"
    if found.direction == -1:
        return back or -7, "said to be past"
    if ahead == 0:
        return 0, "the day of publication"
    tense = story.tense(found)
    is_ahead = tense == Tense.FUTURE or (tense == Tense.UNKNOWN and ahead <= 2)
    return ahead if is_ahead else back, tense.value


def _counted(found: Expression, story: Story) -> Resolved | None:
    anchor = found.anchor
    unit, amount = Precision(anchor.unit), anchor.value
    if anchor.kind == AnchorKind.UNIT:
        amount = (found.direction or 0) * (1 if found.count is None else found.count)
    elif anchor.by_tense and story.tense(found) == Tense.FUTURE:
        amount = -amount
    origin, reason, is_current = story.published, "", True
    if item_day := story.item_day(found):
        origin, reason, is_current = item_day, f"counted from {spelled(item_day)}", False
    if found.from_story or anchor.kind == AnchorKind.FOLLOWING:
        landmark = story.last_day if unit == Precision.DAY else story.scene or story.last_day
        if story.scene and story.scene is not landmark:
            return None  # "In 1969... the next day": the day that it follows was never named.
        if landmark:
            origin, is_current = landmark.day, story.scene is None
            reason = f"counted from {spelled(origin)}"
    if origin is None:
        return None
    return Resolved(shifted(origin, amount, unit), unit, MentionKind.RELATIVE, reason, is_current)
