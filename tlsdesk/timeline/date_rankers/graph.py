"""PageRank, HITS and degree on the date graph (Magdeska, 2021, 5.2.3)."""

from collections import Counter
from datetime import date

import networkx as nx

from tlsdesk.timeline.sources import Sources


def date_graph(sources: Sources, edge_weight: str, threshold: float) -> "nx.Graph[date]":
    """Undirected. An edge joins the day of publication to each day that a sentence names."""
    graph: nx.Graph[date] = nx.Graph()
    graph.add_nodes_from(sources.days())
    links = Counter(
        (min(article.published, reference.day), max(article.published, reference.day))
        for article in sources.articles.values()
        if article.published
        for reference in sources.references[article.id]
    )
    for (first, second), count in sorted(links.items()):
        weight = count if edge_weight == "reference" else (second - first).days
        if weight >= threshold and weight:
            graph.add_edge(first, second, weight=weight)
    return graph


def pagerank(graph: "nx.Graph[date]") -> dict[date, float]:
    return nx.pagerank(graph, tol=1e-9, max_iter=1000)


def hits(graph: "nx.Graph[date]") -> dict[date, float]:
    """Authorities, which on an undirected graph are also the hubs."""
    if graph.number_of_edges() == 0 or len(graph) < 3:
        return degree(graph)
    return nx.hits(graph, max_iter=1000, nstart=dict.fromkeys(graph, 1.0))[1]


def degree(graph: "nx.Graph[date]") -> dict[date, float]:
    return {day: float(count) for day, count in graph.degree()}
