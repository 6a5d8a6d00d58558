"""Which articles a run draws on, and how much each one counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.evidence import ArticleFacts, Corpus, DayReference
from tlsdesk.domain.timelines import RunSettings
from tlsdesk.text.keywords import headline_keywords

_OFF_TOPIC_WEIGHT = 0.05
_HEADLINES_SAMPLED = 2000


@dataclass(frozen=True)
class Sources:
    articles: dict[int, ArticleFacts]
    weights: dict[int, float]
    """Up to 1, for an article that is wholly about the topic."""
    references: dict[int, list[DayReference]]
    keywords: tuple[str, ...]


def gather_sources(corpus: Corpus, settings: RunSettings) -> Sources:
    held = corpus.articles()
    if not held:
        raise InputError("The topic has no articles yet; import some first")
    originals: dict[int, ArticleFacts] = {}
    for article in held:
        if not settings.sources or article.lang in settings.sources:
            originals.setdefault(article.duplicate_group, article)
    if not originals:
        languages = ", ".join(sorted({article.lang for article in held}))
        raise InputError(
            f"The topic has no articles in {', '.join(settings.sources)}; it has {languages}"
        )
    articles = {article.id: article for article in originals.values()}
    references: dict[int, list[DayReference]] = {article_id: [] for article_id in articles}
    for reference in corpus.references():
        if reference.article_id in references:
            references[reference.article_id].append(reference)
    keywords, weights = _weigh(corpus, list(articles.values()), settings.keywords)
    return Sources(articles, weights, references, keywords)


def _weigh(
    corpus: Corpus, articles: Sequence[ArticleFacts], given: Sequence[str]
) -> tuple[tuple[str, ...], dict[int, float]]:
    by_language = defaultdict(list)
    for article in articles:
        by_language[article.lang].append(article)
    keywords = list(given)
    strength = _keyword_strength(corpus, given)
    weights: dict[int, float] = {}
    for lang, group in by_language.items():
        in_language = strength
        # Keywords typed in one language must not silence the others.
        if not any(article.id in strength for article in group):
            sample = group[:: len(group) // _HEADLINES_SAMPLED + 1]
            inferred = headline_keywords([article.title for article in sample], lang)
            in_language = _keyword_strength(corpus, inferred)
            keywords += inferred
        fallback = _OFF_TOPIC_WEIGHT if in_language else 1.0
        weights |= {a.id: min(1.0, in_language.get(a.id, 0.0) ** 2 + fallback) for a in group}
    return tuple(dict.fromkeys(keywords)), weights


def _keyword_strength(corpus: Corpus, keywords: Sequence[str]) -> dict[int, float]:
    """From 0 to 1: how much an article uses its best keyword, against the one that most does."""
    strength: dict[int, float] = {}
    for keyword in keywords:
        scores = corpus.keyword_scores(keyword)
        best = max(scores.values(), default=1.0)
        for article_id, score in scores.items():
            strength[article_id] = max(strength.get(article_id, 0.0), score / best)
    return strength
