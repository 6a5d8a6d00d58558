"""What a sentence encoder must offer."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    version: str
    """Names the model, and differs whenever its vectors may."""
    is_instant: bool
    """True when encoding costs less than reading a cache would."""

    def encode(self, sentences: Sequence[str], lang: str) -> Vectors:
        """A row of unit length for each sentence, or of zeros if nothing in it is known."""


def unit_rows(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)
