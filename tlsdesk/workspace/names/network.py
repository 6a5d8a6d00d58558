"""Who appears with whom."""

from collections.abc import Sequence
from itertools import accumulate, chain

import networkx as nx
import numpy as np
from scipy.sparse import csr_array, triu

from tlsdesk.domain.corpus.names import Name
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import names


def network(
    project: Project, candidates: Sequence[Name], around: Name | None, limit: int
) -> "nx.Graph[int]":
    held = [around, *(n for n in candidates if n.id != around.id)] if around else list(candidates)
    articles = [names.unordered_article_ids(project, name) for name in held]
    ids = np.fromiter(chain.from_iterable(articles), np.int64)
    starts = [0, *accumulate(map(len, articles))]
    shape = (len(held), int(ids.max(initial=0)) + 1)
    holds = csr_array((np.ones(len(ids), np.int32), ids, starts), shape=shape)
    kept = np.arange(len(held))
    if around:
        shared = (holds @ holds[[0]].T).toarray().ravel()
        kept = np.argsort(-shared, kind="stable")[: max(1, np.count_nonzero(shared))]
    kept = kept[:limit]
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from((held[n].id, {"name": held[n]}) for n in kept)
    pairs = triu(holds[kept] @ holds[kept].T, k=1, format="coo")
    graph.add_weighted_edges_from(
        (held[kept[one]].id, held[kept[other]].id, int(count))
        for one, other, count in zip(pairs.row, pairs.col, pairs.data, strict=True)
    )
    return graph
