"""Search by meaning, across languages, with the built-in encoder."""

import numpy as np

from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.store import articles, caches
from tlsdesk.store.project import Project

_OPENING_SENTENCES = 6
_ARTICLES_A_STEP = 100
_MOST_RESULTS = 200
# Unrelated texts seldom come this close, and far weaker matches than the best are noise.
_LEAST_COSINE = 0.15
_SHARE_OF_BEST = 0.55


def search_by_meaning(
    project: Project, topic_id: int | None, query: str, progress: Progress
) -> list[int]:
    """The nearest first. An article is embedded the first time that a search needs it."""
    encoder = builtin_encoder()
    stored = caches.article_vectors(project, encoder.version, topic_id)
    vectors = {article_id: vector for article_id, vector in stored.items() if vector}
    missing = [article_id for article_id in stored if article_id not in vectors]
    for first in range(0, len(missing), _ARTICLES_A_STEP):
        progress("Indexing by meaning", first, len(missing))
        ids = missing[first : first + _ARTICLES_A_STEP]
        titles, openings = zip(
            *(articles.opening(project, i, _OPENING_SENTENCES) for i in ids), strict=True
        )
        embedded = unit_rows(0.5 * encoder.encode(titles, "") + encoder.encode(openings, ""))
        fresh = dict(zip(ids, map(np.ndarray.tobytes, embedded.astype(np.float16)), strict=True))
        caches.keep_article_vectors(project, encoder.version, fresh)
        vectors |= fresh
    if not vectors:
        return []
    ids = sorted(vectors)
    cosines = from_bytes([vectors[i] for i in ids]) @ encoder.encode([query], "")[0]
    enough = max(_LEAST_COSINE, _SHARE_OF_BEST * cosines.max())
    nearest = np.argsort(-cosines, kind="stable")[:_MOST_RESULTS]
    return [ids[row] for row in nearest if cosines[row] >= enough]
