"""The sentences that a summarizer chooses from, and the views of them that methods share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.text.term_counts import count_matrix
from tlsdesk.text.words import stems

Matrix = NDArray[np.float64]
Embed = Callable[[Sequence[tuple[str, str]]], Vectors]


@dataclass(frozen=True)
class Pool:
    """No two sentences are the same, and they stand in reading order."""

    sentences: Sequence[tuple[str, str]]
    """Each one's text and language."""
    articles: Sequence[int]
    embed: Embed | None = None
    """With none, the vectors are TF-IDF."""

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def stems(self) -> list[list[str]]:
        return [stems(text, lang) for text, lang in self.sentences]

    @cached_property
    def counts(self) -> csr_array:
        return count_terms(self.stems)

    @cached_property
    def similarity(self) -> Matrix:
        """The cosine between each two sentences."""
        if self.embed:
            vectors = self.embed(self.sentences).astype(np.float64)
            return vectors @ vectors.T
        return gram(tf_idf(self.counts))

    @cached_property
    def positions(self) -> list[int]:
        """Each sentence's place among those of its own article."""
        seen: dict[int, Iterator[int]] = defaultdict(count)
        return [next(seen[article]) for article in self.articles]


Summarizer = Callable[[Pool], Iterator[int]]
"""Yields the sentences' numbers, the first choice first, until none is left."""


def count_terms(documents: Iterable[Iterable[object]]) -> csr_array:
    columns: dict[object, int] = defaultdict(count().__next__)
    rows = [list(map(columns.__getitem__, terms)) for terms in documents]
    counts = count_matrix(rows, max(1, len(columns)))
    counts.sum_duplicates()
    return counts


def document_frequencies(counts: csr_array) -> Matrix:
    return np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.float64)


def tf_idf(counts: csr_array) -> csr_array:
    """Rows of unit length. The IDF is smoothed, so that a word in every sentence still counts."""
    idf = 1 + np.log((1 + counts.shape[0]) / (1 + document_frequencies(counts)))
    weighted = counts @ diags_array(idf)
    lengths = np.sqrt((weighted * weighted).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, 1e-12)) @ weighted)


def gram(rows: csr_array) -> Matrix:
    return np.asarray((rows @ rows.T).toarray(), dtype=np.float64)


def best_first(scores: Matrix) -> Iterator[int]:
    """Equal scores keep the reading order, whatever rounding did to them."""
    scale = np.abs(scores).max() or 1.0
    return map(int, np.argsort(-np.round(scores / scale, 9), kind="stable"))


def greedily(size: int, gains: Callable[[list[int]], Matrix]) -> Iterator[int]:
    """`gains` says what each sentence would add to those chosen so far."""
    chosen: list[int] = []
    while len(chosen) < size:
        scores = np.round(gains(chosen), 9)
        scores[chosen] = -np.inf
        chosen.append(int(scores.argmax()))
        yield chosen[-1]


def without_loops(weights: Matrix) -> Matrix:
    return weights - np.diag(np.diag(weights))
