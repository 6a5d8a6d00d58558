"""The articles that a scope draws on, and how much each one counts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import compress

import numpy as np

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus, DayReference
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.periods import can_be_published
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows
from tlsdesk.text.folding import fold
from tlsdesk.text.keywords import headline_keywords
from tlsdesk.text.likeness import wire_copies
from tlsdesk.timeline.grouping import Space

_OFF_TOPIC_WEIGHT = 0.03
_ON_TOPIC = 0.1
_HEADLINES_SAMPLED = 2000
_VECTORS_SAMPLED = 2000
_COPY_WEIGHT = 0.01
_LEAD_SENTENCES = 2


@dataclass(frozen=True)
class Sources:
    articles: dict[int, ArticleFacts]
    """In order of publication."""
    weights: dict[int, float]
    """Up to 1, for an original article that is wholly about the topic."""
    on_topic: frozenset[int]
    references: dict[int, list[DayReference]]
    keywords: tuple[str, ...]
    centre: Vectors
    """What the topic is about, in the built-in encoder's space."""

    @cached_property
    def days(self) -> list[date]:
        """On which something was published, or that something names."""
        days = {article.published for article in self.articles.values()}
        days |= {reference.day for found in self.references.values() for reference in found}
        return sorted(filter(None, days))

    @cached_property
    def space(self) -> Space:
        sample = list(self.articles.values())[:: len(self.articles) // _VECTORS_SAMPLED + 1]
        return Space(from_bytes([article.vector for article in sample]))

    @cached_property
    def keyword_pattern(self) -> re.Pattern[str]:
        """For folded text."""
        return re.compile("|".join(re.escape(fold(word)) for word in self.keywords) or "(?!)")


def gather_sources(corpus: Corpus, scope: Scope) -> Sources:
    held = corpus.articles()
    if not held:
        raise InputError("The topic has no articles yet, or all are excluded; import some first")
    originals: dict[int, ArticleFacts] = {}
    # A copy with a stray date must not stand for its group.
    for article in sorted(held, key=lambda a: not (a.published and can_be_published(a.published))):
        if scope.holds(article):
            originals.setdefault(article.duplicate_group, article)
    if not originals and scope.article_ids is not None:
        raise InputError("There are no articles to summarize: those chosen are gone or excluded")
    if not originals:
        others = ", ".join(sorted({article.lang for article in held}))
        raise InputError(
            f"The topic has no articles in {', '.join(scope.languages)}; it has {others}"
        )
    articles = sorted(originals.values(), key=lambda article: article.published or date.max)
    references: dict[int, list[DayReference]] = {article.id: [] for article in articles}
    published = {article.id: article.published for article in articles}
    for reference in corpus.references():
        if reference.article_id in references:
            meant = _meant(reference, published[reference.article_id])
            references[reference.article_id].append(meant)

    used, strengths = _by_keywords(corpus, articles, scope.keywords)
    vectors = from_bytes([article.vector for article in articles])
    centre = unit_rows((strengths @ vectors)[None])[0]
    nearness = vectors @ centre
    # Full marks from the median on, since half of any topic's articles are surely about it.
    by_meaning = (nearness / max(float(np.median(nearness)), 1e-6)).clip(0, 1) ** 2
    weights = np.minimum(1, strengths * by_meaning + _OFF_TOPIC_WEIGHT)
    # A lower bar than the weight sets: a story often ends in other words, as with a trial.
    is_on_topic = (strengths * by_meaning**0.5 >= _ON_TOPIC) | (by_meaning == 1)
    weights[wire_copies([article.published for article in articles], vectors)] *= _COPY_WEIGHT
    ids = [article.id for article in articles]
    return Sources(
        dict(zip(ids, articles, strict=True)),
        dict(zip(ids, weights.tolist(), strict=True)),
        frozenset(compress(ids, is_on_topic)),
        references,
        used,
        centre,
    )


def _meant(reference: DayReference, published: date | None) -> DayReference:
    """No lead tells of six days ago: that weekday is tomorrow, or today in another time zone."""
    is_in_lead = reference.kind == MentionKind.WEEKDAY and reference.position < _LEAD_SENTENCES
    if is_in_lead and published and (published - reference.day).days == 6:
        return reference._replace(day=reference.day + timedelta(7))
    return reference


def _by_keywords(
    corpus: Corpus, articles: Sequence[ArticleFacts], given: Sequence[str]
) -> tuple[tuple[str, ...], Vectors]:
    by_language = defaultdict(list)
    for article in articles:
        by_language[article.lang].append(article)
    keywords = list(given)
    strength = _keyword_strength(corpus, given)
    found: dict[int, float] = {}
    for lang, group in by_language.items():
        in_language = strength
        # Keywords typed in one language must not silence the others.
        if sum(article.id in strength for article in group) <= len(group) / 10 * (
            len(by_language) > 1
        ):
            sample = group[:: len(group) // _HEADLINES_SAMPLED + 1]
            inferred = headline_keywords([article.title for article in sample], lang)
            in_language = _keyword_strength(corpus, inferred)
            keywords += inferred
        found |= {a.id: in_language.get(a.id, 0.0) ** 2 if in_language else 1.0 for a in group}
    return tuple(dict.fromkeys(keywords)), np.array([found[a.id] for a in articles], np.float32)


def _keyword_strength(corpus: Corpus, keywords: Sequence[str]) -> dict[int, float]:
    """From 0 to 1: how much an article uses its best keyword, against the one that most does."""
    strength: dict[int, float] = {}
    for keyword in keywords:
        scores = corpus.keyword_scores(keyword)
        best = max(scores.values(), default=1.0)
        for article_id, score in scores.items():
            strength[article_id] = max(strength.get(article_id, 0.0), score / best)
    return strength
