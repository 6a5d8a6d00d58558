"""The tolls, and the day, on which an event's sources disagree."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import combinations

from tlsdesk.domain.timeline.figures import Bound, Figure, Toll
from tlsdesk.domain.timeline.support import Doubt, Version
from tlsdesk.timeline.candidates import DAYS_AFTER
from tlsdesk.timeline.support.matching import Found, Match, is_of_its_days

_SOME_OF_IT = 0.3
# The scores from which a sentence's toll is the event's: whatever its size, and if that is alike.
_SURELY, _LIKELY = 0.5, -1.0


def dating(found: Found) -> Iterator[tuple[Match, date]]:
    """The sentences that say most of the claim and name one day, at or near the claim's."""
    for match in found.matches:
        is_telling = match.doubt in (Doubt.NONE, Doubt.OTHER_DAY) and match.says_most
        day = match.statement.own_day if is_telling else None
        if day and found.claim.days_from(day) <= DAYS_AFTER:
            yield match, day


def disputed_day(found: Found) -> list[Version]:
    """Each article's. One that names both days tells of two happenings, and sides with ours."""
    given: dict[int, tuple[Match, date]] = {}
    for match, day in sorted(dating(found), key=lambda each: not found.claim.falls_on(each[1])):
        given.setdefault(match.statement.article.id, (match, day))
    if all(found.claim.falls_on(day) for _, day in given.values()):
        return []
    by_day = sorted(given.values(), key=lambda each: each[1])
    return [Version(day, match.statement.account) for match, day in by_day]


def disputed_tolls(found: Found, telling: Sequence[Match]) -> Iterator[Version]:
    """Of the tolls that the claim speaks of, each article's from its closest sentence."""
    spoken_of = {word.term.key for word in found.claim.words}
    sure = [match for match in telling if match.score > _SURELY and match.share >= _SOME_OF_IT]
    sources = {match.statement.article.id for match in sure}
    related = [
        match
        for match in found.matches
        if match.doubt in (Doubt.NONE, Doubt.PARTIAL, Doubt.OTHER_ACT)
        if is_of_its_days(found.claim, match.statement)
        if (match.statement.is_opening and match.statement.article.id in sources)
        or (
            match.doubt != Doubt.OTHER_ACT
            and match.share >= _SOME_OF_IT
            and match.score > _LIKELY
            and (match.statement.own_day or match.statement.is_opening)
        )
    ]
    for toll in (toll for toll in Toll if toll in spoken_of):
        given = dict(reversed(list(_tolls(sure, toll))))
        # A toll of the same day and size is of the same event, in however different words.
        sizes = [figure for figure, _ in given.values()]
        sizes += (figure for figure in found.claim.figures if figure.toll == toll)
        for article_id, (figure, match) in _tolls(related, toll):
            if not all(map(figure.rules_out, sizes)):
                given.setdefault(article_id, (figure, match))
        by_size = sorted(given.values(), key=lambda each: each[0].value)
        if not all(a.agrees_with(b) for (a, _), (b, _) in combinations(by_size, 2)):
            yield from (Version(figure, match.statement.account) for figure, match in by_size)


def _tolls(matches: Sequence[Match], toll: Toll) -> Iterator[tuple[int, tuple[Figure, Match]]]:
    for match in matches:
        figures = [figure for figure in match.statement.figures if figure.toll == toll]
        # Two such figures are of two happenings, and which is ours is not known.
        if len(figures) == 1 and figures[0].bound != Bound.VAGUE:
            yield match.statement.article.id, (figures[0], match)
