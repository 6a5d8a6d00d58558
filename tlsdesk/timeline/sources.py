"""A scope's articles and the days that they name.

They are columns of numbers, so that a large topic is quick to count, to store and to free. A day is
its ordinal.
"""

import re
from collections.abc import Collection
from datetime import date
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus, DayReference
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.text.folding import fold
from tlsdesk.timeline.grouping import Space

Numbers = NDArray[np.int32]
Marks = NDArray[np.bool_]

UNDATED = 10**8
"""Later than any day: an undated article comes last, and looks back on all that it names."""
KINDS = tuple(MentionKind)
_VECTORS_SAMPLED = 2000


class Articles(NamedTuple):
    """In order of publication."""

    ids: NDArray[np.int64]
    langs: NDArray[np.str_]
    published: Numbers
    weights: NDArray[np.float32]
    """Up to 1, for an original article that is wholly about the topic."""
    on_topic: Marks


class References(NamedTuple):
    """Each `DayReference`, by the row of its article, and then in the order of its text."""

    rows: Numbers
    positions: Numbers
    days: Numbers
    kinds: Numbers
    offsets: Numbers
    lengths: Numbers

    def are(self, kind: MentionKind) -> Marks:
        return np.asarray(self.kinds == KINDS.index(kind))


class Sources:
    def __init__(
        self,
        corpus: Corpus,
        articles: Articles,
        references: References,
        keywords: tuple[str, ...],
        centre: Vectors,
    ) -> None:
        self.corpus, self.articles, self.references = corpus, articles, references
        self.keywords = keywords
        self.centre = centre
        """What the topic is about, in the built-in encoder's space."""
        self.row_of = dict(zip(articles.ids.tolist(), range(len(articles.ids)), strict=True))
        self._starts = np.searchsorted(references.rows, np.arange(len(articles.ids) + 1))
        self._facts: dict[int, ArticleFacts] = {}
        self._named: dict[int, list[DayReference]] = {}

    def packed(self) -> bytes:
        file = BytesIO()
        np.savez(file, *self.articles, *self.references, np.array(self.keywords, str), self.centre)
        return file.getvalue()

    @classmethod
    def unpacked(cls, corpus: Corpus, packed: bytes) -> "Sources":
        with np.load(BytesIO(packed)) as file:
            *columns, keywords, centre = file.values()
        split = len(Articles._fields)
        articles, references = Articles(*columns[:split]), References(*columns[split:])
        return cls(corpus, articles, references, tuple(keywords.tolist()), centre)

    def facts(self, ids: Collection[int]) -> dict[int, ArticleFacts]:
        """In the same order. One that was removed or excluded since the run began is missing."""
        if unread := [i for i in ids if i not in self._facts]:
            self._facts |= {article.id: article for article in self.corpus.listed(unread)}
        return {i: self._facts[i] for i in ids if i in self._facts}

    def weight_of(self, article_id: int) -> float:
        return float(self.articles.weights[self.row_of[article_id]])

    def references_of(self, article_id: int) -> list[DayReference]:
        if article_id not in self._named:
            row = self.row_of[article_id]
            own = self._starts[row], self._starts[row + 1]
            self._named[article_id] = [
                DayReference(article_id, position, date.fromordinal(day), KINDS[kind], *span)
                for position, day, kind, *span in self._by_reference[slice(*own)].tolist()
            ]
        return self._named[article_id]

    @cached_property
    def _by_reference(self) -> Numbers:
        return np.column_stack(self.references[1:])

    @cached_property
    def ages(self) -> Numbers:
        """For each reference, the days from the one that it names to its publication."""
        return self.articles.published[self.references.rows] - self.references.days

    @cached_property
    def languages(self) -> list[str]:
        return list(np.unique(self.articles.langs).tolist())

    @cached_property
    def days(self) -> list[date]:
        """On which something was published, or that something names."""
        days = np.union1d(self.articles.published, self.references.days)
        return as_dates(days[days != UNDATED])

    @cached_property
    def space(self) -> Space:
        ids = self.articles.ids
        sample = self.facts(ids[:: len(ids) // _VECTORS_SAMPLED + 1].tolist())
        vectors = [article.vector for article in sample.values()]
        return Space(from_bytes(vectors) if vectors else self.centre[None])

    @cached_property
    def keyword_pattern(self) -> re.Pattern[str]:
        """For folded text."""
        return re.compile("|".join(re.escape(fold(word)) for word in self.keywords) or "(?!)")


def as_dates(days: Numbers) -> list[date]:
    return list(map(date.fromordinal, days.tolist()))


def day_pairs(keys: Numbers, days: Numbers) -> tuple[Numbers, Numbers, NDArray[np.intp]]:
    """The different pairs of a key and a day, in order; and which of them each given one is."""
    pairs, which = np.unique(keys.astype(np.int64) * UNDATED + days, return_inverse=True)
    return (pairs // UNDATED).astype(np.int32), (pairs % UNDATED).astype(np.int32), which
