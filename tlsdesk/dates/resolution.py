"""Decide which date an expression names."""

from dataclasses import replace
from datetime import date, timedelta

from tlsdesk.dates.arithmetic import day_or_none, shifted, spelled
from tlsdesk.dates.calendar_days import calendar_date, day_in_month, in_frame
from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Anchor, AnchorKind
from tlsdesk.dates.nowadays import means_nowadays
from tlsdesk.dates.story import LEAD, Resolved, Story
from tlsdesk.dates.tense import Tense
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_LEAN = {Tense.PAST: -10, Tense.FUTURE: 12, Tense.UNKNOWN: 0}
# In characters: how near a second name for the same day stands, and how far an old scene reaches.
_BESIDE, _SCENE_REACH = 25, 400
_DAYS_OFF_THE_MOON = 2
_JUST_PAST = 2
_SUNDAY = 6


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
        if found.calendar == Calendar.HIJRI:
            return _hijri(found, following, story)
        if found.month is not None or found.year is not None or found.anchor.feast:
            return calendar_date(found, following, story)
        if found.anchor.unit != "month" and (found.day or found.weekday is not None):
            return _numbered_day(found, story) or _weekday(found, following, story)
        if found.anchor.nowadays and means_nowadays(found, following, story):
            return None
        is_tomorrow = found.anchor == Anchor(AnchorKind.RELATIVE, 1, "day")
        return None if is_tomorrow and _is_a_habit(found, story) else _counted(found, story)
    except (OverflowError, ValueError):  # No such day, or the arithmetic left the calendar.
        return None


def _offset(found: Expression, offset: Expression, story: Story) -> Resolved | None:
    """ "A year ago today"; "two weeks from Monday"."""
    plain = replace(found, offset=None, anchor=found.anchor._replace(nowadays=False))
    if plain.anchor.kind == AnchorKind.WEEKDAY and not offset.is_open and not offset.from_story:
        plain.direction = plain.direction or (offset.direction if offset.direction == 1 else None)
    base = None if offset.is_doubtful else resolve(plain, None, story)
    if base is None:
        return None
    day = shifted(base.day, offset.shift, Precision(offset.anchor.unit))
    kind = MentionKind.EXPLICIT if base.kind == MentionKind.EXPLICIT else MentionKind.RELATIVE
    reason = f"counted from {spelled(base.day)}"
    return Resolved(day, Precision.DAY, kind, reason, base.from_publication and offset.unit != "year")


def _framed(found: Expression, frame: Expression, story: Story) -> Resolved | None:
    period = resolve(frame, None, story)
    if period is None:
        return None
    if found.month or found.anchor.feast:
        return in_frame(found, period)
    if period.precision == Precision.WEEK and found.weekday is not None:
        first = story.grammar.week_starts
        place = (period.day.weekday() - first) % 7
        ahead = (found.weekday - first) % 7 - place
        if place == period.day.weekday() == _SUNDAY and ahead and frame.shift == -1 and period.from_publication:
            ahead += 7  # To a Sunday paper, last week is the one that is ending.
        day, reason = period.day + timedelta(ahead), "in the week named"
        return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, period.from_publication)
    if period.precision == Precision.MONTH and found.day:
        return _in_month(found, period)
    if found.anchor.unit == "day" and found.day is None:
        base = _counted(found, story)
        reason = f"the same day in {period.day.year}"
        return base and Resolved(base.day.replace(period.day.year), base.precision, base.kind, reason)
    return None  # "A Tuesday in 1987".


def _in_month(found: Expression, month: Resolved) -> Resolved | None:
    day = day_in_month(found, month.day.year, month.day.month)
    reason = "in the month named"
    return day and Resolved(day, Precision.DAY, MentionKind.EXPLICIT, reason, month.from_publication)


def _hijri(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    """A Gregorian day written beside it knows better when the month began."""
    converted, last = calendar_date(found, None, story), story.last_day
    beside = [last.day] if last and found.start - last.end <= _BESIDE else []
    if following and following.start - found.end <= _BESIDE and not following.calendar:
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


def _numbered_day(found: Expression, story: Story) -> Resolved | None:
    """ "On the 15th": in the month that the text is telling of, or near publication."""
    origin, last = story.published, story.last_day
    if found.day is None:
        return None
    if last and found.direction is None and _is_near(last.end, found, story):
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


def _is_near(end: int, found: Expression, story: Story) -> bool:
    return found.start - end <= _BESIDE or story.in_one_paragraph(end, found.start, 200)


def _weekday(found: Expression, following: Expression | None, story: Story) -> Resolved | None:
    item_day, last = story.item_day(found), story.last_day
    origin = item_day or story.published
    if following and following.month and following.day and _names_it_again(found.end, following, story):
        dated = resolve(following, None, story)
        if dated is None or dated.day.weekday() == found.weekday:
            return None  # The date speaks for both.
    if origin is None or found.weekday is None or _is_in_another_time(found, story):
        return None
    is_plain = not found.direction
    if found.from_story:
        return _weekday_in_story(found, found.weekday, story)
    if last and last.day.weekday() == found.weekday and _names_it_again(last.end, found, story):
        day, reason = last.day, "the day just named"
    elif item_day:
        ahead, back = (found.weekday - origin.weekday()) % 7, (origin.weekday() - found.weekday) % 7
        is_ahead = found.direction == 1 or story.tense(found) == Tense.FUTURE
        day = origin + timedelta(days=ahead if is_ahead else -back)
        reason = f"counted from {spelled(origin)}"
    elif story.dateline and story.dateline.weekday() == found.weekday and is_plain:
        day, reason = story.dateline, "the day of the dateline"
    else:
        if _is_a_habit(found, story):
            return None
        offset, reason = _weekday_offset(found, found.weekday - origin.weekday(), story)
        day = origin + timedelta(days=offset)
    return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, from_publication=not item_day)


def _weekday_in_story(found: Expression, weekday: int, story: Story) -> Resolved | None:
    """ "The following Monday"."""
    origin, step = _story_origin(found, Precision.DAY, story), found.direction or 0
    if origin is None:
        return None
    day = origin + timedelta(step * ((weekday - origin.weekday()) * step % 7 or 7))
    reason = f"counted from {spelled(origin)}"
    return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, story.scene is None)


def _names_it_again(end_of_first: int, second: Expression, story: Story) -> bool:
    """As in "Monday, the 7.10.2019" and "10月7日(月曜日)"."""
    return second.start - end_of_first <= _BESIDE and bool(
        story.grammar.guards["apposition"].after.fullmatch(story.text, end_of_first, second.start)
    )


def _is_in_another_time(found: Expression, story: Story) -> bool:
    """It names again a day that could not be told, or a feature is telling of long ago."""
    if story.lost is not None and _names_it_again(story.lost, found, story):
        return True
    if story.is_report or story.long_ago is None or found.direction or story.item_day(found):
        return False
    scene = story.scene
    is_set = scene and (scene.precision != Precision.YEAR or scene is story.opening_year)
    is_in_scene = is_set and story.in_one_paragraph(story.long_ago, found.start, _SCENE_REACH)
    return bool(is_in_scene) and not _names_it_again(story.long_ago, found, story)


def _is_a_habit(found: Expression, story: Story) -> bool:
    """Deep in a feature, "on Sunday" or "tomorrow" with no past or future is about no one day."""
    if story.is_report or found.start < LEAD or found.direction is not None:
        return False
    return not story.grammar.bare_past and story.tense(found) == Tense.UNKNOWN


def _weekday_offset(found: Expression, within_week: int, story: Story) -> tuple[int, str]:
    ahead, back = within_week % 7, -(-within_week % 7)
    if found.direction == 1:
        return ahead or 7, "said to be coming"
    if found.direction == -1:
        return back or -7, "said to be past"
    if ahead == 0:
        return 0, "the day of publication"
    # "They meet on Friday" looks ahead, but "he visits the victims of Friday's fire" does not.
    is_owner = story.grammar.guards["owner"].is_beside(story.text, found.start, found.end)
    sentence = story.surroundings(found)
    tense = sentence.tense(with_present=not is_owner)
    is_ahead = tense in (Tense.FUTURE, Tense.PRESENT)
    if back >= -_JUST_PAST and tense == Tense.PAST:
        story.just_past.add(back)
    elif back >= -_JUST_PAST and is_ahead and not sentence.has_close("future", "present"):
        is_told = back in story.just_past or (tense == Tense.PRESENT and story.names_several_days)
        if is_owner or is_told or sentence.has("past"):
            return back, "just past, and no future tense is near"
    is_ahead |= tense == Tense.UNKNOWN and ahead <= _JUST_PAST
    return ahead if is_ahead else back, tense.value


def _counted(found: Expression, story: Story) -> Resolved | None:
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
        origin, is_current = _story_origin(found, unit, story), story.scene is None
        reason = f"counted from {spelled(origin)}" if origin else ""
    if origin is None:
        return None
    precision = Precision.DAY if found.is_exact else unit
    day = shifted(origin, amount, unit)
    resolved = Resolved(day, precision, MentionKind.RELATIVE, reason, is_current)
    return _in_month(found, resolved) if found.day or found.nth else resolved


def _story_origin(found: Expression, unit: Precision, story: Story) -> date | None:
    """What "the next day" or "a year later" is counted from."""
    landmark = story.last_day if unit == Precision.DAY else story.scene or story.last_day
    if story.scene and story.scene is not landmark:
        return None  # "In 1969... the next day": the day that it follows was never named.
    if landmark is None:
        # A report's "a day earlier" is counted from the report's own day.
        is_now = story.is_report and story.lost is None and found.shift < 0
        return story.published if is_now else None
    if unit == Precision.YEAR and found.shift > 0 and story.scene is None:
        return None
    if unit != Precision.YEAR and landmark.precision == Precision.YEAR:
        return None
    is_in_reach = story.is_report or found.start - landmark.end <= _SCENE_REACH
    return landmark.day if is_in_reach else None
