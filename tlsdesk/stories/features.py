"""What an article is about: its names, its rarer words and its meaning, in any language alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tlsdesk.domain.corpus.stories import Opening
from tlsdesk.engines.encoders.builtin import builtin_encoder, pieces, split_words
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows
from tlsdesk.names import cues
from tlsdesk.names.language import language, plain
from tlsdesk.names.sounds import skeleton, sound
from tlsdesk.text.folding import fold
from tlsdesk.text.term_counts import count_matrix

Terms = Iterable[tuple[str, float]]
"""Keys, each with its weight."""

_LETTERS, _STEM, _SKELETON = 7, 5, 4
_SKELETON_WEIGHT = 0.75
_REPEATS = 0.7
# Rarity is reckoned as if among this many more articles, so that a pile's own subject still counts.
_UNSEEN_ARTICLES, _UNSEEN_USES = 1000, 30
_NAME_PARTS = re.compile(r"[ '·・-]+")
_TOKENS_KEPT, _SPELLINGS_KEPT = 2**18, 2**16


class Features(NamedTuple):
    """A row of unit length for each article, or for each group of them."""

    names: csr_array
    words: csr_array
    meanings: Vectors


def unit_sparse_rows(rows: csr_array) -> csr_array:
    lengths = np.sqrt(rows.multiply(rows).sum(axis=1)).clip(1e-9)
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows


def _name_terms(find: str, lang: str) -> Terms:
    marks, _, spelling = find.partition("\t")
    if cues.UNSURE not in marks:
        return _spelling_terms(spelling, lang)
    if cues.ORDINARY in marks:
        return ()
    return [(key, weight / 2) for key, weight in _spelling_terms(spelling, lang)]


@lru_cache(_SPELLINGS_KEPT)
def _spelling_terms(spelling: str, lang: str) -> Terms:
    """By sound, and by consonants alone for the scripts that write few vowels."""
    rules = language(lang)
    if known := rules.known(spelling):
        return ((f"={known}", 1),)
    terms = []
    for word in _NAME_PARTS.split(spelling):
        if not rules.is_stop_word(folded := plain(word)) and len(sounded := sound(word)) > 1:
            weight = builtin_encoder().rarity(folded) ** 2
            terms.append((sounded[:_STEM], weight))
            if len(consonants := skeleton(sounded)[:_SKELETON]) > 2:
                terms.append((consonants.upper(), weight * _SKELETON_WEIGHT))
    return tuple(terms)


def _word_terms(token: str, lang: str) -> Iterator[tuple[str, float]]:
    """Their first sounds join inflections and many cognates."""
    rules, encoder = language(lang), builtin_encoder()
    for word in (token,) if token.isalpha() else split_words(token):
        if rules.script == "unspaced" and not word.isascii():
            yield from ((p, encoder.rarity(p) ** 3) for p in pieces(word, encoder) if len(p) > 1)
        elif not rules.is_stop_word(word) and len(sounded := sound(word[:_LETTERS])) > 2:
            yield sounded[:_STEM], encoder.rarity(word) ** 3


class _Vocabulary:
    """Of the terms that several of the first articles that it is given share."""

    def __init__(self, terms_of: Callable[[str, str], Terms]) -> None:
        self._columns: dict[str, int] = defaultdict(count().__next__)
        self._shared: tuple[NDArray[np.intp], Vectors] | None = None
        columns = self._columns
        self._read = lru_cache(_TOKENS_KEPT)(
            lambda token, lang: tuple((columns[k], weight) for k, weight in terms_of(token, lang))
        )

    def rows(self, articles: Iterable[tuple[list[str], str]]) -> csr_array:
        """Each article is its tokens and its language."""
        counts = self._count(articles)
        if self._shared is None:
            uses = np.bincount(counts.indices, minlength=counts.shape[1])
            shared = np.flatnonzero(uses > 1)
            rarity = np.log((counts.shape[0] + _UNSEEN_ARTICLES) / (uses[shared] + _UNSEEN_USES))
            self._shared = shared, rarity.astype(np.float32)
        shared, rarity = self._shared
        rows = counts[:, shared]
        rows.data = rows.data**_REPEATS * rarity[rows.indices]
        return unit_sparse_rows(rows)

    def _count(self, articles: Iterable[tuple[list[str], str]]) -> csr_array:
        fresh = count().__next__
        numbers: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(fresh))
        rows = [list(map(numbers[lang].__getitem__, tokens)) for tokens, lang in articles]
        terms = [
            (number, *term)
            for lang, tokens in numbers.items()
            for token, number in tokens.items()
            for term in self._read(token, lang)
        ]
        table, width = np.array(terms).reshape(-1, 3).T, fresh()
        places = tuple(table[:2].astype(np.intp))
        meant = csr_array((table[2].astype(np.float32), places), (width, len(self._columns)))
        return csr_array(count_matrix(rows, width, np.float32) @ meant)


class Describer:
    """The first articles that it describes settle which terms count, and how much."""

    def __init__(self) -> None:
        self._names, self._words = _Vocabulary(_name_terms), _Vocabulary(_word_terms)

    def describe(self, articles: Sequence[Opening]) -> Features:
        return Features(
            self._names.rows((a.names, a.lang) for a in articles),
            self._words.rows((fold(f"{a.title} {a.text}").split(), a.lang) for a in articles),
            unit_rows(from_bytes([article.vector for article in articles])),
        )
