"""How likely a sentence is to be fit for a timeline, and to state its day's main event."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit

from tlsdesk.timeline.learning.sentence_features import COLUMN, SENTENCE_FEATURES
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.write.pool import Matrix

# The language that a timeline is wanted in makes no sentence more or less sound.
SOUNDNESS_FEATURES = tuple(
    name for name in SENTENCE_FEATURES if name not in ("native", "words_of_target")
)
_STANDS_WELL_ENOUGH = 0.7
_FAULTS = [COLUMN[name] for name in ("background", "looks_ahead", "run_in", "other_day_first")]
_LEFT_BY_A_FAULT, _ANOTHER_STORY = 0.5, 0.8


def soundness(features: Matrix, lesson: Mapping[str, Any]) -> Matrix:
    """The chance that it is on the topic, tells of its day and is clear alone.

    The model adds up hints, so a plain fault must not be outweighed by the rest.
    """
    chance = expit(with_lesson("soundness", lesson).score(features, SENTENCE_FEATURES))
    chance *= (features[:, COLUMN["stands_alone"]] / _STANDS_WELL_ENOUGH).clip(0, 1) ** 2
    # A chronology's items seldom repeat their subject, so there it is half a fault.
    off_topic = features[:, COLUMN["no_keyword"]] * (1 - features[:, COLUMN["chronology"]] / 2)
    # An article on one country recalls the great days of its neighbours too.
    is_foreign = features[:, COLUMN["unkeyed_off_story"]] > _ANOTHER_STORY
    off_topic = np.maximum(off_topic, is_foreign * features[:, COLUMN["long_ago"]])
    return np.asarray(chance * _LEFT_BY_A_FAULT ** (features[:, _FAULTS].sum(axis=1) + off_topic))


def salience(features: Matrix, lesson: Mapping[str, Any]) -> Matrix:
    """The chance that it states what the day is known for, and is no reaction or detail."""
    return np.asarray(expit(with_lesson("salience", lesson).score(features, SENTENCE_FEATURES)))
