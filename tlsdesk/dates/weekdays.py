"""Which day a weekday names."""

from datetime import timedelta

from tlsdesk.dates.arithmetic import spelled
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.story import SCENE_REACH, Resolved, Story
from tlsdesk.dates.tense import Surroundings, Tense
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_JUST_PAST = 2
_SUNDAY = 6


def weekday(found: Expression, story: Story) -> Resolved | None:
    item_day, last = story.item_day(found), story.last_day
    origin = item_day or story.published
    if origin is None or found.weekday is None or _is_in_another_time(found, story):
        return None
    if found.from_story:
        return _weekday_in_story(found, found.weekday, story)
    if last and last.day.weekday() == found.weekday and story.names_it_again(last.end, found):
        day, reason = last.day, "the day just named"
    elif item_day:
        ahead, back = (found.weekday - origin.weekday()) % 7, (origin.weekday() - found.weekday) % 7
        is_ahead = found.direction == 1 or story.tense(found) == Tense.FUTURE
        day = origin + timedelta(days=ahead if is_ahead else -back)
        reason = f"counted from {spelled(origin)}"
    elif story.dateline and story.dateline.weekday() == found.weekday and not found.direction:
        day, reason = story.dateline, "the day of the dateline"
    elif story.is_a_habit(found):
        return None
    else:
        offset, reason = _weekday_offset(found, found.weekday - origin.weekday(), story)
        day = origin + timedelta(days=offset)
    return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, from_publication=not item_day)


def in_week(number: int, frame: Expression, week: Resolved, story: Story) -> Resolved:
    first = story.grammar.week_starts
    ahead = (number - first) % 7 - (week.day.weekday() - first) % 7
    is_last_week = frame.shift == -1 and week.from_publication
    if is_last_week and ahead and first == 0 and week.day.weekday() == _SUNDAY:
        ahead += 7  # To a Sunday paper, last week is the one that is ending.
    day, reason = week.day + timedelta(ahead), "in the week named"
    return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, week.from_publication)


def _weekday_in_story(found: Expression, number: int, story: Story) -> Resolved | None:
    """As in "the following Monday"."""
    origin, step = story.origin(found, Precision.DAY), found.direction or 0
    if origin is None:
        return None
    day = origin + timedelta(step * ((number - origin.weekday()) * step % 7 or 7))
    reason = f"counted from {spelled(origin)}"
    return Resolved(day, Precision.DAY, MentionKind.WEEKDAY, reason, story.scene is None)


def _is_in_another_time(found: Expression, story: Story) -> bool:
    """It names again a day that could not be told, or a feature is telling of long ago."""
    if story.lost is not None and story.names_it_again(story.lost, found):
        return True
    if story.is_report or story.long_ago is None or found.direction or story.item_day(found):
        return False
    scene = story.scene
    is_set = scene and (scene.precision != Precision.YEAR or scene is story.opening_year)
    is_in_scene = is_set and story.in_one_paragraph(story.long_ago, found.start, SCENE_REACH)
    return bool(is_in_scene) and not story.names_it_again(story.long_ago, found)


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
        if is_owner or is_told or story.grammar.bare_past or sentence.has("past"):
            return back, "just past, and no future tense is near"
    is_ahead |= tense == Tense.UNKNOWN and ahead <= _JUST_PAST and not _may_be_past(sentence)
    return ahead if is_ahead else back, tense.value


def _may_be_past(sentence: Surroundings) -> bool:
    """A headline has no full stop, and seldom marks its future."""
    is_whole = not sentence.text.startswith("\n", sentence.end)
    return is_whole and (sentence.grammar.bare_past or sentence.clause().has("maybe_past"))
