"""The built-in encoder: a table of words and stems, distilled from distiluse.

`packaging/distil_encoder.py` makes the table. Each row is product-quantised to a few bytes.
"""

import hashlib
import re
import zlib
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
import regex

from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.engines.encoders.word_sums import sum_words
from tlsdesk.system.resources import RESOURCES, loaded_once
from tlsdesk.text.folding import fold

TABLE = RESOURCES / "encoder" / "builtin.npz"
NAME = "builtin"
MAIN_LANGUAGES = (
    "en",
    "es",
    "fr",
    "it",
    "de",
    "pt",
    "ar",
    "zh",
    "ru",
    "cs",
    "el",
    "he",
    "hi",
    "ro",
)
"""Those of which it knows the most words."""

_WORD = regex.compile(r"[^\W_]+")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff]")
_PREFIXING = re.compile("[\u0590-\u06ff]")
_LONGEST_PIECE = 24
SHORTEST_STEM = 4
_UNKNOWN_WEIGHT = 0.6
_HASH_BYTES = 64


def pieces(word: str, known: Container[str]) -> Iterator[str]:
    """The table's entries that stand for a folded word: itself, its stem, or a compound's parts."""
    if word in known:
        yield word
    elif _UNSPACED.search(word):
        start = 0
        while start < len(word):
            piece = _longest(word[start : start + 6], known, 1)
            start += len(piece) or 1
            if piece:
                yield piece
    else:
        # Arabic and Hebrew join "and", "the" and prepositions to the front of a word.
        skips = range(4 if _PREFIXING.match(word) else 1)
        stem, skip = max(
            ((_longest(word[n:], known, 3), n) for n in skips), key=lambda s: len(s[0])
        )
        if len(stem) >= max(SHORTEST_STEM - bool(skip), (len(word) - skip) * 0.4):
            yield stem
            if second := _longest(word[skip + len(stem) :], known, SHORTEST_STEM + 1):
                yield second


def _longest(text: str, known: Container[str], shortest: int) -> str:
    ends = range(min(len(text), _LONGEST_PIECE), shortest - 1, -1)
    return next((text[:end] for end in ends if text[:end] in known), "")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text, concurrent=False)


class BuiltinEncoder:
    is_instant = True

    def __init__(self) -> None:
        with np.load(TABLE) as table:
            entries = zlib.decompress(table["entries"].tobytes()).decode().split("\n")
            self._codes, self._weights = table["codes"], table["weights"].astype(np.float32)
            self._codebooks = table["codebooks"]
        self.version = f"{NAME} {builtin_version()}"
        # A loop lets the window have its turns, which one call to `dict` would not.
        self._rows = {entry: row for row, entry in enumerate(entries)}
        self._parts = lru_cache(2**15)(self._parts_of)
        self.dimensions: int = self._codebooks.shape[0] * self._codebooks.shape[2]

    def encode(self, sentences: Sequence[str], lang: str) -> Vectors:
        # Split on spaces alone, which is quick; punctuation is dealt with once for each token.
        return sum_words(map(str.split, sentences), self._token_vectors)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def rarity(self, word: str) -> float:
        """Of a folded word: near 0 for the commonest of any language, and 1 for an unknown one."""
        return float(self._weights[self._rows[word]]) if word in self._rows else 1.0

    def knows(self, word: str) -> bool:
        """A folded word, or its stem."""
        return any(pieces(word, self._rows))

    def _parts_of(self, token: str) -> tuple[tuple[str, tuple[int, ...]], ...]:
        """Its words, each with its rows."""
        rows = self._rows
        return tuple((w, tuple(map(rows.__getitem__, pieces(w, rows)))) for w in split_words(token))

    def _token_vectors(self, tokens: list[str]) -> Vectors:
        from scipy.sparse import csr_array

        rows, unknown = self._rows, dict[str, int]()
        columns: list[int] = []
        pointers = [0]
        for token in fold("\n".join(tokens)).split("\n")[: len(tokens)]:
            if (row := rows.get(token)) is not None:
                columns.append(row)
            else:
                for word, found in self._parts(token):
                    columns += found or [len(rows) + unknown.setdefault(word, len(unknown))]
            pointers.append(len(columns))
        used, indices = np.unique(np.array(columns, dtype=np.int64), return_inverse=True)
        table = np.vstack([self._decode(used[used < len(rows)]), self._scatter(list(unknown))])
        shape = (len(tokens), len(used))
        counts = csr_array((np.ones(len(indices), np.float32), indices, pointers), shape=shape)
        return np.asarray(counts @ table, dtype=np.float32)

    def _decode(self, rows: np.ndarray) -> Vectors:
        books, size, width = self._codebooks.shape
        parts = self._codebooks.reshape(-1, width).take(
            self._codes[rows] + np.arange(books) * size, 0
        )
        return np.asarray(parts.reshape(len(rows), self.dimensions) * self._weights[rows, None])

    def _scatter(self, words: list[str]) -> Vectors:
        """A number or an unknown name gets a direction of its own, so that it matches itself."""
        hashes = b"".join(hashlib.blake2b(word.encode(errors="replace")).digest() for word in words)
        bits = np.unpackbits(
            np.frombuffer(hashes, np.uint8).reshape(len(words), _HASH_BYTES), axis=1
        )
        signs = bits[:, : self.dimensions].astype(np.float32) * 2 - 1
        return np.asarray(signs * (_UNKNOWN_WEIGHT / self.dimensions**0.5), dtype=np.float32)


@cache
def builtin_version() -> str:
    with np.load(TABLE) as table:
        return str(table["version"])


@loaded_once
def builtin_encoder() -> BuiltinEncoder:
    return BuiltinEncoder()
