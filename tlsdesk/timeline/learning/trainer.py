"""Fit the default method: from scratch for a release, or as a small correction for one project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from tlsdesk.domain.timeline.comparisons import Gain
from tlsdesk.timeline.learning.day_features import DAY_FEATURES
from tlsdesk.timeline.learning.sentence_features import SENTENCE_FEATURES
from tlsdesk.timeline.learning.soundness import SOUNDNESS_FEATURES
from tlsdesk.timeline.learning.weights import Scorer
from tlsdesk.timeline.write.pool import Matrix

FEATURES = {"days": DAY_FEATURES, "sentences": SENTENCE_FEATURES}
FOLDS = 4
_TREES = {
    "days": {"n_estimators": 400, "learning_rate": 0.012, "max_depth": 3, "min_samples_leaf": 30},
    "sentences": {
        "n_estimators": 160,
        "learning_rate": 0.05,
        "max_depth": 4,
        "min_samples_leaf": 40,
    },
}
# How many examples' worth of evidence the shipped model is held to have.
_LEAST_SPREAD = 1e-6
_TRUST = 60.0


class Examples(NamedTuple):
    """Things that are ranked against each other: a timeline's days, or a day's sentences."""

    features: Matrix
    labels: Matrix
    """For a day, 1 if it belongs; for a sentence, how well it matches the ground truth."""
    folds: Any
    """Of each row. Nearby days share a fold, in every language."""
    weight: float = 1.0


def fit_trees(name: str, groups: Sequence[Examples]) -> Scorer:
    from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

    kind = GradientBoostingClassifier if name == "days" else GradientBoostingRegressor
    model = kind(**_TREES[name], subsample=0.4, max_features=0.25, random_state=0)
    labels = [g.labels if name == "days" else g.labels - g.labels.mean() for g in groups]
    weights = [np.full(len(g.labels), g.weight) for g in groups]
    model.fit(
        np.vstack([g.features for g in groups]), np.concatenate(labels), np.concatenate(weights)
    )
    trees = [
        _full_tree(tree.tree_, model.max_depth, model.learning_rate) for [tree] in model.estimators_
    ]
    return Scorer(FEATURES[name], trees)


def fit_soundness(groups: Sequence[Examples]) -> Scorer:
    from sklearn.linear_model import LogisticRegression

    columns = [SENTENCE_FEATURES.index(name) for name in SOUNDNESS_FEATURES]
    features = np.vstack([group.features for group in groups])[:, columns]
    centre, scale = features.mean(axis=0), features.std(axis=0) + 1e-9
    labels = np.concatenate([group.labels for group in groups])
    model = LogisticRegression(C=0.05).fit((features - centre) / scale, labels)
    weights = (model.coef_[0] / scale).round(5)
    linear = dict(zip(SOUNDNESS_FEATURES, weights.tolist(), strict=True))
    return Scorer(linear=linear, bias=round(float(model.intercept_[0] - weights @ centre), 5))


def _full_tree(tree: Any, depth: int, rate: float) -> list[list[float]]:
    """A leaf above the last level becomes a split with the same leaf on both sides."""
    splits, thresholds, level = [], [], [0]
    for _ in range(depth):
        splits += [max(int(tree.feature[node]), 0) for node in level]
        thresholds += [round(float(tree.threshold[node]), 5) for node in level]
        sides = (tree.children_left, tree.children_right)
        level = [side[node] if side[node] >= 0 else node for node in level for side in sides]
    return [list(splits), thresholds, [round(rate * float(tree.value[n, 0, 0]), 6) for n in level]]


def adapt(name: str, base: Scorer, groups: Sequence[Examples]) -> tuple[Scorer, Gain]:
    """The correction, and its gain on examples that it was not fitted on."""
    names = FEATURES[name]
    scores = [base.score(group.features, names) for group in groups]
    folds = np.concatenate([group.folds for group in groups])
    features = np.vstack([g.features - g.features.mean(axis=0) for g in groups])
    # What is constant varies only by rounding, and scaling that up would give it a huge weight.
    scale = np.where((spread := features.std(axis=0)) > _LEAST_SPREAD, spread, np.inf)
    # A day's place in one ground truth's period says nothing of a draft of another period.
    scale[[name == "time_in_story" for name in names]] = np.inf
    features /= scale
    offsets = np.concatenate(
        [_levelled(name, s, g.labels) for s, g in zip(scores, groups, strict=True)]
    )
    labels = np.concatenate([group.labels for group in groups])

    def correction(rows: Any) -> Matrix:
        return _fit_linear(name, features[rows], labels[rows], offsets[rows])

    held_out = offsets.copy()
    for fold in np.unique(folds):
        held_out[folds == fold] += features[folds == fold] @ correction(folds != fold)
    ends = np.cumsum([len(group.labels) for group in groups])[:-1]

    def quality(scores: Matrix) -> float:
        parts = zip(np.split(scores, ends), groups, strict=True)
        return float(np.mean([_quality(name, part, group.labels) for part, group in parts]))

    linear = dict(zip(names, (correction(slice(None)) / scale).round(6).tolist(), strict=True))
    return replace(base, linear=linear), Gain(
        name, len(labels), quality(offsets), quality(held_out)
    )


def _levelled(name: str, scores: Matrix, labels: Matrix) -> Matrix:
    """Only the order within a group matters, so its scores are moved to its labels' own level."""
    if name == "sentences":
        return np.asarray(scores - scores.mean() + labels.mean())
    return np.asarray(scores - np.quantile(scores, 1 - labels.mean()))


def _fit_linear(name: str, features: Matrix, labels: Matrix, offsets: Matrix) -> Matrix:
    if name == "sentences":
        prior = 10 * _TRUST * np.eye(features.shape[1])
        return np.asarray(
            np.linalg.solve(features.T @ features + prior, features.T @ (labels - offsets))
        )

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        logits = offsets + features @ weights
        value = (np.logaddexp(0, logits) - labels * logits).sum() + _TRUST / 2 * weights @ weights
        return float(value), features.T @ (expit(logits) - labels) + _TRUST * weights

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def _quality(name: str, scores: Matrix, labels: Matrix) -> float:
    """The share of true days among as many top days, or how well the top sentence matches."""
    taken = max(1, int(labels.sum())) if name == "days" else 1
    return float(labels[np.argsort(-scores, kind="stable")[:taken]].mean())
