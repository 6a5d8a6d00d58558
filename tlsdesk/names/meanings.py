"""What a capitalised word is likely to be, from its spelling alone.

A linear model, which `packaging/fit_meanings.py` fits on word lists.
"""

from collections.abc import Container
from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.system.resources import RESOURCES, loaded_once
from tlsdesk.text.folding import fold

TABLE = RESOURCES / "names" / "meanings.npz"
STEP = 1 / 16
"""The table holds whole numbers of these."""
LATER, LAST, WHOLE = "##", "$", "!"
_LONGEST_PIECE = 20
_LONGEST_ACRONYM = 5
# A feature's four weights are packed into one number, so that one sum adds them all.
_LANES, _LANE, _MIDDLE = (0, 16, 32, 48), 0xFFFF, 0x8000
_MIDDLES = sum(_MIDDLE << at for at in _LANES)


class Meaning(NamedTuple):
    """Shares, which sum to 1."""

    word: float
    """An everyday word, a people, or the name of a thing."""
    person: float
    place: float
    organisation: float


@lru_cache(2**15)
def meaning(word: str) -> Meaning:
    """Only an acronym keeps its case."""
    table = _table()
    word = word if word.isupper() and len(word) <= _LONGEST_ACRONYM else word.capitalize()
    packed = sum(filter(None, map(table.get, features(word, table))), _MIDDLES)
    odds = [exp(((packed >> at & _LANE) - _MIDDLE) * STEP) for at in _LANES]
    total = sum(odds)
    return Meaning(odds[0] / total, odds[1] / total, odds[2] / total, odds[3] / total)


def features(word: str, pieces: Container[str]) -> list[str]:
    """Itself, its pieces as multilingual BERT cuts it, its edges, and how common it is."""
    word = word[: 2 * _LONGEST_PIECE]
    found = _pieces(word, pieces)
    later = min(len(found) - 1, 3)
    found[-1] += LAST
    found.append(word + WHOLE)
    folded = fold(word).casefold()
    for size in range(1, min(len(folded), 6)):
        found.append(f"{folded[-size:]}>")
        if 2 <= size <= 4:
            found.append(f"<{folded[:size]}")
    rarity = builtin_encoder().rarity(folded)
    return [*found, f"={later} {rarity:.1f} {word.lower() in pieces}", f"={min(len(word), 16)}"]


def _pieces(word: str, pieces: Container[str]) -> list[str]:
    found, shortest = [], 1
    while True:
        piece = word[: _LONGEST_PIECE + shortest - 1]
        while piece not in pieces and len(piece) > shortest:
            piece = piece[:-1]
        found.append(piece)
        if piece == word:
            return found
        word, shortest = LATER + word[len(piece) :], len(LATER) + 1


@loaded_once
def _table() -> dict[str, int]:
    with np.load(TABLE) as table:
        names = table["features"].tobytes().decode().split("\n")
        packed = (table["weights"].astype(np.int64) << _LANES).sum(axis=1).tolist()
        return {name: packed[row] for row, name in enumerate(names)}  # `dict` would hold a window.
