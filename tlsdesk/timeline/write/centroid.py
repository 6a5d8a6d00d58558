"""Centroid methods: Radev et al. (2004), and Centroid-Rank and Centroid-Opt (Ghalandari, 2017)."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tlsdesk.timeline.write.pool import Matrix, Pool, gram, greedily

REPEATS = 0.9


def radev_scores(pool: Pool) -> Matrix:
    """Centroid value, position, and overlap with the article's first sentence, weighed equally."""
    values = pool.similarity.mean(axis=1)
    lengths, positions = Counter(pool.articles), np.array(pool.positions)
    earliness = 1 - positions / np.array([lengths[article] for article in pool.articles])
    firsts = {pool.articles[n]: n for n in range(len(pool)) if positions[n] == 0}
    like_first = pool.similarity[np.arange(len(pool)), [firsts[a] for a in pool.articles]]
    return np.asarray(values / (values.max() or 1) + earliness + like_first)


def radev(pool: Pool) -> Iterator[int]:
    """A sentence that shares all its words with a chosen one loses as much as the best has."""
    scores, shared = radev_scores(pool), gram(pool.counts.sign())
    overlap = 2 * shared / np.maximum(np.diag(shared)[:, None] + np.diag(shared), 1)
    return greedily(
        len(pool), lambda chosen: scores - scores.max() * overlap[chosen].max(axis=0, initial=0)
    )


def centroid_rank(pool: Pool) -> Iterator[int]:
    """Nearest the centroid first, with near copies of chosen sentences last."""
    scores = pool.similarity.mean(axis=1)
    return greedily(
        len(pool), lambda chosen: scores - 2 * (pool.similarity[chosen] > REPEATS).any(axis=0)
    )


def centroid_opt(pool: Pool) -> Iterator[int]:
    """Add the sentence that brings the summary's own vector nearest the centroid."""
    similarity = pool.similarity
    towards_centroid = similarity.mean(axis=1)

    def cosines(chosen: list[int]) -> Matrix:
        towards_summary = similarity[chosen].sum(axis=0)
        squares = towards_summary[chosen].sum() + 2 * towards_summary + np.diag(similarity)
        reach = towards_centroid[chosen].sum() + towards_centroid
        return np.asarray(reach / np.sqrt(np.maximum(squares, 1e-12)))

    return greedily(len(pool), cosines)
