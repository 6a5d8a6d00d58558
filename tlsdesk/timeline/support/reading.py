"""The sentences that may tell of an entry: those of its days' articles, and any that name them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.corpus.evidence import ArticleFacts, ArticleText, Corpus
from tlsdesk.domain.timeline.figures import Figure
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import Account
from tlsdesk.domain.timeline.timelines import Citation
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.text.folding import fold
from tlsdesk.text.self_containment import is_background, shows_the_page
from tlsdesk.timeline.candidates import DAYS_AFTER
from tlsdesk.timeline.grouping import Space
from tlsdesk.timeline.support.wording import wording_of

_HEADLINE = -1
"""Its position."""
_OPENING, _REACH_OF_A_DATE, _DAYS_OF_A_CHRONOLOGY = 3, 3, 8
_WHOLE = range(_HEADLINE, 250)
# In each language, for one entry. Those that open most like the entry come first.
_READ_WHOLE, _MOST_ARTICLES = 20, 50
_SAMPLED, _MOST_UNDATED, _ARTICLES_KEPT = 400, 2000, 1000

Positions = range | frozenset[int]


class Statement(NamedTuple):
    """A sentence or a headline."""

    citation: Citation
    article: ArticleFacts
    position: int
    days: tuple[date, ...]
    """Those that it names."""
    last_named: date | None = None
    """The day last named before it, if that was close by."""
    is_in_chronology: bool = False
    story_day: date | None = None
    """The first day that its article's opening names, or else that of publication."""
    date_offset: int = -1
    """Of the first day that it names."""

    @property
    def is_opening(self) -> bool:
        return self.position < _OPENING

    @property
    def own_day(self) -> date | None:
        """The one day that it names, unless as in "since Monday"."""
        if len(set(self.days)) != 1:
            return None
        quote, offset = self.citation.quote, max(0, self.date_offset)
        is_framed = is_background(fold(quote[:offset]), fold(quote[offset:]), self.citation.lang)
        return None if is_framed else self.days[0]

    @property
    def figures(self) -> tuple[Figure, ...]:
        return wording_of(self.citation.quote, self.citation.lang).figures

    @property
    def account(self) -> Account:
        return Account(
            self.citation, self.article.title, self.article.outlet, self.article.published
        )


class Nearby(NamedTuple):
    statements: list[Statement]
    vectors: Vectors
    published: Mapping[str, Sequence[date]]
    """For each language, the day of each of its articles from those days."""
    read: Counter[str]
    """How many of those are more than a headline, and were read to their end."""
    nearest_article: Mapping[str, float]
    """For each language, how like a cited article its nearest one opens."""


class _Part(NamedTuple):
    statements: list[Statement]
    vectors: Vectors
    is_whole: bool


def _statements(article: ArticleFacts, text: ArticleText) -> list[Statement]:
    """Without captions. A headline counts where the text holds it, since only that can be cited."""
    named, offsets = defaultdict(list), dict[int, int]()
    for reference in text.references:
        named[reference.position].append(reference.day)
        offsets.setdefault(reference.position, reference.offset)
    story_day = next((days[0] for p, days in named.items() if p < _OPENING), article.published)
    is_chronology = len({reference.day for reference in text.references}) >= _DAYS_OF_A_CHRONOLOGY
    spans = [(passage.position, passage.start, passage.text) for passage in text.passages]
    if (at := text.headline_start) is not None:
        is_prose = any(-len(article.title) < at - start < len(quote) for _, start, quote in spans)
        spans[:0] = [] if is_prose else [(_HEADLINE, at, article.title)]

    def statement(position: int, start: int, quote: str) -> Statement:
        before = range(position - 1, position - 1 - _REACH_OF_A_DATE, -1)
        return Statement(
            Citation(article.id, start, start + len(quote), quote, article.lang),
            article,
            position,
            tuple(named.get(position, ())),
            next((named[earlier][-1] for earlier in before if earlier in named), None),
            is_chronology,
            story_day,
            offsets.get(position, -1),
        )

    return [statement(*span) for span in spans if not shows_the_page(fold(span[2]), article.lang)]


class Reader:
    """It keeps what it has lately read, since neighbouring days share their articles."""

    def __init__(self, corpus: Corpus, scope: Scope) -> None:
        self._corpus, self._scope = corpus, scope
        self._sampled = list(filter(scope.holds, corpus.sample(_SAMPLED)))
        self._undated = corpus.undated(_MOST_UNDATED)
        self._space = Space(_vectors(self._sampled))
        self._kept: dict[tuple[int, Positions], _Part] = {}
        self._around = lru_cache(1)(corpus.around)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._space.place(builtin_encoder().encode(texts, ""))

    def sample(self) -> list[Statement]:
        """How a fair sample of the articles open."""
        texts = self._corpus.texts({article.id: range(2) for article in self._sampled})
        return [s for article in self._sampled for s in _statements(article, texts[article.id])]

    def nearby(self, first: date, last: date, probe: Vectors, cited: Sequence[Citation]) -> Nearby:
        """What is cited comes first, and stands as an opening that is headed by the day."""
        after = date.fromordinal(min(last.toordinal() + DAYS_AFTER, date.max.toordinal()))
        found, naming = self._around(first, last, after)
        named: dict[int, list[int]] = defaultdict(list)
        for reference in naming:
            named[reference.article_id] += range(
                reference.position, reference.position + _REACH_OF_A_DATE
            )
        # A forecast reports nothing. An undated article may be from those days.
        held = {a.id: a for a in (*found, *self._undated) if (a.published or first) >= first}
        articles = list(filter(self._scope.holds, held.values()))
        placed, own = self._space.place(_vectors(articles)), self._cited(cited, first)
        sources = self._space.place(_vectors([statement.article for statement in own.statements]))
        nearness, kinship = placed @ probe, (placed @ sources.T).max(axis=1, initial=0)
        published, nearest = defaultdict[str, list[date]](list), dict[str, float]()
        taken, wanted = Counter[tuple[str, date | bool | None]](), dict[ArticleFacts, Positions]()
        for row in np.argsort(-nearness, kind="stable"):
            article = articles[row]
            is_then = article.published is None or article.published <= after
            if is_then:
                nearest[article.lang] = max(nearest.get(article.lang, 0), kinship[row])
                published[article.lang] += filter(None, [article.published])
            taken[kind := (article.lang, article.published and is_then)] += 1
            if is_then and taken[kind] <= _READ_WHOLE:
                wanted[article] = _WHOLE
            elif taken[kind] <= _MOST_ARTICLES:
                opening = range(_HEADLINE, _OPENING) if is_then else ()
                wanted[article] = frozenset((*opening, *named[article.id][: 3 * _REACH_OF_A_DATE]))
        parts = self._read(wanted)
        read = Counter(a.lang for a, part in parts.items() if part.is_whole and a.published)
        statements = [*own.statements, *(s for part in parts.values() for s in part.statements)]
        vectors = np.vstack([own.vectors, *(part.vectors for part in parts.values())])
        return Nearby(statements, vectors, published, read, nearest)

    def _cited(self, cited: Sequence[Citation], day: date) -> _Part:
        articles = {a.id: a for a in self._corpus.listed([c.article_id for c in cited])}
        held = [citation for citation in cited if citation.article_id in articles]
        statements = [Statement(c, articles[c.article_id], 0, (), day, story_day=day) for c in held]
        return _Part(statements, self.encode([citation.quote for citation in held]), False)

    def _read(self, wanted: Mapping[ArticleFacts, Positions]) -> dict[ArticleFacts, _Part]:
        if len(self._kept) > _ARTICLES_KEPT:
            self._kept.clear()
        new = {
            a: positions for a, positions in wanted.items() if (a.id, positions) not in self._kept
        }
        texts = self._corpus.texts({article.id: positions for article, positions in new.items()})
        found = [[s for s in _statements(a, texts[a.id]) if s.position in new[a]] for a in new]
        vectors = self.encode([s.citation.quote for statements in found for s in statements])
        ends = np.cumsum([len(statements) for statements in found], dtype=int)
        for article, statements, end in zip(new, found, ends, strict=True):
            passages = texts[article.id].passages
            is_whole = new[article] == _WHOLE and 1 < len(passages) < _WHOLE.stop
            part = _Part(statements, vectors[end - len(statements) : end], is_whole)
            self._kept[article.id, new[article]] = part
        return {article: self._kept[article.id, positions] for article, positions in wanted.items()}


def _vectors(articles: Sequence[ArticleFacts]) -> Vectors:
    if not articles:
        return np.zeros((0, builtin_encoder().dimensions), np.float32)
    return from_bytes([article.vector for article in articles])
