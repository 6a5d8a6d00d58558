"""PageRank (Page et al., 1999) on the reference graph."""

from datetime import date

import networkx as nx

# References run back in time, so a long walk would pile all the rank on the first days.
_DAMPING = 0.3


def rank_days(graph: "nx.DiGraph[date]") -> dict[date, float]:
    """A walk starts on a day as often as that day's articles cast votes."""
    starts = {day: float(votes) for day, votes in graph.out_degree(weight="weight")}
    if not any(starts.values()):
        return {}
    ranks = nx.pagerank(graph, _DAMPING, personalization=starts, tol=1e-10)
    # What a day earns from others: its own share of the starts is only the volume of its press.
    total = sum(starts.values())
    return {day: rank - (1 - _DAMPING) * starts[day] / total for day, rank in ranks.items()}
