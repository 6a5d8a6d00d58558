"""A sentence's vector as the sum of its words' vectors."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from tlsdesk.engines.encoders.protocol import Vectors, unit_rows


def sum_words(
    sentences: Iterable[Sequence[str]], vectors_of: Callable[[list[str]], Vectors]
) -> Vectors:
    """`vectors_of` is called once, with each different word."""
    columns: dict[str, int] = defaultdict(count().__next__)
    indices: list[int] = []
    pointers = [0]
    for words in sentences:
        indices += map(columns.__getitem__, words)
        pointers.append(len(indices))
    shape = (len(pointers) - 1, len(columns))
    counts = csr_array((np.ones(len(indices), np.float32), indices, pointers), shape=shape)
    return unit_rows(counts @ vectors_of(list(columns)))
