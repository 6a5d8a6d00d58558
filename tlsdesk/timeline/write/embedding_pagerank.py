"""PageRank on a graph weighted by the cosines of sentence vectors (Magdeska, 2021, 5.2.5)."""

from collections.abc import Iterator

from tlsdesk.text.pagerank import pagerank
from tlsdesk.timeline.write.pool import Pool, best_first, without_loops


def embedding_pagerank(pool: Pool) -> Iterator[int]:
    return best_first(pagerank(without_loops(pool.similarity.clip(min=0))))
