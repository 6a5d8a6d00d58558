"""Whether texts are copies, by their words or their vectors; and keys under which copies meet."""

import re
import string
import zlib
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.text.folding import fingerprint, without_spaces
from tlsdesk.text.words import searchable, stop_words

_SHINGLE_WORDS = 3
_FEWEST_WORDS = 30
_KEYED_CHARACTERS = 6000  # Keys only propose copies; the whole texts are then compared.
# MinHash in bands: texts that share 80% of their shingles meet under some key 98 times in 100.
_BANDS, _BAND_WIDTH = 8, 4
_ALIKE = 0.7
_ALIKE_UNDER_ONE_HEADLINE = 0.8
_MOST_ADDED_WORDS = 8
_MOST_REPLACED_WORDS = 2
_DAYS_APART = 3
_COPY_COSINE = 0.95
_VECTORS_A_BLOCK, _VECTORS_COMPARED = 200, 1000
_HEADLINE_PARTS = re.compile(" [-–—|] ")
_LABEL_WORDS = 5
_NO_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_MIXERS = np.array(
    [fingerprint(str(n)) | 1 for n in range(_BANDS * _BAND_WIDTH)], dtype=np.int64
).view(np.uint64)


class Copy(NamedTuple):
    text: str
    title: str
    published: date | None
    lang: str


def exact_key(search_text: str) -> int:
    """Blind to case, accents and spacing."""
    return fingerprint(without_spaces(search_text))


def bare_headline(title: str) -> str:
    """Without the rubric before it or the outlet after it, which each site adds its own of."""
    parts = _HEADLINE_PARTS.split(title)
    longest = max(parts, key=len)
    others = " ".join(part for part in parts if part is not longest).split()
    is_label = len(others) <= _LABEL_WORDS and all(
        word[0].isupper() or (word.isalpha() and len(word) <= 3) or "." in word[1:-1]
        for word in others
    )
    return longest if is_label and len(longest.split()) >= _LABEL_WORDS else title


def likeness_keys(search_text: str) -> tuple[int, ...]:
    words = _words(search_text[:_KEYED_CHARACTERS])
    if len(words) < _FEWEST_WORDS:
        return ()
    shingles = _shingles(words)
    least = (_MIXERS[:, None] * shingles).min(axis=1)
    bands = (least * _MIXERS).reshape(_BANDS, _BAND_WIDTH).sum(axis=1)
    return tuple(bands.view(np.int64).tolist())


def are_near_duplicates(one: Copy, other: Copy) -> bool:
    """Overlap is not enough: two briefs inside one site's menus and notices overlap as much.

    So each may say hardly anything that the other does not, unless they have one headline.
    """
    days = abs((one.published - other.published).days) if one.published and other.published else 0
    if one.lang != other.lang or days > _DAYS_APART:
        return False
    words, other_words = _words(searchable(one.text)), _words(searchable(other.text))
    shingles, other_shingles = set(_shingles(words).tolist()), set(_shingles(other_words).tolist())
    overlap = len(shingles & other_shingles) / max(1, len(shingles | other_shingles))
    if overlap < _ALIKE:
        return False
    held, other_held = set(words), set(other_words)
    own = [_telling(held - other_held, one.lang), _telling(other_held - held, one.lang)]
    if days and all(any(word.isdigit() for word in each) for each in own):
        return False  # A daily bulletin, with that day's figures.
    fewer, more = sorted(map(len, own))
    if fewer <= _MOST_REPLACED_WORDS and more <= _MOST_ADDED_WORDS:
        return True
    headline = _headline(one)
    return (
        overlap >= _ALIKE_UNDER_ONE_HEADLINE
        and headline == _headline(other)
        and len(headline & held & other_held) >= max(2, len(headline) / 2)
    )


def mean_the_same(vectors: NDArray[np.float32], others: NDArray[np.float32]) -> NDArray[np.bool_]:
    """For each pair. It also catches the rewrite of a wire story, which shares too few words."""
    return vectors @ others.T > _COPY_COSINE


def wire_copies(published: Sequence[date | None], vectors: NDArray[np.float32]) -> list[int]:
    """Of articles in order of publication, those that open as one did in the days before."""
    days = np.array([(day or date.max).toordinal() for day in published])
    copies: list[int] = []
    for first in range(0, len(days), _VECTORS_A_BLOCK):
        rows = np.arange(first, min(first + _VECTORS_A_BLOCK, len(days)))
        since = int(np.searchsorted(days, days[first] - _DAYS_APART))
        earlier = np.arange(max(since, first - _VECTORS_COMPARED), rows[-1] + 1)
        is_before = (earlier < rows[:, None]) & (days[rows, None] - days[earlier] <= _DAYS_APART)
        is_copy = is_before & mean_the_same(vectors[rows], vectors[earlier])
        copies += rows[is_copy.any(axis=1)].tolist()
    return copies


def _headline(copy: Copy) -> set[bytes]:
    """One that was picked from among the lines of a page may be a line of its furniture."""
    is_picked = f"\n{copy.title.removesuffix('…')}" in copy.text or copy.title.endswith("…")
    return set() if is_picked else _telling(set(_words(searchable(copy.title))), copy.lang)


def _telling(words: set[bytes], lang: str) -> set[bytes]:
    stop = stop_words(lang)
    return {word for word in words if word.isdigit() or word.decode() not in stop}


def _words(search_text: str) -> list[bytes]:
    return search_text.encode(errors="replace").translate(_NO_PUNCTUATION).split()


def _shingles(words: list[bytes]) -> NDArray[np.uint64]:
    hashes = np.fromiter(map(zlib.crc32, words), np.uint64, len(words))
    count = max(0, len(words) - _SHINGLE_WORDS + 1)
    mixed = np.zeros(count, np.uint64)
    for place in range(_SHINGLE_WORDS):
        mixed += hashes[place : place + count] * _MIXERS[place]
    return mixed ^ (mixed >> np.uint64(32))
