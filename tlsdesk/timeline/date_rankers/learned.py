"""The default: days scored by their mentions, and the best of them again by their sentences."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from tlsdesk.domain.progress import Progress
from tlsdesk.timeline.candidates import Candidate, CandidateFinder
from tlsdesk.timeline.learning.day_features import DAY_FEATURES, Matrix, day_features
from tlsdesk.timeline.learning.sentence_features import DescribedDays, describe_sentences
from tlsdesk.timeline.learning.soundness import soundness
from tlsdesk.timeline.learning.weights import with_lesson

# In log-odds, for a day that has a wholly sound sentence against one that has none.
_SOUNDNESS_WORTH = 1.0
_CROWDING_COST = 0.35
_SPARE_DAYS = 3
# Far enough below the days that were read for no spreading to lift another above them.
_UNREAD_GAP = 2.0


class RankedDays(NamedTuple):
    importance: dict[date, float]
    """From 0 up, the most important day first."""
    described: DescribedDays | None = None
    """The sentences of the days that were read."""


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
    described = None
    if shortlist:
        described = describe_sentences(shortlist, finder.sources, target, None, progress)
        sound = soundness(described.features, with_lesson("soundness", lesson))
        best = {d[0].day: sound[r].max() for d, r in zip(shortlist, described.rows, strict=True)}
        odds += _SOUNDNESS_WORTH * np.array([best.get(day, 0) - 1 for day in days])
        is_read = np.array([day in best for day in days])
        odds[~is_read] = odds[~is_read].clip(max=odds[is_read].min() - _UNREAD_GAP)
    worth = importance(odds)
    return RankedDays({days[row]: float(worth[row]) for row in _in_order(worth)}, described)


def _in_order(worth: Matrix) -> list[int]:
    return [int(row) for row in np.argsort(-worth, kind="stable")]


def _spread_out(days: Sequence[date], importance: Matrix, length: int) -> Matrix:
    """Cover the whole story: each day taken makes those near it count for less."""
    ordinals = np.array([day.toordinal() for day in days])
    reach = max(1.0, (ordinals[-1] - ordinals[0]) / length)
    worth, crowding, spread = importance.copy(), np.ones(len(days)), np.zeros(len(days))
    for _ in range(min(len(days), 3 * length + _SPARE_DAYS)):
        best = int((worth / crowding).argmax())
        spread[best] = worth[best] / crowding[best]
        worth[best] = -1
        crowding += _CROWDING_COST * np.exp(-np.abs(ordinals - ordinals[best]) / reach)
    return spread
