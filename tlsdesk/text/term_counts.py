"""Sparse matrices of how often each text holds each term."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import DTypeLike
from scipy.sparse import csr_array


def count_matrix(
    rows: Sequence[Sequence[int]], width: int, dtype: DTypeLike = np.float64
) -> csr_array:
    """Each row lists its terms' columns. A repeat is stored again, and adds up in any product."""
    indices = np.fromiter(chain.from_iterable(rows), np.int64)
    pointers = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(indices), dtype), indices, pointers), shape=(len(rows), width))
