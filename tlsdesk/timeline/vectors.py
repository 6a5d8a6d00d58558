"""Sentences as TF-IDF vectors."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array


def tf_idf(documents: Sequence[Sequence[str]]) -> csr_array:
    """A row of unit length for each document's terms, or of zeros if it has none."""
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(t, len(columns)) for t in dict.fromkeys(d)] for d in documents]
    indices = np.fromiter((column for row in rows for column in row), dtype=np.int32)
    pointers = np.cumsum([0, *map(len, rows)])
    idf = np.log(1 + len(rows) / np.bincount(indices))
    matrix = csr_array((idf[indices], indices, pointers), shape=(len(rows), max(1, len(columns))))
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, 1e-12)) @ matrix)
