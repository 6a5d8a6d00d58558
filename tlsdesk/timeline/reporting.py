"""Which languages report an entry's event, judged by meaning among the sentences of its days."""

from collections.abc import Sequence

import numpy as np
from networkx.utils import UnionFind

from tlsdesk.domain.reporting import Nearby, Press, Reporting, Stance, Statement
from tlsdesk.domain.timelines import Entry
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows

# About one unrelated day in ten has an opening sentence as close as this.
_ALIKE = 0.29
_SAME_LANGUAGE_HANDICAP = 0.04
_NAMES_DAY_BONUS = 0.07
_FAR_DOWN_HANDICAP = 0.05
_COPY_COSINE = 0.95
_MOST_SUPPORT = 8


def report_on(entry: Entry, nearby: Nearby, languages: Sequence[str], centre: Vectors) -> Reporting:
    """`centre` is what all of the topic's sentences have in common, which proves nothing."""
    statements = nearby.statements
    cited = [citation for citation in entry.citations if not citation.lost]
    probes = [(entry.text, entry.lang), *((c.quote, c.lang) for c in cited)]
    texts = [*(text for text, _ in probes), *(s.citation.quote for s in statements)]
    vectors = builtin_encoder().encode(texts, "")
    vectors = unit_rows(vectors - np.outer(vectors @ centre, centre))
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
    sources: UnionFind[int | str] = UnionFind()
    for report in reports:
        outlets = [report.outlet.casefold()] if report.outlet else []
        sources.union(report.duplicate_group, *outlets)
    for one, other in np.argwhere(np.triu(vectors @ vectors.T > _COPY_COSINE, 1)):
        sources.union(reports[one].duplicate_group, reports[other].duplicate_group)
    return len({sources[report.duplicate_group] for report in reports})


def _varied(statements: Sequence[Statement], best_first: np.ndarray) -> list[Statement]:
    """Each language's best, then the best of the rest, with no sentence twice."""
    distinct: dict[str, Statement] = {}
    for row in best_first:
        distinct.setdefault(" ".join(statements[row].citation.quote.split()), statements[row])
    leading = {s.citation.lang: s for s in reversed(distinct.values())}.values()
    return sorted(distinct.values(), key=lambda s: s not in leading)[:_MOST_SUPPORT]
