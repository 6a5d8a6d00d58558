"""The default: days scored by mentions and events, and the best again by their sentences."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice

import numpy as np
from scipy.special import expit

from tlsdesk.timeline.candidates import Day
from tlsdesk.timeline.learning.day_features import DAY_FEATURES, day_features
from tlsdesk.timeline.learning.sentence_features import describe_sentences
from tlsdesk.timeline.learning.soundness import soundness
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.rank.stretches import stretches_of
from tlsdesk.timeline.stages import Ranking, Story
from tlsdesk.timeline.write.pool import Matrix

# In log-odds, for a day that has a wholly sound sentence against one that has none.
_SOUNDNESS_WORTH = 1.0
_CROWDING_COST, _DENSE_DAYS = 0.5, 45
_SPARE_DAYS, _LEAST_RESERVE, _SENTENCES_WEIGHED = 3, 1.2, 3000
# Far enough below the days that were read for no spreading to lift another above them.
_UNREAD_GAP = 2.0
_LONGEST_GAP_DAYS = 30
_READ_IN_A_STRETCH = 4
_SOUND_ENOUGH = 0.55


def learned(story: Story) -> Ranking:
    days, length = story.days, story.length

    def importance(odds: Matrix) -> Matrix:
        return _spread_out(days, expit(odds - 1), length)

    stretches = stretches_of(story) if story.is_length_free else []
    features, events = day_features(
        story.candidates, story.target, days, length, story.progress, stretches
    )
    odds = with_lesson("days", story.lesson).score(features, DAY_FEATURES)
    described, best = None, {}
    if events:
        read = events.events.days

        def best_read(rows: Iterable[int], count: int) -> Iterator[date]:
            return islice((days[row] for row in rows if days[row] in read), count)

        shortlist, sentences = dict[date, Day](), 0
        fewest = round(length * _LEAST_RESERVE) + _SPARE_DAYS
        for day in best_read(_in_order(importance(odds)), 2 * length + _SPARE_DAYS):
            # Thin days are often unsound, and cheap to weigh, so more of them are held in reserve.
            if len(shortlist) < fewest or (story.is_length_free and sentences < _SENTENCES_WEIGHED):
                shortlist[day] = read[day]
                sentences += len(read[day])
        for rows in stretches:
            in_order = (rows[n] for n in _in_order(odds[rows]))
            shortlist |= {day: read[day] for day in best_read(in_order, _READ_IN_A_STRETCH)}
        described = describe_sentences(shortlist.values(), events, story.target, story.progress)
        sound = soundness(described.features, story.lesson)
        sound[described.is_outvoted] = 0
        best = {day: sound[rows].max() for day, rows in zip(shortlist, described.rows, strict=True)}
        odds += _SOUNDNESS_WORTH * np.array([best.get(day, 0) - 1 for day in days])
        is_read = np.array([day in best for day in days])
        odds[~is_read] = odds[~is_read].clip(max=odds[is_read].min() - _UNREAD_GAP)
    worth = importance(odds)
    order = _in_order(worth)
    # A thinly covered stretch never outvotes a loud one, so its best day is taken out of turn.
    essential = frozenset(
        days[max(rows, key=lambda row: (min(best.get(days[row], -1), _SOUND_ENOUGH), odds[row]))]
        for rows in stretches
    )
    order[length // 4 :] = sorted(order[length // 4 :], key=lambda row: days[row] not in essential)
    return Ranking({days[row]: float(worth[row]) for row in order}, described, essential)


def _in_order(worth: Matrix) -> list[int]:
    return [int(row) for row in np.argsort(-worth, kind="stable")]


def _spread_out(days: Sequence[date], importance: Matrix, length: int) -> Matrix:
    """Where dates lie months apart, days near each other are one episode, and one of them will do.

    In a dense story they are not: its turning points come in runs.
    """
    ordinals = np.array([day.toordinal() for day in days])
    # Years of silence before a late article must not make all the other days neighbours.
    reach = max(1.0, np.diff(ordinals).clip(max=_LONGEST_GAP_DAYS).sum() / length)
    cost = _CROWDING_COST * min(1, math.log(reach / _DENSE_DAYS))
    if cost <= 0:
        return importance
    worth, crowding, spread = importance.copy(), np.ones(len(days)), np.zeros(len(days))
    for _ in range(min(len(days), 3 * length + _SPARE_DAYS)):
        best = int((worth / crowding).argmax())
        spread[best] = worth[best] / crowding[best]
        worth[best] = -1
        crowding += cost * np.exp(-np.abs(ordinals - ordinals[best]) / reach)
    return np.where(worth < 0, spread, worth / crowding)
