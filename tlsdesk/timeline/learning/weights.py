"""Fitted models as plain data: slopes and boosted trees, plus a term that a project learnt."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

import numpy as np

from tlsdesk.system.resources import RESOURCES
from tlsdesk.timeline.write.pool import Matrix

WEIGHTS = RESOURCES / "weights"
MODELS = ("days", "sentences")
_ROWS_AT_A_TIME = 2000


@dataclass(frozen=True)
class Scorer:
    features: Sequence[str] = ()
    trees: Sequence[Sequence[Sequence[float]]] = ()
    """Each is full, and listed level by level: its features, its thresholds, and its leaves."""
    linear: Mapping[str, float] = field(default_factory=dict)
    """By name. In the models of days and sentences, it is the project's lesson."""
    bias: float = 0.0
    slopes: Sequence[float] = ()
    """One for each of `features`."""

    def score(self, values: Matrix, names: Sequence[str]) -> Matrix:
        """`names` are the columns'. A linear weight for any other feature is ignored."""
        scores: Matrix = self.bias + values @ np.array(
            [self.linear.get(name, 0.0) for name in names]
        )
        own = np.array([names.index(name) for name in self.features], np.intp)
        if self.slopes:
            scores += values[:, own] @ self.slopes
        if not self.trees:
            return scores
        splits, thresholds, leaves = (np.array(part) for part in zip(*self.trees, strict=True))
        columns = own[splits.astype(int)]
        trees, inner = np.arange(len(leaves)), splits.shape[1]
        for first in range(0, len(values), _ROWS_AT_A_TIME):
            block = values[first : first + _ROWS_AT_A_TIME].astype(np.float32)
            rows = np.arange(len(block))[:, None] * block.shape[1]
            nodes = np.zeros((len(block), len(trees)), np.intp)
            for _ in range(inner.bit_length()):
                at = trees * inner + nodes
                nodes = 2 * nodes + 1 + (block.take(rows + columns.take(at)) > thresholds.take(at))
            scores[first : first + len(block)] += leaves[trees, nodes - inner].sum(axis=1)
        return scores

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":")) + "\n"


@cache
def shipped(name: str) -> Scorer:
    return Scorer(**json.loads((WEIGHTS / f"{name}.json").read_text(encoding="utf-8")))


def with_lesson(name: str, lesson: Mapping[str, Any]) -> Scorer:
    """The shipped model, with the parts that a project's lesson gives in their place."""
    return Scorer(**vars(shipped(name)) | lesson.get(name, {}))
