"""A short summary of many articles, in date order, in which every sentence is cited."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.text.words import word_count
from tlsdesk.timeline.candidates import Candidate, pool_of, translated
from tlsdesk.timeline.scope import Sources, gather_sources
from tlsdesk.timeline.write.pool import Embed, Summarizer

_OPENING_SENTENCES = 12
_MOST_ARTICLES = 80
_ENOUGH_IN_TARGET = 0.25
_SHORTEST_SENTENCE = 6


def briefing_candidates(corpus: Corpus, scope: Scope, target: str) -> list[Candidate]:
    """From one language, so that words can be compared: the target, unless it has little."""
    sources = gather_sources(corpus, scope)
    articles = [article for article in sources.articles.values() if scope.covers(article.published)]
    if not articles:
        raise InputError("There are no articles to summarize")
    counts = Counter(article.lang for article in articles)
    lang = (
        target
        if counts[target] >= _ENOUGH_IN_TARGET * len(articles)
        else counts.most_common()[0][0]
    )
    articles = sorted((a for a in articles if a.lang == lang), key=lambda a: _day_of(a, sources))
    # From each stretch of the story, the article that is most about it.
    stretch = -(-len(articles) // _MOST_ARTICLES)
    stretches = (articles[first : first + stretch] for first in range(0, len(articles), stretch))
    taken = [max(group, key=lambda article: sources.weights[article.id]) for group in stretches]
    found: dict[str, Candidate] = {}
    for passage in corpus.passages({article.id: range(_OPENING_SENTENCES) for article in taken}):
        article, text = sources.articles[passage.article_id], " ".join(passage.text.split())
        found.setdefault(
            text, Candidate(_day_of(article, sources), article, 1, passage, (), text, lang)
        )
    if not found:
        raise InputError("The articles hold no whole sentences to summarize")
    return list(found.values())


def _day_of(article: ArticleFacts, sources: Sources) -> date:
    """An undated article takes its place by the first day that it names, or else goes last."""
    return article.published or next((ref.day for ref in sources.references[article.id]), date.max)


def brief(
    candidates: list[Candidate],
    summarizer: Summarizer,
    embed: Embed | None,
    words: int,
    service: TranslationService,
) -> list[Entry]:
    rows = _within(
        ((row, candidates[row].text) for row in summarizer(pool_of(candidates, embed))), words
    )
    if not rows:
        raise InputError(f"No sentence is as short as {words} words")
    [chosen] = translated(service, [[candidates[row] for row in rows]])
    # A translation may run longer than its original.
    kept = _within(enumerate(candidate.text for candidate in chosen), words)
    return [chosen[index].as_entry() for index in sorted(kept, key=rows.__getitem__)]


def _within(ranked: Iterable[tuple[int, str]], words: int) -> list[int]:
    """The best that fit. Far down the ranking, what still fits is not worth having."""
    taken: list[int] = []
    passed_over = 0
    for number, text in ranked:
        if (length := word_count(text)) <= words:
            taken.append(number)
            words -= length
        elif words < _SHORTEST_SENTENCE or (taken and (passed_over := passed_over + 1) > 40):
            break
    return taken
