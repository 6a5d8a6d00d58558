"""The default: sentences scored by a fitted model, and chosen so that nothing is said twice."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

import numpy as np

from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.learning.sentence_features import SENTENCE_FEATURES, DescribedDays
from tlsdesk.timeline.learning.soundness import soundness
from tlsdesk.timeline.learning.weights import Scorer, shipped
from tlsdesk.timeline.summarizers.pool import Matrix

# The trees predict word overlap, which is blind to what makes a line hard to read or misleading.
_UNSOUND_COST, _HOPELESS = 0.1, 0.05
_ECHO_FROM, _ECHO_COST, _REPEATS = 0.45, 0.15, 0.8
# One article's slips should not run through a whole timeline where other reports would do.
_SAME_SOURCE_COST, _SAME_SOURCE_LINES = 0.04, 4
_SOUND, _SOUND_FOR_THE_FIRST_DAY, _BETTER_THAN_A_GAP = 0.7, 0.4, 0.15
_LEAST_SHARE_KEPT = 0.25


def sentence_scores(
    described: DescribedDays, scorer: Scorer, judge: Scorer | None = None
) -> Matrix:
    """`judge` is the model of soundness, if not the shipped one."""
    sound = soundness(described.features, judge or shipped("soundness"))
    overlap = scorer.score(described.features, SENTENCE_FEATURES)
    return np.asarray(overlap + _UNSOUND_COST * np.log(sound + _HOPELESS))


def choose_learned(
    described: DescribedDays,
    scorer: Scorer,
    judge: Scorer,
    per_day: int,
    essential: frozenset[date],
    *,
    can_skip: bool,
) -> Iterator[list[Candidate]]:
    """For each day in turn, its best sentences. Earlier days matter more, and have first claim.

    With `can_skip`, a day that has no sound sentence gets none.
    """
    scores, vectors = sentence_scores(described, scorer, judge), described.vectors
    unfit = _unfit(described, judge, essential) if can_skip else np.zeros(len(scores), bool)
    said = np.zeros((0, vectors.shape[1]), np.float32)
    cited: Counter[int] = Counter()
    for rows in described.rows:
        day = described.candidates[rows]
        uses = np.array([cited[candidate.article.id] for candidate in day])
        worth = scores[rows] - _SAME_SOURCE_COST * np.minimum(1, uses / _SAME_SOURCE_LINES)
        echoes = (vectors[rows] @ said.T).max(axis=1, initial=0)
        echoes[unfit[rows]] = 1
        chosen: list[int] = []
        while len(chosen) < per_day and (echoes < _REPEATS).any():
            fresh = worth - _ECHO_COST * (echoes - _ECHO_FROM).clip(min=0)
            best = int(np.where(echoes < _REPEATS, fresh, -np.inf).argmax())
            echoes[best] = 1
            if day[best].is_in_its_language():
                chosen.append(best)
                echoes = np.maximum(echoes, vectors[rows] @ vectors[rows][best])
        said = np.vstack([said, vectors[rows][chosen]])
        cited.update({day[row].article.id for row in chosen})
        yield [day[row] for row in chosen]


def _unfit(described: DescribedDays, judge: Scorer, essential: frozenset[date]) -> np.ndarray:
    """The bar is lower for the days that matter most, and for a corpus where few days clear it."""
    sound = soundness(described.features, judge)
    best = np.array([sound[rows].max() for rows in described.rows])
    usual = min(_SOUND, float(np.quantile(best, 1 - _LEAST_SHARE_KEPT)))
    least = np.interp(range(len(best)), [0, len(best) / 2], [_SOUND_FOR_THE_FIRST_DAY, _SOUND])
    least[[described.candidates[rows.start].day in essential for rows in described.rows]] = (
        _BETTER_THAN_A_GAP
    )
    bars = np.minimum(usual, np.maximum(least, best))
    return np.asarray(sound < np.repeat(bars, [rows.stop - rows.start for rows in described.rows]))
