"""An article's vector, made once at import. Runs and search by meaning both read it."""

from collections.abc import Sequence

import numpy as np

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.protocol import unit_rows

OPENING_SENTENCES = 6


def article_vectors(titles: Sequence[str], openings: Sequence[str]) -> list[bytes]:
    both = builtin_encoder().encode([*titles, *openings], "")
    vectors = unit_rows(0.5 * both[: len(titles)] + both[len(titles) :])
    return [vector.tobytes() for vector in vectors.astype(np.float16)]
