"""Centroid ranking (after Radev et al., 2004), in which no article vouches for itself."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.candidates import Candidate

_OWN_ARTICLE = 0.25
_OTHER_LANGUAGE = 1.5
"""Only names, numbers and cognates match across languages, so such a match says more."""


def agreement(candidates: Sequence[Candidate], vectors: Vectors) -> NDArray[np.float64]:
    """From 0 to 1: how far the day's other sentences say the same as each one."""
    articles = np.array([candidate.article.id for candidate in candidates])
    languages = np.array([candidate.article.lang for candidate in candidates])
    votes = np.array([c.weight * (1.0 if c.names_its_day else 0.5) for c in candidates])
    similarity = np.maximum(vectors @ vectors.T, 0) ** 2
    np.fill_diagonal(similarity, 0)
    similarity[articles[:, None] == articles] *= _OWN_ARTICLE
    similarity[languages[:, None] != languages] *= _OTHER_LANGUAGE
    # Past this, one sentence is a copy of the other, and no further witness.
    scores: NDArray[np.float64] = np.minimum(similarity, 0.5) @ votes
    return scores / scores.max() if scores.any() else np.ones(len(candidates))
