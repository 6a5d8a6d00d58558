"""How far sentences are about a theme: by its words' counterparts, and the company they keep."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from tlsdesk.domain.corpus.evidence import Passage
from tlsdesk.engines.encoders.builtin import builtin_encoder, pieces, split_words
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.text.folding import fold
from tlsdesk.text.matching import is_unspaced
from tlsdesk.text.term_counts import count_matrix
from tlsdesk.timeline.focus.question import Subject, are_like
from tlsdesk.timeline.focus.roles import CENTRAL, CITING_WORDS, PASSING, SECONDARY
from tlsdesk.timeline.write.pool import Matrix

# Cosines between a word of the question and a sentence's nearest.
_LEAST_ALONE, _LEAST_MEAN, _LEAST_EACH, _RELATED = 0.74, 0.62, 0.45, 0.52
_SHARE_OF_BEST, _WELL_FOUND = 0.8, 0.85
_LEAST_WEIGHT = 0.3
_WORDS_SAID = 6
_SHORTEST_PREFIX, _SHORTEST_PART = 4, 3
_MAIN_CLAUSE_WORDS, _WORDS_APART = 25, 4
_DOUBT = 3.0
_FEWEST_TO_LEARN_FROM = 12
_ASTRAY_SHARE, _TYPICAL_SHARE = 0.1, 0.7


class _Match(NamedTuple):
    anywhere: Matrix
    """For each sentence, the mean cosine of the theme's words with its own."""
    early: Matrix
    by_word: Matrix
    """For each of the vocabulary, its cosine with the nearest of the theme's words."""
    best: float
    bar: float


def _compounds(words: Sequence[str]) -> Iterator[list[str]]:
    """ "Ceasefire" is one word in English, and three in French. "Air strikes" may be one."""
    encoder, word = builtin_encoder(), "".join(words)
    if word in encoder:
        yield [word]
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        parts = [word[:cut], word[cut:]]
        if all(_LEAST_WEIGHT / 2 < encoder.rarity(part) < 1 for part in parts):
            yield parts


def _words(folded: str) -> list[str]:
    found = split_words(folded)
    if folded.isascii() or not any(map(is_unspaced, found)):
        return found
    encoder = builtin_encoder()
    return [p for word in found for p in (pieces(word, encoder) if is_unspaced(word) else [word])]


class Themes:
    def __init__(self, passages: Sequence[Passage], languages: Mapping[int, str]) -> None:
        """`languages` has each article's."""
        self.taken_as: dict[tuple[str, ...], list[str]] = {}
        self.cues: set[str] = set()
        columns: dict[str, int] = defaultdict(count().__next__)
        texts = fold("\n".join(" ".join(passage.text.split()) for passage in passages)).split("\n")
        rows = [[columns[word] for word in _words(text) or [""]] for text in texts]
        self._vocabulary, self._counts = list(columns), count_matrix(rows, len(columns), np.float32)
        # To look for the stem of each unknown word that is used once would take most of the time.
        encoder, uses = builtin_encoder(), np.bincount(self._counts.indices)
        kept = (w if n > 1 or w in encoder else "" for w, n in zip(columns, uses, strict=True))
        self._vectors = encoder.encode(list(kept), "")
        self._articles = np.unique([p.article_id for p in passages], return_inverse=True)[1]
        self._languages = np.array([languages[passage.article_id] for passage in passages])
        starts = self._counts.indptr
        places = np.arange(starts[-1]) - np.repeat(starts[:-1], np.diff(starts))
        cites = are_like("citing", self._vectors)[self._counts.indices]
        is_source = np.convolve(cites, np.arange(CITING_WORDS + 1))[: len(cites)] > 0
        self._is_early = (places < _MAIN_CLAUSE_WORDS) & ~is_source

    def strengths(self, subject: Subject, *, widen: bool) -> Matrix:
        """For each sentence. `widen` also takes what only reads like those that have the words."""
        encoder, words = builtin_encoder(), subject.words
        parts = [p for w in words for p in (list(pieces(w, encoder)) if is_unspaced(w) else [w])]
        match = self._match(parts or words, is_proper=subject.is_proper)
        if match.best < _WELL_FOUND and not subject.is_proper:
            match = max([match, *map(self._match, _compounds(words))], key=lambda m: m.best - m.bar)
        has_words = match.anywhere >= match.bar
        if len({*self._articles[has_words]}) == 1:  # A likeness found once may be chance.
            has_words &= match.anywhere >= _WELL_FOUND
        uses = (has_words @ self._counts) * (match.by_word >= match.bar)
        if not has_words.any():
            uses = match.by_word * (match.by_word >= _RELATED)
        self.cues.update(compress(self._vocabulary, match.by_word >= min(match.bar, _RELATED)))
        commonest = np.argsort(-uses, kind="stable")[: min(_WORDS_SAID, np.count_nonzero(uses))]
        self.taken_as[words] = [self._vocabulary[column] for column in commonest]
        found = np.where(match.early >= match.bar, CENTRAL, SECONDARY) * has_words
        if (
            widen
            and not subject.is_proper
            and _FEWEST_TO_LEARN_FROM <= has_words.sum() < len(found)
        ):
            liking = self._liking(has_words, match.by_word < match.bar)
            astray, typical = np.quantile(liking[has_words], [_ASTRAY_SHARE, _TYPICAL_SHARE])
            found[has_words & (liking < astray)] = PASSING
            found[(liking >= typical) & (match.early >= _RELATED)] = CENTRAL
        return np.asarray(found)

    def _match(self, words: Sequence[str], *, is_proper: bool = False) -> _Match:
        nearness = np.array([self._nearness(word, is_proper=is_proper) for word in words])
        weights = [max(_LEAST_WEIGHT, builtin_encoder().rarity(word)) for word in words]
        starts, reach = self._counts.indptr[:-1], _WORDS_APART * (len(words) - 1) + 1

        def mean(cosines: Matrix) -> Matrix:
            has_all = np.maximum.reduceat(cosines, starts, axis=1).min(axis=0) >= _LEAST_EACH
            nearby = np.average(maximum_filter1d(cosines, reach, axis=1), 0, weights)
            return np.asarray(np.maximum.reduceat(nearby, starts) * (has_all | (len(words) == 1)))

        held = nearness[:, self._counts.indices]
        anywhere = mean(held)
        # One language, or a stray English word, must not set the bar for the others.
        bests = [np.sort(anywhere[self._languages == x])[-2:][0] for x in set(self._languages)]
        best = float(np.median(bests))
        bar = max(
            _LEAST_ALONE if len(words) == 1 or is_proper else _LEAST_MEAN, _SHARE_OF_BEST * best
        )
        return _Match(anywhere, mean(held * self._is_early), nearness.max(axis=0), best, bar)

    def _nearness(self, word: str, *, is_proper: bool) -> Matrix:
        cosines = self._vectors @ builtin_encoder().encode([word], "")[0]
        if len(word) >= _SHORTEST_PREFIX and word not in builtin_encoder():
            cosines *= not is_proper
            cosines[[each.startswith(word) for each in self._vocabulary]] = 1
        return np.asarray(cosines)

    def _liking(self, has_words: np.ndarray, is_other_word: np.ndarray) -> Matrix:
        """How much each one's other words are like those of the sentences that have the theme's.

        So "diplomacy" comes to take in the envoy's name and the vetoes.
        """
        rarities = np.array(list(map(builtin_encoder().rarity, self._vocabulary)), np.float32)
        vectors = unit_rows(self._counts @ (self._vectors * (rarities * is_other_word)[:, None]))
        vectors -= vectors.mean(axis=0)
        (size, dimensions), articles = vectors.shape, self._articles
        wanted = has_words + (np.bincount(articles, has_words) / np.bincount(articles))[articles]
        spread = vectors.T @ vectors + _DOUBT * size / dimensions * np.eye(dimensions)
        pull = vectors @ np.linalg.inv(spread).astype(np.float32)
        # Less each one's pull on itself.
        return np.asarray(pull @ (vectors.T @ wanted) - (pull * vectors).sum(axis=1) * wanted)
