"""Count the independent sources behind sentences."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tlsdesk.domain.corpus.evidence import ArticleFacts
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.write.pool import Matrix

Rows = NDArray[np.intp]


class Witnesses:
    """The article and the outlet behind each of some sentences."""

    def __init__(self, articles: Sequence[ArticleFacts]) -> None:
        distinct = {article.id: article for article in articles}
        numbers = {article_id: number for number, article_id in enumerate(distinct)}
        outlets: dict[object, int] = {}
        self.rows = np.array([numbers[article.id] for article in articles], np.intp)
        self._outlets = np.array(
            [
                outlets.setdefault(a.outlet.casefold() or a.id, len(outlets))
                for a in distinct.values()
            ],
            np.intp,
        )

    def tally(self, events: Rows, votes: Matrix, count: int) -> Matrix:
        """An article has one vote for an event, and an outlet's n articles have √n between them."""
        events, articles, votes = pooled(events, self.rows, votes, np.maximum)
        events, _, votes = pooled(events, self._outlets[articles], votes, np.add)
        return np.bincount(events, np.minimum(votes, np.sqrt(votes)), count).astype(float)


def pooled(events: Rows, voters: Rows, votes: Matrix, join: np.ufunc) -> tuple[Rows, Rows, Matrix]:
    """The same, with one row for each pair of an event and a voter."""
    width = voters.max(initial=0) + 1
    pairs, rows = np.unique(events * width + voters, return_inverse=True)
    joined = np.zeros(len(pairs))
    join.at(joined, rows, votes)
    return pairs // width, pairs % width, joined


def summed(events: Rows, votes: Matrix, vectors: Vectors, count: int) -> Vectors:
    """For each event, its sentences' vectors, each as much as its vote."""
    cells = events, np.arange(len(events))
    return np.asarray(csr_array((votes.astype(np.float32), cells), (count, len(events))) @ vectors)
