"""PageRank, for the graphs of sentences and of phrases."""

import numpy as np
from numpy.typing import NDArray

_DAMPING = 0.85


def pagerank(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """On a dense graph, where this is much faster than networkx. Row i holds the edges from i."""
    size, totals = len(weights), weights.sum(axis=1)
    has_edges = totals > 0
    ranks = np.full(size, 1 / size)
    for _ in range(200):
        passed = np.divide(ranks, totals, out=np.zeros(size), where=has_edges) @ weights
        new = _DAMPING * (passed + ranks[~has_edges].sum() / size) + (1 - _DAMPING) / size
        if np.abs(new - ranks).sum() < 1e-8:
            break
        ranks = new
    return np.asarray(new)
