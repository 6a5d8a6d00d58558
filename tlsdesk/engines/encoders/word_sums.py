"""A sentence's vector as the sum of its words' vectors."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np

from tlsdesk.engines.encoders.protocol import Vectors, unit_rows


def sum_words(
    sentences: Iterable[Sequence[str]], vectors_of: Callable[[list[str]], Vectors]
) -> Vectors:
    """`vectors_of` is called once, with each different word."""
    from tlsdesk.text.term_counts import count_matrix

    columns: dict[str, int] = defaultdict(count().__next__)
    rows = [list(map(columns.__getitem__, words)) for words in sentences]
    counts = count_matrix(rows, len(columns), np.float32)
    return unit_rows(counts @ vectors_of(list(columns)))
