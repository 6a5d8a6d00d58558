"""PageRank, for the graphs of days, of sentences and of phrases."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def pagerank(
    weights: "NDArray[np.float64] | csr_array", damping: float = 0.85
) -> NDArray[np.float64]:
    """Much faster than building a graph for networkx. Row i holds the edges from i."""
    size, totals = weights.shape[0], weights.sum(axis=1)
    has_edges = totals > 0
    ranks = np.full(size, 1 / size)
    for _ in range(200):
        passed = np.divide(ranks, totals, out=np.zeros(size), where=has_edges) @ weights
        new = damping * (passed + ranks[~has_edges].sum() / size) + (1 - damping) / size
        if np.abs(new - ranks).sum() < 1e-8:
            break
        ranks = new
    return np.asarray(new)
