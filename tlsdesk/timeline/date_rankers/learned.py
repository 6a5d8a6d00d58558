"""The default: days scored by their mentions, and the best of them again by their sentences."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from tlsdesk.domain.corpus.evidence import DAYS_AFTER
from tlsdesk.domain.progress import Progress
from tlsdesk.timeline.candidates import Candidate, CandidateFinder
from tlsdesk.timeline.learning.day_features import DAY_FEATURES, Matrix, day_features
from tlsdesk.timeline.learning.sentence_features import DescribedDays, describe_sentences
from tlsdesk.timeline.learning.soundness import soundness
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.period import story_days
from tlsdesk.timeline.sources import Sources

# In log-odds, for a day that has a wholly sound sentence against one that has none.
_SOUNDNESS_WORTH = 1.0
_CROWDING_COST = 0.35
_SPARE_DAYS = 3
# Far enough below the days that were read for no spreading to lift another above them.
_UNREAD_GAP = 2.0
_FORTNIGHT, _SHORTEST_STRETCH_DAYS, _SEASON = 14, 30, 90
_DATES_A_STRETCH = 4
_READ_IN_A_STRETCH = 4
_SOUND_ENOUGH = 0.55


class RankedDays(NamedTuple):
    importance: dict[date, float]
    """From 0 up, in the order in which the days are to be taken."""
    described: DescribedDays | None = None
    """The sentences of the days that were read."""
    essential: frozenset[date] = frozenset()
    """Without each of these, a stretch of the story would go untold."""


def rank_learned(
    lesson: Mapping[str, Any],
    progress: Progress,
    finder: CandidateFinder,
    target: str,
    days: Sequence[date],
    length: int,
    is_length_free: bool,
) -> RankedDays:
    def importance(odds: Matrix) -> Matrix:
        chances = expit(odds - 1)
        return _spread_out(days, chances, length) if is_length_free else chances

    features = day_features(finder.sources, target, days, length, progress)
    odds = with_lesson("days", lesson).score(features, DAY_FEATURES)
    found = (finder.for_day(days[row], "both", strict=True) for row in _in_order(importance(odds)))
    shortlist: list[list[Candidate]] = []
    wanted = round(length * (2 if is_length_free else 1.5)) + _SPARE_DAYS
    for day in islice(filter(None, found), wanted):
        progress("Gathering sentences", len(shortlist), wanted)
        shortlist.append(day)
    stretches = _stretches(finder.sources, days, length) if is_length_free else []
    for rows in stretches:
        pools = (finder.for_day(days[rows[n]], "both", strict=True) for n in _in_order(odds[rows]))
        read = {day[0].day for day in shortlist}
        shortlist += (
            d for d in islice(filter(None, pools), _READ_IN_A_STRETCH) if d[0].day not in read
        )
    described, best = None, {}
    if shortlist:
        described = describe_sentences(shortlist, finder.sources, target, None, progress)
        sound = soundness(described.features, with_lesson("soundness", lesson))
        best = {d[0].day: sound[r].max() for d, r in zip(shortlist, described.rows, strict=True)}
        odds += _SOUNDNESS_WORTH * np.array([best.get(day, 0) - 1 for day in days])
        is_read = np.array([day in best for day in days])
        odds[~is_read] = odds[~is_read].clip(max=odds[is_read].min() - _UNREAD_GAP)
    worth = importance(odds)
    order = _in_order(worth)
    # A thinly covered stretch never outvotes a loud one, so its best day is taken out of turn.
    envoys = {
        max(rows, key=lambda row: (min(best.get(days[row], -1), _SOUND_ENOUGH), odds[row]))
        for rows in stretches
    }
    order[length // 4 :] = sorted(order[length // 4 :], key=lambda row: row not in envoys)
    return RankedDays(
        {days[row]: float(worth[row]) for row in order},
        described,
        frozenset(days[row] for row in envoys),
    )


def _stretches(sources: Sources, days: Sequence[date], length: int) -> list[list[int]]:
    """The days' rows: the story's ends, and equal stretches between them."""
    ordinals = np.array([day.toordinal() for day in days])
    told = [day.toordinal() for day in story_days(sources) if days[0] <= day <= days[-1]]
    if not told:
        return []
    first, last = min(told), max(told)
    between = sorted({day for day in told if first + _FORTNIGHT < day < last - _FORTNIGHT})
    width = _SHORTEST_STRETCH_DAYS
    while len(starts := _starts(between, width)) > max(1, length // _DATES_A_STRETCH):
        width += width // 4
    spans = [(last - _FORTNIGHT, last), (last - _SEASON, last), (first, first + _FORTNIGHT)]
    spans += ((start, min(start + width, last - _FORTNIGHT - 1)) for start in starts)
    # An article may tell of the days just before it.
    return [list(range(*np.searchsorted(ordinals, [a - DAYS_AFTER, b + 1]))) for a, b in spans]


def _starts(days: Sequence[int], width: int) -> list[int]:
    starts = list(days[:1])
    for day in days:
        if day - starts[-1] > width:
            starts.append(day)
    return starts


def _in_order(worth: Matrix) -> list[int]:
    return [int(row) for row in np.argsort(-worth, kind="stable")]


def _spread_out(days: Sequence[date], importance: Matrix, length: int) -> Matrix:
    """Cover the whole story: each day taken makes those near it count for less."""
    ordinals = np.array([day.toordinal() for day in days])
    # Years of silence before a late article must not make all the other days neighbours.
    reach = max(1.0, np.diff(ordinals).clip(max=_SHORTEST_STRETCH_DAYS).sum() / length)
    worth, crowding, spread = importance.copy(), np.ones(len(days)), np.zeros(len(days))
    for _ in range(min(len(days), 3 * length + _SPARE_DAYS)):
        best = int((worth / crowding).argmax())
        spread[best] = worth[best] / crowding[best]
        worth[best] = -1
        crowding += _CROWDING_COST * np.exp(-np.abs(ordinals - ordinals[best]) / reach)
    return np.where(worth < 0, spread, worth / crowding)
