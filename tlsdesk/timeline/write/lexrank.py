"""LexRank (Erkan and Radev, 2004): PageRank on the sentences that are alike enough."""

from collections.abc import Iterator

from tlsdesk.text.pagerank import pagerank
from tlsdesk.timeline.write.pool import Pool, best_first

THRESHOLD = 0.1


def lexrank(pool: Pool) -> Iterator[int]:
    return best_first(pagerank((pool.similarity > THRESHOLD).astype(float)))
