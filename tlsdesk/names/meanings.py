"""What the built-in encoder takes a word for: an everyday word, a person, or a place."""

from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import plain, rarity_of, shared_list

_TOWNS = 5000
_EVERY_NTH_ENTRY = 20
_RARE = 0.88
_SHRINKAGE = 0.01


class Meaning(NamedTuple):
    """Rough shares, which sum to about 1."""

    word: float
    person: float
    place: float


@lru_cache(2**16)
def meaning(folded: str) -> Meaning | None:
    """None for a word that the encoder lacks."""
    if rarity_of(folded) == 1:
        return None
    return Meaning(*(_features([folded.casefold()])[0] @ _directions()).tolist())


def _features(entries: list[str]) -> Vectors:
    vectors = builtin_encoder().entry_vectors(entries)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
    return np.hstack((vectors / lengths, np.ones_like(lengths)))


@cache
def _directions() -> Vectors:
    """By least squares, from the table's commoner entries, the lists' names and large towns."""
    some = islice(builtin_encoder().entries, 0, None, _EVERY_NTH_ENTRY)
    persons = map(plain, sorted(shared_list("given") | shared_list("surnames")))
    towns = (gazetteer().place(row).name for row in range(_TOWNS))
    places = map(plain, (*towns, *sorted(shared_list("regions"))))
    examples = [
        _features([entry for entry in some if rarity_of(entry) < _RARE]),
        _features([name for name in persons if 0.75 < rarity_of(name) < 1]),
        _features([name for name in map(str.casefold, places) if 0.75 < rarity_of(name) < 1]),
    ]
    moments = sum(rows.T @ rows / len(rows) for rows in examples)
    means = np.column_stack([rows.mean(axis=0) for rows in examples])
    return np.asarray(np.linalg.solve(moments + _SHRINKAGE * np.eye(len(means)), means), np.float32)
