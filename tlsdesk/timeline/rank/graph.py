"""PageRank, HITS and degree on the date graph (Magdeska, 2021, 5.2.3)."""

from datetime import date

import networkx as nx
import numpy as np

from tlsdesk.timeline.sources import UNDATED, as_dates, day_pairs
from tlsdesk.timeline.stages import Ranking, Story


def date_graph(story: Story) -> "nx.Graph[date]":
    """Undirected. An edge joins the day of publication to each day that a sentence names."""
    sources = story.candidates.sources
    graph: nx.Graph[date] = nx.Graph()
    graph.add_nodes_from(sources.days)
    published, named = sources.articles.published[sources.references.rows], sources.references.days
    ends = np.sort([published, named], axis=0)[:, published != UNDATED]
    firsts, seconds, links = day_pairs(*ends)
    counts = np.bincount(links).tolist()
    for first, second, count in zip(as_dates(firsts), as_dates(seconds), counts, strict=True):
        weight = count if story.edge_weight == "reference" else (second - first).days
        if weight >= story.threshold and weight:
            graph.add_edge(first, second, weight=weight)
    return graph


def pagerank(story: Story) -> Ranking:
    return story.ranked_by(nx.pagerank(date_graph(story), tol=1e-9, max_iter=1000))


def hits(story: Story) -> Ranking:
    """Authorities, which on an undirected graph are also the hubs."""
    graph = date_graph(story)
    if graph.number_of_edges() == 0 or len(graph) < 3:
        return degree(story)
    return story.ranked_by(nx.hits(graph, max_iter=1000, nstart=dict.fromkeys(graph, 1.0))[1])


def degree(story: Story) -> Ranking:
    return story.ranked_by(dict(date_graph(story).degree()))
