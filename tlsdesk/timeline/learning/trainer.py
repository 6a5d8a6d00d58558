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
_TREES = {"n_estimators": 200, "learning_rate": 0.025, "max_depth": 3, "min_samples_leaf": 30}
# There are few topics to learn from, so every model is held well back.
_DAY_FREEDOM, _SOUNDNESS_FREEDOM, _SENTENCE_RESTRAINT = 0.003, 0.05, 0.05
_TREES_SHARE = 0.7
# A sentence that overlaps more is the one that the ground truth was copied from.
_COPIED = 0.45
_LEAST_SPREAD = 1e-6
# How many examples' worth of evidence the shipped model is held to have.
_TRUST = 60.0


class Examples(NamedTuple):
    """Things that are ranked against each other: a timeline's days, or a day's sentences."""

    features: Matrix
    labels: Matrix
    """For a day, 1 if it belongs; for a sentence, how well it matches the ground truth."""
    folds: Any
    """Of each row. Nearby days share a fold, in every language."""
    weight: float = 1.0


def fit_days(groups: Sequence[Examples]) -> Scorer:
    """A blend: trees suit dense stories, and a logistic model suits sparse ones."""
    from sklearn.ensemble import GradientBoostingClassifier
    from sklearn.linear_model import LogisticRegression

    features, labels, weights = _stacked(groups)
    model = GradientBoostingClassifier(**_TREES, subsample=0.4, max_features=0.25, random_state=0)
    model.fit(features, labels, weights)
    rate = model.learning_rate * _TREES_SHARE
    trees = [_full_tree(tree.tree_, model.max_depth, rate) for [tree] in model.estimators_]
    slopes, _ = _slopes(LogisticRegression(C=_DAY_FREEDOM), features, labels, weights)
    slopes *= 1 - _TREES_SHARE
    bias = -round(float(np.average(features, 0, weights) @ slopes), 5)
    return Scorer(DAY_FEATURES, trees, bias=bias, slopes=slopes.round(5).tolist())


def fit_sentences(groups: Sequence[Examples]) -> Scorer:
    """Only how a sentence differs from the others of its day is learnt from."""
    from sklearn.linear_model import Ridge

    groups = [group._replace(labels=group.labels.clip(max=_COPIED)) for group in groups]
    features, labels, weights = _stacked(
        [
            g._replace(
                features=g.features - g.features.mean(axis=0), labels=g.labels - g.labels.mean()
            )
            for g in groups
        ]
    )
    slopes, _ = _slopes(Ridge(_SENTENCE_RESTRAINT * weights.sum()), features, labels, weights)
    return Scorer(SENTENCE_FEATURES, slopes=slopes.round(6).tolist())


def fit_soundness(groups: Sequence[Examples]) -> Scorer:
    from sklearn.linear_model import LogisticRegression

    features, labels, weights = _stacked(groups)
    features = features[:, [SENTENCE_FEATURES.index(name) for name in SOUNDNESS_FEATURES]]
    slopes, bias = _slopes(LogisticRegression(C=_SOUNDNESS_FREEDOM), features, labels, weights)
    return Scorer(SOUNDNESS_FEATURES, bias=round(bias, 5), slopes=slopes.round(5).tolist())


def _stacked(groups: Sequence[Examples]) -> tuple[Matrix, Matrix, Matrix]:
    return (
        np.vstack([group.features for group in groups]),
        np.concatenate([group.labels for group in groups]),
        np.concatenate([np.full(len(group.labels), group.weight) for group in groups]),
    )


def _slopes(model: Any, features: Matrix, labels: Matrix, weights: Matrix) -> tuple[Matrix, float]:
    """And the bias. It is fitted on standard scores, and given in the features' own units."""
    centre, scale = features.mean(axis=0), _scale(features)
    model.fit((features - centre) / scale, labels, weights)
    slopes = model.coef_.ravel() / scale
    return slopes, float(np.ravel(model.intercept_)[0] - slopes @ centre)


def _scale(features: Matrix) -> Matrix:
    """What is constant varies only by rounding, and scaling that up would give it a huge weight."""
    return np.where((spread := features.std(axis=0)) > _LEAST_SPREAD, spread, np.inf)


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
    scale = _scale(features)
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
