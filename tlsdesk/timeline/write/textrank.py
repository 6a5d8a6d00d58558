"""TextRank (Mihalcea and Tarau, 2004), by word overlap and by BM25 (Barrios et al., 2016)."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import diags_array

from tlsdesk.text.pagerank import pagerank
from tlsdesk.timeline.write.pool import (
    Matrix,
    Pool,
    best_first,
    document_frequencies,
    gram,
    without_loops,
)

K1, B, EPSILON = 1.2, 0.75, 0.3


def overlap_weights(pool: Pool) -> Matrix:
    logs = np.log(np.maximum(pool.counts.sum(axis=1), 1))
    lengths = logs[:, None] + logs
    lengths[lengths == 0] = 1  # Two one-word sentences.
    return without_loops(gram(pool.counts.sign()) / lengths)


def bm25_weights(pool: Pool) -> Matrix:
    """From each sentence, taken as a query, to each other one."""
    counts = pool.counts
    holding = document_frequencies(counts)
    idf = np.log(len(pool) - holding + 0.5) - np.log(holding + 0.5)
    idf[holding > len(pool) / 2] = EPSILON * max(idf.mean(), 0)
    lengths = counts.sum(axis=1)
    norms = K1 * (1 - B + B * lengths / (lengths.mean() or 1))
    saturated = counts.copy()
    saturated.data = (
        counts.data * (K1 + 1) / (counts.data + np.repeat(norms, np.diff(counts.indptr)))
    )
    return without_loops((counts @ diags_array(idf) @ saturated.T).toarray())


def textrank(pool: Pool) -> Iterator[int]:
    return best_first(pagerank(overlap_weights(pool)))


def textrank_bm25(pool: Pool) -> Iterator[int]:
    return best_first(pagerank(bm25_weights(pool)))
