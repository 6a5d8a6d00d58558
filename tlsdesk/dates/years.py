"""Which year a date is in when it does not say."""

from collections.abc import Iterator
from datetime import date
from math import inf
from typing import NamedTuple

from tlsdesk.dates.arithmetic import full_year
from tlsdesk.dates.compounds import in_one_range
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.story import Landmark, Story
from tlsdesk.dates.tense import Tense
from tlsdesk.domain.corpus.articles import Precision

# How many days ahead of publication a date may lie before it is read as last year's.
_DAYS_AHEAD = {Tense.PAST: 45, Tense.UNKNOWN: 120, Tense.FUTURE: 305}
_SURELY_THIS_YEAR = range(-60, 46)
_TOPICAL, _JUST_PAST = range(-100, 101), range(-21, 0)
# How far, in characters, a date goes on setting the scene.
_SCENE_REACH, _NEXT_SENTENCE, _FORECAST_REACH = 2000, 100, 100
_FEAST_DAYS_OFF, _FRESH, _RECENT_EVENT = 3, 31, 183
# A day or two ahead may be a time zone or a page dated early.
_SURELY_AHEAD = 2
_OWN_VERB = 32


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
    if following and following.year and following.month and _shares_year(found, following, story):
        year = full_year(following.year, published) - (month > following.month)
        yield YearGuess(year, "shares the year of the date after it")
    if found.direction is None:
        if _names_an_event(found, month, story):
            yield from _year_of_event(found, month, story)
            return
        yield from _years_told_of(found, month, story)
    if published and not _could_be_either(found, month, published, story):
        year, reason = _year_near_publication(found, month, published, story)
        yield YearGuess(year, reason, from_publication=True)
        if found.weekday is not None:
            other = year + (1 if (year, month) < (published.year, published.month) else -1)
            yield YearGuess(other, "the year that fits its weekday", from_publication=True)


def _names_an_event(found: Expression, month: int, story: Story) -> bool:
    """As in "the 7 May attack". The date that heads an item of a chronology is no name."""
    if not found.day or found.weekday is not None or (story.chronology and story.opens_item(found)):
        return False
    guards, published = story.grammar.guards, story.published
    if published and story.grammar.named_days.get((month, found.day), inf) < published.year:
        is_old = -_days_ahead(found, month, published) % 366 > _FRESH
        if is_old and guards["since"].before.match(story.text, 0, found.start):
            return True
    return guards["event"].is_beside(story.text, found.start, found.end)


def _year_of_event(found: Expression, month: int, story: Story) -> Iterator[YearGuess]:
    """An event keeps its name for years, so only a recent day is taken for the event's own."""
    published, day = story.published, (month, found.day or 0)
    given, known = story.years_given.get(day), story.grammar.named_days.get(day)
    if known and published and (known, *day) > published.timetuple()[:3]:
        known = None  # It had not happened yet.
    if given and given >= (known or 0):
        yield YearGuess(given, "the year that the text gave that day")
    elif published:
        ahead = _days_ahead(found, month, published)
        year = published.year - (ahead > 0)
        if year == known or (not known and -ahead % 366 <= _RECENT_EVENT):
            yield YearGuess(year, "names a recent event", from_publication=True)


def _years_told_of(found: Expression, month: int, story: Story) -> Iterator[YearGuess]:
    published = story.published
    if (opening := story.opening_year) and _is_in_its_clause(opening, found, story):
        yield YearGuess(opening.day.year, f"its sentence is telling of {opening.day.year}")
    last = story.last_day
    is_same = last and (last.day.month, last.day.day) == (month, found.day)
    if last and is_same and story.names_it_again(last.end, found):
        yield YearGuess(last.day.year, "the day just named", story.scene is not last)
    if last and _ends_its_range(last, found, story):
        year = last.day.year + (month < last.day.month)
        yield YearGuess(year, "follows on from the date before it", story.scene is not last)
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


def _shares_year(first: Expression, second: Expression, story: Story) -> bool:
    return not second.calendar and in_one_range(first, second, story.text, story.grammar)


def _is_in_its_clause(year: Landmark, found: Expression, story: Story) -> bool:
    if not story.in_one_sentence(year.end, found.start):
        return False
    if story.grammar.guards["break"].after.match(story.text, year.end, found.start):
        return False
    # Where the verb comes last, one between the two has closed the year's clause.
    between = story.surroundings(found)._replace(start=year.end, end=found.start)
    return not (story.grammar.verb_last and between.has("past"))


def _ends_its_range(first: Landmark, found: Expression, story: Story) -> bool:
    """As in "2019年10月7日至11月3日". A comma alone may join a list in any order."""
    if not story.grammar.year_first or not story.in_one_sentence(first.end, found.start):
        return False
    gap = story.text[first.end : found.start]
    return bool(gap.strip(" ,、") and story.grammar.guards["range"].after.fullmatch(gap))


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
    is_passing = scene.precision == Precision.YEAR and found.start - scene.end > _NEXT_SENTENCE
    if ahead in _JUST_PAST and is_passing and story.is_report:
        return False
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
    if found.anchor.feast and _FEAST_DAYS_OFF < abs(ahead) < 366 - _FEAST_DAYS_OFF:
        tense = story.tense(found)
        if tense != Tense.UNKNOWN:
            direction = 1 if tense == Tense.FUTURE else -1
            return published.year + direction * (ahead * direction < 0), tense.value
    if found.direction is None and ahead > _SURELY_AHEAD and _is_over(found, story):
        return published.year - 1, Tense.PAST.value
    if (found.direction == 0 and not found.anchor.feast) or ahead in _SURELY_THIS_YEAR:
        return published.year, "the nearest such date"
    tense = story.tense(found)
    if tense == Tense.PAST and _follows_a_forecast(found, story):
        tense = Tense.UNKNOWN
    limit = _DAYS_AHEAD[tense]
    return published.year - (ahead > limit) + (ahead + 366 <= limit), tense.value


def _could_be_either(found: Expression, month: int, published: date, story: Story) -> bool:
    """A few months ahead, or most of a year ago? A past verb far from the date does not say."""
    ahead = _days_ahead(found, month, published) % 366
    is_settled = found.direction is not None or found.weekday is not None or found.anchor.feast
    if is_settled or not _DAYS_AHEAD[Tense.PAST] < ahead <= _DAYS_AHEAD[Tense.UNKNOWN]:
        return False
    if story.grammar.named_days.get((month, found.day or 0), inf) < published.year:
        return False
    if story.tense(found) != Tense.PAST or _is_over(found, story):
        return False
    clause = story.surroundings(found).clause()
    return not story.grammar.verb_last and (
        clause.distance("past") > _OWN_VERB or clause.has("future")
    )


def _is_over(found: Expression, story: Story) -> bool:
    """As in "she was arrested on 20 April", but not "she was bailed until 20 April"."""
    sentence = story.surroundings(found)
    if not found.day or sentence.has("future", "present"):
        return False
    is_when = story.grammar.guards["when"].is_beside(story.text, found.start, found.end)
    return is_when and sentence.clause().has("happened")


def _follows_a_forecast(found: Expression, story: Story) -> bool:
    """Where verbs need show no tense, the time that one sentence sets holds for the next."""
    before = story.surroundings(found)._replace(start=max(0, found.start - _FORECAST_REACH))
    return story.grammar.bare_past and before.has("future")
