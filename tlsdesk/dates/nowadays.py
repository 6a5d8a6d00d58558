"""Whether "today" names the day of publication, or means "nowadays"."""

from math import inf

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.story import BESIDE, LEAD, Story
from tlsdesk.dates.tense import Surroundings

_NEXT_WORD = 2
# How far, in characters, a time long past makes "today" its contrast.
_CONTRAST_REACH = 200


def means_nowadays(found: Expression, following: Expression | None, story: Story) -> bool:
    text, grammar = story.text, story.grammar
    if grammar.guards["today"].is_beside(text, found.start, found.end):
        return False
    if grammar.guards["nowadays"].is_beside(text, found.start, found.end):
        return True
    if following and _stands_with(found, following, story):
        return False
    sentence = story.surroundings(found)
    clause = sentence.clause()
    past, future = clause.distance("past"), clause.distance("future")
    if clause.has("state") and clause.distance("state") <= min(past, future):
        return True
    is_general = _is_general(found, sentence, story)
    is_news = story.is_report or found.start < LEAD
    if past < inf and past <= future:
        # In a text that reports no recent day, a perfect tells how things stand now.
        is_timeless = not (is_news or story.reports_the_present or story.names_several_days)
        if is_timeless and clause.has("perfect"):
            return True
        return is_general and not story.is_report and past > _NEXT_WORD
    if (ahead := min(future, clause.distance("present"))) < inf:
        is_sure = future < inf and not grammar.bare_future
        is_general = _is_general(found, clause, story) if is_sure else is_general
        return not (is_news or is_sure) or (is_general and ahead > _NEXT_WORD)
    if grammar.bare_past:  # Here, a verb with no tense may well tell of an event.
        return (clause.has("general") and not story.names_several_days) or (
            is_general and not is_news
        )
    # A plain present is a habit: "les jeunes lisent moins aujourd'hui".
    is_habit = sentence.is_plain() and not story.names_several_days
    return is_general or is_habit or not story.is_report


def _stands_with(found: Expression, other: Expression, story: Story) -> bool:
    """As in "today at 9" and "today, Friday"."""
    if other.start - found.end > BESIDE or not story.in_one_sentence(found.end, other.start):
        return False
    is_day = other.unit == "day" and other.year is None and not other.anchor.nowadays
    return other.is_time or (is_day and (story.is_report or not other.anchor.unit))


def _is_general(found: Expression, sentence: Surroundings, story: Story) -> bool:
    past = story.long_ago
    is_contrast = past is not None and story.in_one_paragraph(past, found.start, _CONTRAST_REACH)
    return is_contrast or sentence.has("general")
