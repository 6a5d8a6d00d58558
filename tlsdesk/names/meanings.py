"""What a capitalised word is likely to be, from its spelling alone.

A linear model, which `packaging/fit_meanings.py` fits on word lists.
"""

from collections.abc import Container, Iterator
from functools import cache, lru_cache
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.system.resources import RESOURCES
from tlsdesk.text.folding import fold

TABLE = RESOURCES / "names" / "meanings.npz"
STEP = 1 / 16
"""The table holds whole numbers of these."""
LATER, LAST, WHOLE = "##", "$", "!"
_LONGEST_PIECE = 20
_LONGEST_ACRONYM = 5


class Meaning(NamedTuple):
    """Shares, which sum to 1."""

    word: float
    """An everyday word, a people, or the name of a thing."""
    person: float
    place: float
    organisation: float


@lru_cache(2**16)
def meaning(word: str) -> Meaning:
    """Only an acronym keeps its case."""
    rows, weights = _table()
    word = word if word.isupper() and len(word) <= _LONGEST_ACRONYM else word.capitalize()
    found = [row for row in map(rows.get, features(word, rows)) if row is not None]
    odds = [exp(total * STEP) for total in weights.take(found, 0).sum(0).tolist()]
    total = sum(odds)
    return Meaning(*[each / total for each in odds])


def features(word: str, pieces: Container[str]) -> list[str]:
    """Itself, its pieces as multilingual BERT cuts it, its edges, and how common it is."""
    word = word[: 2 * _LONGEST_PIECE]
    *first, last = [*_pieces(word, pieces)] or [""]
    folded = fold(word).casefold()
    rarity = builtin_encoder().rarity(folded)
    return [
        *first,
        last + LAST,
        word + WHOLE,
        *[f"<{folded[:size]}" for size in (2, 3, 4) if size < len(folded)],
        *[f"{folded[-size:]}>" for size in (1, 2, 3, 4, 5) if size < len(folded)],
        f"={min(len(first), 3)} {rarity:.1f} {word.lower() in pieces}",
        f"={min(len(word), 16)}",
    ]


def _pieces(word: str, pieces: Container[str]) -> Iterator[str]:
    start, mark = 0, ""
    while start < len(word):
        end = min(len(word), start + _LONGEST_PIECE)
        while end > start + 1 and mark + word[start:end] not in pieces:
            end -= 1
        yield mark + word[start:end]
        start, mark = end, LATER


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(TABLE) as table:
        names = table["features"].tobytes().decode().split("\n")
        return dict(zip(names, range(len(names)), strict=True)), table["weights"]
