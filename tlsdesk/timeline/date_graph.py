"""The reference graph: an edge runs from the day of publication to each day that is named."""

import math
from datetime import date

import networkx as nx

from tlsdesk.domain.articles import MentionKind
from tlsdesk.domain.evidence import DayReference
from tlsdesk.timeline.sources import Sources

LEAD_SENTENCES = 3
"""A report's first sentences say what happened."""

_PUBLICATION_VOTE = 0.3
_LEAD_VOTE = 1.0
_BODY_VOTE = 0.5
_RECALLED_VOTE = 1.5
_FORECAST_VOTE = 0.4
_DAYS_UNTIL_RECALLED = 7


def reference_graph(sources: Sources) -> "nx.DiGraph[date]":
    """Pooled over all languages. An article votes once for a day, however often it names it."""
    edges: dict[tuple[date, date], float] = {}
    for article in sources.articles.values():
        votes = {article.published: _PUBLICATION_VOTE} if article.published else {}
        for reference in sources.references[article.id]:
            vote = _vote(reference, article.published)
            votes[reference.day] = max(vote, votes.get(reference.day, 0.0))
        # A chronology names a hundred days, and should not outvote a hundred reports.
        weight = sources.weights[article.id] / math.sqrt(max(1, len(votes) / 4))
        for day, vote in votes.items():
            edge = (article.published or day, day)
            edges[edge] = edges.get(edge, 0.0) + weight * vote
    graph: nx.DiGraph[date] = nx.DiGraph()
    graph.add_weighted_edges_from((*edge, weight) for edge, weight in edges.items())
    return graph


def _vote(reference: DayReference, published: date | None) -> float:
    age = (published - reference.day).days if published else 0
    if age < 0:
        return _FORECAST_VOTE
    # A day that the press still cites by its date a week on has proved to matter.
    if reference.kind == MentionKind.EXPLICIT and age > _DAYS_UNTIL_RECALLED:
        return _RECALLED_VOTE
    return _LEAD_VOTE if reference.position < LEAD_SENTENCES else _BODY_VOTE
