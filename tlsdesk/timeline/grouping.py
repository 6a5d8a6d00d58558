"""Tell which sentences, in any languages, are about one happening."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from tlsdesk.engines.encoders.protocol import Vectors, unit_rows

SAME_EVENT = 0.2
"""The mean cosine, in a story's space, at which two groups of a day's sentences are joined."""


class Space:
    """The built-in encoder's vectors, with what most of a story's articles say played down."""

    def __init__(self, articles: Vectors) -> None:
        count, dimensions = articles.shape
        spread, axes = np.linalg.eigh(articles.T @ articles / max(1, count))
        # A few articles are no sample: what each says is its own event, and must be kept.
        floor = 1 / dimensions + 1 / max(1, count)
        self._whitening = (axes / np.sqrt(spread.clip(min=0) + floor)).astype(np.float32)

    def place(self, vectors: Vectors) -> Vectors:
        return unit_rows(vectors @ self._whitening)


def group(placed: Vectors) -> NDArray[np.intp]:
    """Each sentence's event, numbered from 0, by average link."""
    count = len(placed)
    if count < 2:
        return np.zeros(count, np.intp)
    distances = squareform((1 - placed @ placed.T).clip(min=0), checks=False)
    # `fcluster` would spend more time on checking the tree than it takes to make it.
    joins = linkage(distances, "average")
    near = joins[joins[:, 2] <= 1 - SAME_EVENT, :2].astype(int).tolist()
    tops = list(range(count + len(near)))
    for join, (one, other) in reversed(list(enumerate(near, count))):
        tops[one] = tops[other] = tops[join]
    return np.unique(tops[:count], return_inverse=True)[1]
