"""Tell which sentences, in any languages, are about one happening."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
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
    if len(placed) < 2:
        return np.zeros(len(placed), np.intp)
    distances = squareform((1 - placed @ placed.T).clip(min=0), checks=False)
    return fcluster(linkage(distances, "average"), 1 - SAME_EVENT, "distance").astype(np.intp) - 1
