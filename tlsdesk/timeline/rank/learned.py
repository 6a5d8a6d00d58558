"""The default: days scored by their mentions, and the best of them again by their sentences."""

from collections.abc import Sequence
from datetime import date
from itertools import islice

import numpy as np
from scipy.special import expit

from tlsdesk.timeline.events import Event
from tlsdesk.timeline.learning.day_features import DAY_FEATURES, Matrix, day_features
from tlsdesk.timeline.learning.sentence_features import describe_sentences
from tlsdesk.timeline.learning.soundness import soundness
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.rank.stretches import stretches_of
from tlsdesk.timeline.stages import Ranking, Story

# In log-odds, for a day that has a wholly sound sentence against one that has none.
_SOUNDNESS_WORTH = 1.0
_CROWDING_COST = 0.35
_SPARE_DAYS = 3
# Far enough below the days that were read for no spreading to lift another above them.
_UNREAD_GAP = 2.0
_LONGEST_GAP_DAYS = 30
_READ_IN_A_STRETCH = 4
_SOUND_ENOUGH = 0.55


def learned(story: Story) -> Ranking:
    days, length, sources = story.days, story.length, story.events.sources

    def importance(odds: Matrix) -> Matrix:
        chances = expit(odds - 1)
        return _spread_out(days, chances, length) if story.is_length_free else chances

    features = day_features(sources, story.target, days, length, story.progress)
    odds = with_lesson("days", story.lesson).score(features, DAY_FEATURES)
    stretches = stretches_of(story) if story.is_length_free else []
    shortlist: dict[date, Event] = {}
    wanted = round(length * (2 if story.is_length_free else 1.5)) + _SPARE_DAYS
    for event in islice(story.events.on(days[row] for row in _in_order(importance(odds))), wanted):
        story.progress("Gathering sentences", len(shortlist), wanted)
        shortlist[event[0].day] = event
    for rows in stretches:
        events = story.events.on(days[rows[n]] for n in _in_order(odds[rows]))
        shortlist |= {event[0].day: event for event in islice(events, _READ_IN_A_STRETCH)}
    described, best = None, {}
    if shortlist:
        described = describe_sentences(shortlist.values(), sources, story.target, story.progress)
        sound = soundness(described.features, with_lesson("soundness", story.lesson))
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
    """Cover the whole story: each day taken makes those near it count for less."""
    ordinals = np.array([day.toordinal() for day in days])
    # Years of silence before a late article must not make all the other days neighbours.
    reach = max(1.0, np.diff(ordinals).clip(max=_LONGEST_GAP_DAYS).sum() / length)
    worth, crowding, spread = importance.copy(), np.ones(len(days)), np.zeros(len(days))
    for _ in range(min(len(days), 3 * length + _SPARE_DAYS)):
        best = int((worth / crowding).argmax())
        spread[best] = worth[best] / crowding[best]
        worth[best] = -1
        crowding += _CROWDING_COST * np.exp(-np.abs(ordinals - ordinals[best]) / reach)
    return np.where(worth < 0, spread, worth / crowding)
