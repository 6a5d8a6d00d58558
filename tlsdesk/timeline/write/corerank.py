"""CoreRank (Tixier et al., 2017): cover the words in the densest part of the word graph."""

import math
from collections.abc import Iterator, Sequence

import networkx as nx
import numpy as np

from tlsdesk.timeline.write.pool import Matrix, Pool, count_terms, greedily

WINDOW, KEYWORD_SHARE, DIVERSITY, COST_EXPONENT = 6, 0.15, 2.0, 0.5


def word_scores(sentences: Sequence[Sequence[str]]) -> dict[str, int]:
    """The sum of the core numbers of each word's neighbours."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(word for words in sentences for word in words)
    graph.add_edges_from(
        (word, other)
        for words in sentences
        for position, word in enumerate(words)
        for other in words[position + 1 : position + WINDOW]
        if other != word
    )
    cores = nx.core_number(graph)
    return {word: sum(cores[other] for other in graph[word]) for word in graph}


def corerank(pool: Pool) -> Iterator[int]:
    scores = word_scores(pool.stems)
    keywords = sorted(scores, key=lambda word: -scores[word])[
        : math.ceil(KEYWORD_SHARE * len(scores))
    ]
    total, wanted = sum(scores[word] for word in keywords) or 1, set(keywords)
    found = [[word for word in words if word in wanted] for words in pool.stems]
    coverage = np.array([sum(scores[word] for word in words) / total for words in found])
    has_keyword = count_terms(found).sign()
    costs = np.maximum([len(words) for words in pool.stems], 1) ** COST_EXPONENT

    def gains(chosen: list[int]) -> Matrix:
        is_new = has_keyword[chosen].sum(axis=0) == 0
        return np.asarray(
            (coverage + DIVERSITY * (has_keyword @ is_new) / max(len(keywords), 1)) / costs
        )

    return greedily(len(pool), gains)
