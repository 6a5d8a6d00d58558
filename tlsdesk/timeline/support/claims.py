"""A claim's words, weighed by how seldom the topic's articles use them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import count

import numpy as np
from numpy.typing import NDArray

from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.candidates import DAYS_AFTER
from tlsdesk.timeline.support.reading import Statement
from tlsdesk.timeline.support.vocabulary import NO_ACT, Vocabulary, likeness
from tlsdesk.timeline.support.wording import RARE, Mood, Term, wording_of

MAIN_SHARE = 0.15
"""Of a claim's weight, for a word or a name that matters to it."""
_MOSTLY = 0.6
_SELDOM = 0.005
"""The share of sentences below which a word weighs fully."""
# So that a topic of a few articles makes no word common, and no claim special.
_UNSEEN_SENTENCES, _LEAST_USUAL = 100, 0.25
_LEAST_WEIGHT = 0.05
_RIVALS = 10


class Sentences:
    """Their words in one long row, with an empty place before each sentence."""

    def __init__(self, statements: Sequence[Statement], vocabulary: Vocabulary) -> None:
        self.statements = statements
        self.wordings = [wording_of(s.citation.quote, s.citation.lang) for s in statements]
        columns: dict[Term, int] = defaultdict(count().__next__)
        places: list[int] = []
        moods, starts = [], []
        for wording in self.wordings:
            starts.append(len(places))
            places += [-1, *(columns[word.term] for word in wording.words)]
            moods += [Mood.ASSERTED, *(word.mood for word in wording.words)]
        self.places, self.starts = np.array(places, np.intp), np.array(starts, np.intp)
        self.moods = np.array(moods, np.int8)
        self.terms = vocabulary.describe(list(columns))
        self.are_capitalized = np.array([term.is_capitalized for term in columns], bool)
        later = self.places[1:][(self.places[1:] >= 0) & (self.places[:-1] >= 0)]
        self.later_uses = np.bincount(later, minlength=len(columns))
        """Of each different word, other than as a sentence's first."""
        self.acts = np.append(self.terms.acts, NO_ACT)[self.places]

    def spread(self, by_term: Vectors) -> Vectors:
        """From a column for each different word to one for each place."""
        return np.pad(by_term, ((0, 0), (0, 1))).take(self.places, axis=1)

    def best(self, by_place: Vectors) -> Vectors:
        """A column for each sentence."""
        return np.maximum.reduceat(by_place, self.starts, axis=1) if self.statements else by_place

    def places_of(self, row: int) -> slice:
        first = self.starts[row] + 1
        return slice(first, first + len(self.wordings[row].words))


class Claim:
    """A text, and the days on which it is said to have happened."""

    def __init__(
        self, text: str, lang: str, days: tuple[date, date], known: Vocabulary, sample: Sentences
    ) -> None:
        """`sample` is how the topic's articles open, on whatever day."""
        self.lang, (self.first, self.last) = lang, days
        self.words, self.figures, self.has_voice = wording_of(text, lang)
        terms = [word.term for word in self.words]
        self.terms = known.describe(terms)
        self.moods = np.array([word.mood for word in self.words], np.int8)
        capitals = np.array([term.is_capitalized for term in terms], bool)
        by_term = likeness(self.terms, sample.terms, capitals)
        # A first word has a capital anyway, and Arabic has none: the articles say what is a name.
        uses = (by_term == 1) * sample.later_uses
        is_mostly_name = uses @ sample.are_capitalized > _MOSTLY * uses.sum(axis=1)
        # Where they never use it so, a first word is a name if the encoder hardly knows it.
        capitals[:1] &= np.array([term.weight > RARE for term in terms[:1]], bool)
        self.are_names = np.where(uses.any(axis=1), is_mostly_name, capitals)
        self.are_names &= self.terms.acts == NO_ACT

        elsewhere = sample.best(sample.spread(by_term))
        common = elsewhere.sum(axis=1) / (len(sample.statements) + _UNSEEN_SENTENCES)
        weights = (
            np.array([term.weight for term in terms]) * np.log(common + _SELDOM) / np.log(_SELDOM)
        )
        # The words of one long name say little more than one of them does.
        runs = np.cumsum(~self.are_names)
        lengths = np.where(self.are_names, np.bincount(runs, self.are_names)[runs], 1)
        self.weights = weights.clip(_LEAST_WEIGHT) / np.sqrt(lengths)
        is_far = [self.days_from(s.story_day or self.first) > DAYS_AFTER for s in sample.statements]
        rivals = np.sort(self.share(elsewhere)[np.array(is_far, bool)])[-_RIVALS:]
        self.usual = max(rivals.sum() / _RIVALS, _LEAST_USUAL)
        """How much of it the closest sentences of other days say."""

    def share(self, said: Vectors, which: NDArray[np.bool_] | bool = True) -> Vectors:
        """Of those of its words, by weight; or of all, if it has none such."""
        weights = self.weights * which if np.any(which) else self.weights
        return np.asarray(weights @ said / (weights.sum() or 1))

    def days_from(self, day: date) -> int:
        return max((self.first - day).days, (day - self.last).days, 0)

    def falls_on(self, day: date | None) -> bool:
        return day is not None and not self.days_from(day)
