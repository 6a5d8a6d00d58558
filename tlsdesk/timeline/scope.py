"""The articles that a scope draws on, and how much each one counts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus, DayReference
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.periods import possible_publication_days
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows
from tlsdesk.text.keywords import headline_keywords
from tlsdesk.text.likeness import wire_copies
from tlsdesk.timeline.sources import KINDS, UNDATED, Articles, Numbers, References, Sources

VERSION = 1
"""Large topics' sources are stored. Raise it when they would be gathered otherwise."""

_OFF_TOPIC_WEIGHT = 0.03
_ON_TOPIC = 0.1
_HEADLINES_SAMPLED = 2000
_COPY_WEIGHT = 0.01
_LEAD_SENTENCES = 2


def gather_sources(corpus: Corpus, scope: Scope) -> Sources:
    held = corpus.articles()
    if not held:
        raise InputError("The topic has no articles yet, or all are excluded; import some first")
    originals: dict[int, ArticleFacts] = {}
    # A copy with a stray date must not stand for its group.
    sound = possible_publication_days({a.published for a in held if a.published})
    for article in sorted(held, key=lambda article: article.published not in sound):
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
    ids = [article.id for article in articles]
    published = np.array(
        [a.published.toordinal() if a.published else UNDATED for a in articles], np.int32
    )
    references = _in_columns(corpus.references(), ids, published)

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
    langs = np.array([article.lang for article in articles])
    columns = Articles(np.array(ids), langs, published, weights, is_on_topic)
    return Sources(corpus, columns, references, used, centre)


def _in_columns(
    found: Iterable[DayReference], ids: Sequence[int], published: Numbers
) -> References:
    rows = {article_id: row for row, article_id in enumerate(ids)}
    kinds = {kind: number for number, kind in enumerate(KINDS)}
    table = np.fromiter(
        (
            (rows[article_id], position, day.toordinal(), kinds[kind], offset, length)
            for article_id, position, day, kind, offset, length in found
            if article_id in rows
        ),
        np.dtype((np.int32, len(References._fields))),
    )
    named = References(*table[np.argsort(table[:, 0], kind="stable")].T.copy())
    # No lead tells of six days ago: that weekday is tomorrow, or today in another time zone.
    is_in_lead = named.are(MentionKind.WEEKDAY) & (named.positions < _LEAD_SENTENCES)
    named.days[is_in_lead & (published[named.rows] - named.days == 6)] += 7
    return named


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
