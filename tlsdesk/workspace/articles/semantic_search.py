"""Search by meaning, across languages, with the built-in encoder."""

from collections.abc import Sequence

import numpy as np

from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project
from tlsdesk.workspace.articles.annotations import retag

_MOST_RESULTS = 200
_ARTICLES_A_STEP = 2000
# Unrelated texts seldom come this close, and far weaker matches than the best are noise.
_LEAST_COSINE = 0.15
_SHARE_OF_BEST = 0.55


def search_by_meaning(
    project: Project, among: Sequence[int], query: str, progress: Progress
) -> list[int]:
    retag(project, progress)
    wanted, among = builtin_encoder().encode([query], "")[0], sorted(among)
    ids: list[int] = []
    parts = []
    for first in range(0, len(among), _ARTICLES_A_STEP):
        progress("Searching", first, len(among))
        if vectors := articles.vectors(project, among[first : first + _ARTICLES_A_STEP]):
            ids += vectors
            parts.append(from_bytes(list(vectors.values())) @ wanted)
    if not ids:
        return []
    cosines = np.concatenate(parts)
    enough = max(_LEAST_COSINE, _SHARE_OF_BEST * cosines.max())
    nearest = np.argsort(-cosines, kind="stable")[:_MOST_RESULTS]
    return [ids[row] for row in nearest if cosines[row] >= enough]
