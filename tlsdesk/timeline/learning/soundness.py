"""How likely a sentence is to be on the topic, to tell of its day, and to be clear alone."""

import numpy as np
from scipy.special import expit

from tlsdesk.timeline.learning.sentence_features import COLUMN, SENTENCE_FEATURES
from tlsdesk.timeline.learning.weights import Scorer
from tlsdesk.timeline.write.pool import Matrix

# The language that a timeline is wanted in makes no sentence more or less sound.
SOUNDNESS_FEATURES = tuple(
    name for name in SENTENCE_FEATURES if name not in ("native", "words_of_target")
)
_STANDS_WELL_ENOUGH = 0.7
_FAULTS = [COLUMN[name] for name in ("background", "looks_ahead", "run_in", "other_day_first")]
_LEFT_BY_A_FAULT = 0.5


def soundness(features: Matrix, scorer: Scorer) -> Matrix:
    """From 0 to 1. The model adds up hints, so a plain fault must not be outweighed by the rest."""
    chance = expit(scorer.score(features, SENTENCE_FEATURES))
    chance *= (features[:, COLUMN["stands_alone"]] / _STANDS_WELL_ENOUGH).clip(0, 1) ** 2
    # A chronology's items seldom repeat their subject, so there it is half a fault.
    off_topic = features[:, COLUMN["no_keyword"]] * (1 - features[:, COLUMN["chronology"]] / 2)
    return np.asarray(chance * _LEFT_BY_A_FAULT ** (features[:, _FAULTS].sum(axis=1) + off_topic))
