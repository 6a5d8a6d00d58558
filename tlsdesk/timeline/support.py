"""Which languages report an entry's event, judged by meaning among the sentences of its days."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.sparse.csgraph import connected_components

from tlsdesk.domain.timeline.support import Nearby, Press, Reporting, Stance, Statement
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows

# About one unrelated day in ten has an opening sentence as close as this.
_ALIKE = 0.29
_SAME_LANGUAGE_HANDICAP = 0.04
_NAMES_DAY_BONUS = 0.07
_FAR_DOWN_HANDICAP = 0.05
_COPY_COSINE = 0.95
_MOST_SUPPORT = 8
_TEXTS_A_BATCH = 3000


def reports_on(
    cases: Iterable[tuple[Entry, Nearby]], languages: Sequence[str], centre: Vectors
) -> Iterator[Reporting]:
    """`centre` is what all of the topic's sentences have in common, which proves nothing."""
    waiting = iter(cases)
    while True:
        # Encoded together, since neighbouring days share sentences, and all days share words.
        batch, rows = [], dict[str, int]()
        for entry, nearby in waiting:
            texts = [text for text, _ in _probes(entry)]
            texts += (statement.citation.quote for statement in nearby.statements)
            batch.append((entry, nearby, [rows.setdefault(text, len(rows)) for text in texts]))
            if len(rows) >= _TEXTS_A_BATCH:
                break
        if not batch:
            return
        vectors = builtin_encoder().encode(list(rows), "")
        vectors = unit_rows(vectors - np.outer(vectors @ centre, centre))
        yield from (_report_on(e, nearby, languages, vectors[own]) for e, nearby, own in batch)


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
        first = min(filter(None, (report.published for report in reports)), default=None)
        best = best or (statements[own[0]].citation if len(own) else None)
        presses.append(Press(lang, stance, sources, first, best, held))
    supporting = order[closeness[order] >= _ALIKE]
    return Reporting(tuple(presses), tuple(s.citation for s in _varied(statements, supporting)))


def _independent(reports: Sequence[Statement], vectors: Vectors) -> int:
    """One outlet is one source, and so are articles that are copies or share the sentence."""
    groups = np.array([report.duplicate_group for report in reports], np.int64)
    outlets = np.array([report.outlet.casefold() for report in reports], str)
    linked = (groups[:, None] == groups) | ((outlets[:, None] == outlets) & (outlets != ""))
    linked |= vectors @ vectors.T > _COPY_COSINE
    return int(connected_components(linked, directed=False)[0]) if reports else 0


def _varied(statements: Sequence[Statement], best_first: np.ndarray) -> list[Statement]:
    """Each language's best, then the best of the rest, with no sentence twice."""
    distinct: dict[str, Statement] = {}
    for row in best_first:
        distinct.setdefault(" ".join(statements[row].citation.quote.split()), statements[row])
    leading = {s.citation.lang: s for s in reversed(distinct.values())}.values()
    return sorted(distinct.values(), key=lambda s: s not in leading)[:_MOST_SUPPORT]
