"""A short summary of many articles, in date order, in which every sentence is cited."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

import numpy as np

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.text.words import word_count
from tlsdesk.timeline.candidates import Candidate, pool_of, translated
from tlsdesk.timeline.sources import UNDATED, Sources
from tlsdesk.timeline.write.pool import Embed, Summarizer

_OPENING_SENTENCES = 12
_MOST_ARTICLES = 80
_ENOUGH_IN_TARGET = 0.25
_SHORTEST_SENTENCE = 6


def briefing_candidates(sources: Sources, scope: Scope, target: str) -> list[Candidate]:
    """From one language, so that words can be compared: the target, unless it has little."""
    held, named = sources.articles, sources.references
    covered = [
        day
        for day in np.unique(held.published).tolist()
        if scope.covers(None if day == UNDATED else date.fromordinal(day))
    ]
    (rows,) = np.isin(held.published, covered).nonzero()
    if not len(rows):
        raise InputError("There are no articles to summarize")
    counts = Counter(held.langs[rows].tolist())
    lang = target if counts[target] >= _ENOUGH_IN_TARGET * len(rows) else counts.most_common()[0][0]
    # An undated article takes its place by the first day that it names, or else goes last.
    days = np.full_like(held.published, date.max.toordinal())
    naming, firsts = np.unique(named.rows, return_index=True)
    days[naming] = named.days[firsts]
    days = np.where(held.published == UNDATED, days, held.published)
    rows = rows[held.langs[rows] == lang]
    rows = rows[np.argsort(days[rows], kind="stable")]
    # From each stretch of the story, the article that is most about it.
    stretch = -(-len(rows) // _MOST_ARTICLES)
    stretches = np.split(rows, range(stretch, len(rows), stretch))
    taken = sources.facts([int(held.ids[s[held.weights[s].argmax()]]) for s in stretches])
    found: dict[str, Candidate] = {}
    for passage in sources.corpus.passages(dict.fromkeys(taken, range(_OPENING_SENTENCES))):
        article, text = taken[passage.article_id], " ".join(passage.text.split())
        day = date.fromordinal(days[sources.row_of[article.id]])
        found.setdefault(text, Candidate(day, article, 1, passage, (), text, lang))
    if not found:
        raise InputError("The articles hold no whole sentences to summarize")
    return list(found.values())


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
