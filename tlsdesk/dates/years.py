"""Which year a date is in when it does not say."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tlsdesk.dates.arithmetic import full_year
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.story import Landmark, Story
from tlsdesk.dates.tense import Tense
from tlsdesk.domain.corpus.articles import Precision

# How many days ahead of publication a date may lie before it is read as last year's.
_DAYS_AHEAD = {Tense.PAST: 45, Tense.UNKNOWN: 120, Tense.FUTURE: 305}
_SURELY_THIS_YEAR = range(-60, 46)
_TOPICAL = range(-100, 101)
# How far, in characters, a date goes on setting the scene.
_SCENE_REACH = 2000
_RANGE_GAP = 14


class YearGuess(NamedTuple):
    year: int
    reason: str
    from_publication: bool = False


def guess_years(
    found: Expression, month: int, following: Expression | None, story: Story
) -> Iterator[YearGuess]:
    """Best first. A weekday written beside the date may pick a later guess."""
    published = story.published
    if found.counted_year:
        yield YearGuess(found.counted_year, "year counted back from the end of the chronology")
    if following and following.year and following.month and _joined(found, following, story):
        year = full_year(following.year, published) - (month > following.month)
        yield YearGuess(year, "shares the year of the date after it")
    if found.direction is None:
        if (item := story.chronology) and story.opens_item(found):
            year = item.day.year + (month - item.day.month <= -7)
            # A chronology is often kept up after its page was published, a step at a time.
            is_next_step = 0 <= (year - item.day.year) * 12 + month - item.day.month <= 3
            if is_next_step or not published or (year, month) <= (published.year, published.month):
                yield YearGuess(year, "year carried on from the chronology")
        scene = story.scene
        if scene and _is_still_in(scene, found, month, story):
            year = scene.day.year + (month - scene.day.month <= -9)
            yield YearGuess(year, f"the text is telling of {scene.day.year}")
    if published:
        year, reason = _year_near_publication(found, month, published, story)
        yield YearGuess(year, reason, from_publication=True)
        if found.weekday is not None:
            other = year + (1 if (year, month) < (published.year, published.month) else -1)
            yield YearGuess(other, "the year that fits its weekday", from_publication=True)


def _joined(first: Expression, second: Expression, story: Story) -> bool:
    return second.start - first.end <= _RANGE_GAP and bool(
        story.grammar.guards["range"].after.fullmatch(story.text, first.end, second.start)
    )


def _days_ahead(found: Expression, month: int, published: date) -> int:
    """From publication to the date, were both in one year."""
    if found.day is None:
        return (month - published.month) * 31
    return (date(2000, month, found.day) - published.replace(year=2000)).days


def _is_still_in(scene: Landmark, found: Expression, month: int, story: Story) -> bool:
    published = story.published
    if published is None:
        return True
    if found.start - scene.end > _SCENE_REACH or (published - scene.day).days <= 365:
        return False
    is_nearby = story.in_one_paragraph(scene.end, found.start, _SCENE_REACH)
    if scene.precision == Precision.YEAR and not is_nearby and scene is not story.chronology:
        return False
    ahead = (_days_ahead(found, month, published) + 183) % 366 - 183
    if ahead in _TOPICAL and (story.reports_the_present or scene.day.year == published.year - 1):
        # A news report glances back and returns, so a topical date needs a close, exact scene.
        is_exact = scene.precision != Precision.YEAR and 0 <= month - scene.day.month <= 3
        if not (is_exact and is_nearby):
            return False
    return story.tense(found) != Tense.FUTURE


def _year_near_publication(
    found: Expression, month: int, published: date, story: Story
) -> tuple[int, str]:
    ahead = _days_ahead(found, month, published)
    if found.direction:
        on_the_wrong_side = ahead * found.direction <= 0
        reason = "said to be past" if found.direction < 0 else "said to be coming"
        return published.year + found.direction * on_the_wrong_side, reason
    if found.direction == 0 or ahead in _SURELY_THIS_YEAR:
        return published.year, "the nearest such date"
    tense = story.tense(found)
    limit = _DAYS_AHEAD[tense]
    return published.year - (ahead > limit) + (ahead + 366 <= limit), tense.value
