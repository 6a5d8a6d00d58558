"""The default: sentences scored by a fitted model, and chosen so that nothing is said twice."""

from collections.abc import Iterator

import numpy as np

from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.learning.sentence_features import COLUMN, SENTENCE_FEATURES, DescribedDays
from tlsdesk.timeline.learning.weights import Scorer
from tlsdesk.timeline.summarizers.pool import Matrix

# The model predicts word overlap, which is blind to what makes a line hard to read or misleading.
_FAULT_COSTS = {"forecast": 0.04, "background": 0.05, "names_other_days": 0.02}
_CANNOT_STAND_ALONE_COST = 0.06
_UNDATED_COST = 0.01
_OFF_TOPIC_COST = 0.05
_ECHO_FROM, _ECHO_COST, _REPEATS = 0.45, 0.15, 0.8
WORTH_READING = -0.02
"""A day whose sentences all score less is better left out, when others can take its place."""


def sentence_scores(described: DescribedDays, scorer: Scorer) -> Matrix:
    features = described.features
    scores = scorer.score(features, SENTENCE_FEATURES)
    for name, cost in _FAULT_COSTS.items():
        scores -= cost * features[:, COLUMN[name]]
    scores -= _CANNOT_STAND_ALONE_COST * (1 - features[:, COLUMN["stands_alone"]])
    scores -= _OFF_TOPIC_COST * (1 - features[:, COLUMN["near_topic"]] / 0.3).clip(0, 1)
    names_day = features[:, COLUMN["explicit"]] + features[:, COLUMN["weekday_or_relative"]]
    scores -= _UNDATED_COST * (1 - names_day)
    relatedness = (
        features[:, COLUMN["article_weight"]] * (1 + features[:, COLUMN["keyword_in_title"]]) / 2
    )
    scores -= _OFF_TOPIC_COST * (features[:, COLUMN["keywords"]] == 0) * (1 - relatedness)
    return scores


def choose_learned(
    described: DescribedDays, scorer: Scorer, per_day: int, floor: float
) -> Iterator[list[Candidate]]:
    """For each day in turn, its best sentences above the floor. Earlier days have first claim."""
    scores, vectors = sentence_scores(described, scorer), described.vectors
    said = np.zeros((0, vectors.shape[1]), np.float32)
    for rows in described.rows:
        echoes = (vectors[rows] @ said.T).max(axis=1, initial=0)
        echoes[scores[rows] < floor] = 1
        chosen: list[int] = []
        while len(chosen) < per_day and (echoes < _REPEATS).any():
            fresh = scores[rows] - _ECHO_COST * (echoes - _ECHO_FROM).clip(min=0)
            best = int(np.where(echoes < _REPEATS, fresh, -np.inf).argmax())
            echoes[best] = 1
            if described.candidates[rows.start + best].is_in_its_language():
                chosen.append(rows.start + best)
                echoes = np.maximum(echoes, vectors[rows] @ vectors[chosen[-1]])
        said = np.vstack([said, vectors[chosen]])
        yield [described.candidates[row] for row in chosen]
