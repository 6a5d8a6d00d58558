"""Which languages report an entry's event, judged by meaning among the sentences of its days."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import MOST_ARTICLES, Press, Reporting, Stance
from tlsdesk.domain.timeline.timelines import Citation, Entry
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows
from tlsdesk.text.likeness import mean_the_same
from tlsdesk.timeline.events import DAYS_AFTER, OPENING_SENTENCES, sentences_about

# About one unrelated day in ten has an opening sentence as close as this.
_ALIKE = 0.29
_SAME_LANGUAGE_HANDICAP = 0.04
_NAMES_DAY_BONUS = 0.07
_FAR_DOWN_HANDICAP = 0.05
_MOST_SUPPORT = 8
_TEXTS_A_BATCH = 3000
# The first few are read far down, since a language with few articles is soon called silent.
_ARTICLES_READ_FAR, _SENTENCES_READ_FAR = 12, 60


class Statement(NamedTuple):
    """A sentence that may report an event."""

    citation: Citation
    article: ArticleFacts
    names_day: bool
    is_opening: bool


class Nearby(NamedTuple):
    statements: list[Statement]
    published: Counter[str]
    """How many articles the scope has from those days, in each language."""


def reporting(
    corpus: Corpus,
    scope: Scope,
    entries: Sequence[Entry],
    languages: Sequence[str],
    progress: Progress,
) -> dict[int, Reporting]:
    """By entry id. An entry's own days stand in for the scope's period."""
    centre = np.zeros(builtin_encoder().dimensions, np.float32)
    if sample := corpus.sample_vectors():
        centre = unit_rows(from_bytes(sample).mean(axis=0)[None])[0]
    around = lru_cache(1)(partial(_nearby, corpus, scope))
    found: dict[int, Reporting] = {}
    # Encoded together, since neighbouring days share sentences, and all days share words.
    batch, rows = [], dict[str, int]()
    for done, entry in enumerate(entries):
        progress("Comparing languages", done, len(entries))
        nearby = around(entry.day, entry.when.last_day)
        texts = [text for text, _ in _probes(entry)] + [s.citation.quote for s in nearby.statements]
        batch.append((entry, nearby, [rows.setdefault(text, len(rows)) for text in texts]))
        if len(rows) >= _TEXTS_A_BATCH or done == len(entries) - 1:
            vectors = builtin_encoder().encode(list(rows), "")
            # What all of the topic's sentences have in common proves nothing.
            vectors = unit_rows(vectors - np.outer(vectors @ centre, centre))
            found |= {e.id: _report_on(e, near, languages, vectors[own]) for e, near, own in batch}
            batch, rows = [], {}
    return found


def _nearby(corpus: Corpus, scope: Scope, first: date, last: date) -> Nearby:
    after = date.fromordinal(min(last.toordinal() + DAYS_AFTER, date.max.toordinal()))
    found, naming = corpus.around(first, last, after)
    # A forecast reports nothing.
    articles = {a.id: a for a in found if scope.holds(a) and (a.published or first) >= first}
    taken, published, openings = Counter[str](), Counter[str](), {}
    for article in articles.values():
        is_then = article.published is not None and article.published <= after
        published[article.lang] += is_then
        taken[article.lang] += 1
        if taken[article.lang] <= MOST_ARTICLES:
            is_far = taken[article.lang] <= _ARTICLES_READ_FAR
            openings[article.id] = is_then * (_SENTENCES_READ_FAR if is_far else OPENING_SENTENCES)
    named = {reference[:2] for reference in naming}
    statements = [
        Statement(
            Citation(i, start, start + len(text), text, articles[i].lang),
            articles[i],
            names_day=(i, position) in named,
            is_opening=position < OPENING_SENTENCES,
        )
        for i, position, start, text in sentences_about(corpus, openings, naming)
    ]
    return Nearby(statements, published)


def _probes(entry: Entry) -> list[tuple[str, str]]:
    return [(entry.text, entry.lang), *((c.quote, c.lang) for c in entry.citations if not c.lost)]


def _report_on(
    entry: Entry, nearby: Nearby, languages: Sequence[str], vectors: Vectors
) -> Reporting:
    """The vectors are the probes', then the statements'."""
    statements, probes = nearby.statements, _probes(entry)
    cited = [citation for citation in entry.citations if not citation.lost]
    asked, said = vectors[: len(probes)], vectors[len(probes) :]
    said_in = np.array([statement.citation.lang for statement in statements], str)
    same_language = said_in[:, None] == np.array([lang for _, lang in probes], str)
    closeness = (said @ asked.T - _SAME_LANGUAGE_HANDICAP * same_language).max(axis=1)
    closeness += _NAMES_DAY_BONUS * np.array([s.names_day for s in statements])
    closeness -= _FAR_DOWN_HANDICAP * np.array(
        [not (s.names_day or s.is_opening) for s in statements]
    )
    order = np.argsort(-closeness, kind="stable")
    presses = []
    for lang in languages:
        own = order[said_in[order] == lang]
        alike = own[closeness[own] >= _ALIKE]
        reports = [statements[row] for row in alike]
        # A citation is the analyst's word, or the draft's own source, wherever its article lies.
        best = next((c for c in cited if c.lang == lang), None)
        sources = max(_independent(reports, said[alike]), int(best is not None))
        held = nearby.published[lang]
        stance = Stance.REPORTED if sources else Stance.SILENT if held else Stance.NO_ARTICLES
        first = min(filter(None, (report.article.published for report in reports)), default=None)
        best = best or (statements[own[0]].citation if len(own) else None)
        presses.append(Press(lang, stance, sources, first, best, held))
    supporting = order[closeness[order] >= _ALIKE]
    return Reporting(tuple(presses), tuple(s.citation for s in _varied(statements, supporting)))


def _independent(reports: Sequence[Statement], vectors: Vectors) -> int:
    """One outlet is one source, and so are articles that are copies or share the sentence."""
    groups = np.array([report.article.duplicate_group for report in reports], np.int64)
    outlets = np.array([report.article.outlet.casefold() for report in reports], str)
    linked = (groups[:, None] == groups) | ((outlets[:, None] == outlets) & (outlets != ""))
    linked |= mean_the_same(vectors, vectors)
    return int(connected_components(linked, directed=False)[0]) if reports else 0


def _varied(statements: Sequence[Statement], best_first: np.ndarray) -> list[Statement]:
    """Each language's best, then the best of the rest, with no sentence twice."""
    distinct: dict[str, Statement] = {}
    for row in best_first:
        distinct.setdefault(" ".join(statements[row].citation.quote.split()), statements[row])
    leading = {s.citation.lang: s for s in reversed(distinct.values())}.values()
    return sorted(distinct.values(), key=lambda s: s not in leading)[:_MOST_SUPPORT]
