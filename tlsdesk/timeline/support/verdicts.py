"""Whether the articles bear out an entry's own words."""

from collections.abc import Iterable
from typing import NamedTuple

from tlsdesk.domain.timeline.support import Doubt, Verdict
from tlsdesk.timeline.support.actors import main_names
from tlsdesk.timeline.support.disagreement import dating
from tlsdesk.timeline.support.matching import Found, Match

_POSSIBLE, _SOME_OF_IT = -1.2, 0.25
_MOST_SUPPORT, _MOST_DOUBTFUL = 8, 3


class Judgement(NamedTuple):
    verdict: Verdict
    doubt: Doubt
    evidence: list[Match]
    is_reported: bool = False
    """Its event is, if not with its figure."""


def judge(found: Found) -> Judgement:
    telling = [match for match in found.matches if match.tells]
    against = [m for m in found.matches if m.says_most and m.doubt in (Doubt.OPPOSITE, Doubt.ROLES)]
    if against and (not telling or against[0].share >= max(match.share for match in telling)):
        verdict = Verdict.POSSIBLY if telling else Verdict.CONTRADICTED
        return Judgement(verdict, against[0].doubt, varied(against, _MOST_DOUBTFUL))
    elsewhere = [match for match, day in dating(found) if not found.claim.falls_on(day)]
    if elsewhere and not any(any(map(found.claim.falls_on, m.statement.days)) for m in telling):
        return Judgement(Verdict.POSSIBLY, Doubt.OTHER_DAY, varied(elsewhere, _MOST_DOUBTFUL))
    if telling:
        held = {row for match in found.matches if match.retells for row in match.names}
        if any(rows[0] not in held for rows in main_names(found.claim)):
            return Judgement(Verdict.POSSIBLY, Doubt.OTHER_NAME, varied(telling, _MOST_DOUBTFUL))
        return _by_figures(found, telling)
    near = [m for m in found.matches if m.score > _POSSIBLE and m.share >= _SOME_OF_IT]
    near = [match for match in near if match.doubt != Doubt.OTHER_ACT]
    if near:
        return Judgement(
            Verdict.POSSIBLY, near[0].doubt or Doubt.PARTIAL, varied(near, _MOST_DOUBTFUL)
        )
    return Judgement(Verdict.NOT_FOUND, Doubt.NONE, [])


def _by_figures(found: Found, telling: list[Match]) -> Judgement:
    """Each toll must be some source's. Any other figure must at least not be gainsaid."""
    for own in found.claim.figures:
        given = [(m, other) for m in telling for figure, other in m.figures if figure == own]
        if any(own.agrees_with(other) for _, other in given) or any(
            own.value == other.value for m in telling for other in m.statement.figures
        ):
            continue
        if given:
            evidence = varied([match for match, _ in given], _MOST_DOUBTFUL)
            if all(own.rules_out(other) for _, other in given) and any(
                m.says_most for m, _ in given
            ):
                return Judgement(Verdict.CONTRADICTED, Doubt.OTHER_FIGURE, evidence)
            return Judgement(Verdict.POSSIBLY, Doubt.OTHER_FIGURE, evidence, is_reported=True)
        if own.toll:
            evidence = varied(telling, _MOST_DOUBTFUL)
            return Judgement(Verdict.POSSIBLY, Doubt.NO_FIGURE, evidence, is_reported=True)
    support = sorted(telling, key=lambda match: (-_agreement(match), -len(match.names)))
    support = [match for match in support if _agreement(match) >= 0] or support
    return Judgement(Verdict.SUPPORTED, Doubt.NONE, varied(support), is_reported=True)


def _agreement(match: Match) -> int:
    """The very figure counts for more than one that allows it."""
    return sum(
        2 if own.value == other.value else 1 if own.agrees_with(other) else -1
        for own, other in match.figures
    )


def varied(best_first: Iterable[Match], most: int = _MOST_SUPPORT) -> list[Match]:
    """Each language's best, then the best of the rest, with no sentence twice."""
    distinct: dict[str, Match] = {}
    for match in best_first:
        distinct.setdefault(" ".join(match.statement.citation.quote.split()), match)
    leading = {m.statement.citation.lang: quote for quote, m in reversed(distinct.items())}.values()
    return [distinct[quote] for quote in sorted(distinct, key=lambda q: q not in leading)[:most]]
