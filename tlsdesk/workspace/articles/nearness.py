"""How near articles are in meaning to some words."""

from collections.abc import Sequence

import numpy as np

from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project

_ARTICLES_A_STEP = 2000


def cosines_with(project: Project, words: str, ids: Sequence[int], progress: Progress) -> Vectors:
    """One for each id. An article that is gone has 0."""
    wanted, found = builtin_encoder().encode([words], "")[0], np.zeros(len(ids), np.float32)
    order = np.argsort(ids)
    in_order = np.array(ids)[order]
    for first in range(0, len(ids), _ARTICLES_A_STEP):
        progress("Searching", first, len(ids))
        if held := articles.vectors(project, in_order[first : first + _ARTICLES_A_STEP].tolist()):
            rows = order[np.searchsorted(in_order, list(held))]
            found[rows] = from_bytes(list(held.values())) @ wanted
    return found
