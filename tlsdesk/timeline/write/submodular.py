"""Lin and Bilmes (2011): saturated coverage, plus a reward for drawing on different clusters."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from tlsdesk.timeline.write.pool import Matrix, Pool, greedily

SATURATION, DIVERSITY, CLUSTER_SHARE = 5.0, 6.0, 0.2


def clusters_of(similarity: Matrix) -> NDArray[np.int32]:
    size = len(similarity)
    if size == 1:
        return np.ones(1, np.int32)
    tree = linkage((1 - similarity[np.triu_indices(size, 1)]).clip(min=0), "average")
    return fcluster(tree, max(1, round(CLUSTER_SHARE * size)), "maxclust")


def submodular(pool: Pool) -> Iterator[int]:
    weights = pool.similarity.clip(min=0)
    ceilings = SATURATION / len(pool) * weights.sum(axis=0)
    rewards, clusters = weights.mean(axis=0), clusters_of(weights)

    def gains(chosen: list[int]) -> Matrix:
        coverage = np.minimum(weights[chosen].sum(axis=0) + weights, ceilings).sum(axis=1)
        drawn = np.bincount(clusters[chosen], rewards[chosen], clusters.max() + 1)[clusters]
        return np.asarray(coverage + DIVERSITY * (np.sqrt(drawn + rewards) - np.sqrt(drawn)))

    return greedily(len(pool), gains)
