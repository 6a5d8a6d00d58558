"""The LSA summariser (Steinberger, 2013)."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array, diags_array

from tlsdesk.text.words import content_words
from tlsdesk.timeline.write.pool import Matrix, Pool, count_terms, gram, greedily

DIMENSION_SHARE = 0.08
_MANY = 300
"""Sentences, from which single precision is worth its speed."""


def term_matrix(pool: Pool) -> csr_array:
    """A row a sentence: whether it has each word or word pair, times the term's entropy."""
    unstemmed = (content_words(text, lang) for text, lang in pool.sentences)
    counts = count_terms([*words, *pairwise(words)] for words in unstemmed)
    shares = counts.data / counts.sum(axis=0)[counts.indices]
    entropy = np.bincount(counts.indices, -shares * np.log(shares), counts.shape[1])
    return csr_array(counts.sign() @ diags_array(entropy / np.log(max(len(pool), 2))))


def lsa(pool: Pool) -> Iterator[int]:
    size = len(pool)
    kept = max(1, round(DIMENSION_SHARE * size))
    # With A = U S Vᵀ, the eigenvectors of AᵀA are V, at far less cost than the whole SVD.
    products: NDArray[Any] = gram(term_matrix(pool)).astype(
        np.float32 if size > _MANY else np.float64
    )
    squares, vectors = eigh(products, subset_by_index=(size - kept, size - 1))
    topics = vectors * np.sqrt(squares.clip(min=0), dtype=np.float64)

    def lengths(chosen: list[int]) -> Matrix:
        if chosen and (square := topics[chosen[-1]] @ topics[chosen[-1]]) > 1e-12:
            best = topics[chosen[-1]].copy()
            np.subtract(topics, np.outer(topics @ best, best) / square, out=topics)
        return np.asarray((topics * topics).sum(axis=1))

    return greedily(size, lengths)
