"""PacSum (Zheng and Lapata, 2019): a sentence gains from later echoes, and loses by echoing."""

from collections.abc import Iterator

import numpy as np

from tlsdesk.timeline.write.pool import Matrix, Pool, best_first

BETA, LOOKING_BACK, LOOKING_AHEAD = 0.6, -2.0, 1.0


def centrality(similarity: Matrix) -> Matrix:
    pairs = similarity[np.triu_indices(len(similarity), 1)]
    floor = pairs.min() + BETA * np.ptp(pairs) if len(pairs) else 0
    edges = (similarity - floor).clip(min=0)
    back, ahead = np.tril(edges, -1).sum(axis=1), np.triu(edges, 1).sum(axis=1)
    return np.asarray(LOOKING_BACK * back + LOOKING_AHEAD * ahead)


def pacsum(pool: Pool) -> Iterator[int]:
    return best_first(centrality(pool.similarity))
