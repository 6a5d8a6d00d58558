"""One spelling for matching: no case, accents, vowel marks, fancy punctuation or local digits."""

import hashlib
import sys
import unicodedata
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

CodePoints = NDArray[np.uint32]

_DROPPED = 0xFFFFFFFF
_SHORT = 80
# Alphabets and punctuation. Kana and Hangul decompose too, but their marks change the word.
_FOLDED_RANGES = (range(0x1100), range(0x1E00, 0x2220), range(0xFEFF, 0xFF5F), [0x3000])
# Accents, Hebrew and Arabic points, the Arabic stretch and the nukta; never Indic vowel signs.
_OPTIONAL_MARKS = frozenset(
    map(
        chr,
        chain(
            range(0x300, 0x370),
            range(0x591, 0x5BE),
            range(0x64B, 0x660),
            [0x5BF, 0x5C1, 0x5C2, 0x5C7, 0x640, 0x670, 0x93C],
        ),
    )
)
_ALIKE = {
    **dict.fromkeys("‘’‚‛ʼ`´′׳", "'"),
    **dict.fromkeys("“”„«»״", '"'),
    **dict.fromkeys("‐‑‒–—―−־", "-"),
    **dict(zip("\t\rςıةى،ँ", "  σiهي,ं", strict=True)),
}


def _fold_character(character: str) -> int:
    category = unicodedata.category(character)
    if character in _ALIKE:
        return ord(_ALIKE[character])
    if character in _OPTIONAL_MARKS or category == "Cf":
        return _DROPPED
    if category == "Nd":
        return ord("0") + unicodedata.digit(character)
    parts = unicodedata.normalize("NFKD", character).lower()
    base = [part for part in parts if part not in _OPTIONAL_MARKS]
    return ord(_ALIKE.get(base[0], base[0]) if len(base) == 1 else character)


@cache
def _table() -> CodePoints:
    table = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    for point in chain(*_FOLDED_RANGES):
        table[point] = _fold_character(chr(point))
    return table


def to_code_points(text: str) -> CodePoints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def from_code_points(points: CodePoints) -> str:
    return points.tobytes().decode("utf-32-le", "surrogatepass")


class Folded:
    """A folded text that can say where each of its spans stands in the original."""

    __slots__ = ("_origins", "points", "text")

    def __init__(self, original: str) -> None:
        points = _table().take(to_code_points(original))
        kept = points != _DROPPED
        self._origins = None if kept.all() else np.append(np.flatnonzero(kept), len(points))
        self.points: CodePoints = points if self._origins is None else points[kept]
        self.text = from_code_points(self.points)

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        if self._origins is None:
            return start, end
        return int(self._origins[start]), int(self._origins[end])


_ASCII = bytes(map(_fold_character, map(chr, range(128)))).ljust(256)
_ASCII_SPACES = bytes(point for point in range(128) if chr(point).isspace())


class _Characters(dict[int, str]):
    def __missing__(self, point: int) -> str:
        self[point] = Folded(chr(point)).text
        return self[point]


_CHARACTERS = _Characters()


def fold(text: str) -> str:
    """Most texts are single words, on which an array would be wasted."""
    if text.isascii():
        return text.encode().translate(_ASCII).decode()
    return text.translate(_CHARACTERS) if len(text) < _SHORT else Folded(text).text


def without_spaces(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _ASCII_SPACES).decode()
    return "".join(text.replace(" ", "").split())


def fingerprint(text: str) -> int:
    """A hash that is the same in every process and fits an SQLite integer."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
