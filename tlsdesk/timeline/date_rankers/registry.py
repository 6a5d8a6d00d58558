"""Rank a period's days by one of the date rankers that need no fitting."""

from collections.abc import Sequence
from datetime import date

from tlsdesk.domain.timeline.methods import Method
from tlsdesk.timeline.date_rankers import counts, graph
from tlsdesk.timeline.sources import Sources

_ON_THE_GRAPH = {"pagerank": graph.pagerank, "hits": graph.hits, "degree": graph.degree}
_BY_COUNTING = {"mentions": counts.mentions, "publications": counts.publications}


def rank_days(sources: Sources, days: Sequence[date], method: Method) -> dict[date, float]:
    """Each day's importance from 0 up, the most important first."""
    if method.date_ranker in _BY_COUNTING:
        ranks = _BY_COUNTING[method.date_ranker](sources)
    else:
        ranks = _ON_THE_GRAPH[method.date_ranker](
            graph.date_graph(sources, method.edge_weight, method.threshold)
        )
    importance = {day: max(0.0, round(ranks[day], 10)) for day in days}
    return dict(sorted(importance.items(), key=lambda item: -item[1]))
