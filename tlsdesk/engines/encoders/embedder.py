"""Embed sentences of any languages, each only once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.protocol import Encoder, Vectors

_SENTENCES_A_STEP = 48


class EmbeddingCache(Protocol):
    def lookup(self, model: str, texts: Sequence[str]) -> Mapping[str, bytes]: ...

    def keep(self, model: str, vectors: Mapping[str, bytes]) -> None: ...


class Embedder:
    def __init__(self, encoder: Encoder, cache: EmbeddingCache, progress: Progress) -> None:
        self._encoder, self._cache, self._progress = encoder, cache, progress

    def __call__(self, sentences: Sequence[tuple[str, str]]) -> Vectors:
        """Takes each sentence's text and language."""
        if not self._encoder.is_instant:
            return self._through_cache(sentences)
        rows: dict[str, list[int]] = defaultdict(list)
        for row, (_, lang) in enumerate(sentences):
            rows[lang].append(row)
        parts = [self._encoder.encode([sentences[r][0] for r in rows[lang]], lang) for lang in rows]
        return np.vstack(parts)[np.argsort([row for lang in rows for row in rows[lang]])]

    def _through_cache(self, sentences: Sequence[tuple[str, str]]) -> Vectors:
        """The neural encoders are multilingual, so a vector depends on the text alone."""
        model = self._encoder.version
        known = dict(self._cache.lookup(model, [text for text, _ in sentences]))
        missing = sorted({text for text, _ in sentences} - known.keys(), key=lambda t: (len(t), t))
        for first in range(0, len(missing), _SENTENCES_A_STEP):
            self._progress("Embedding sentences", first, len(missing))
            texts = missing[first : first + _SENTENCES_A_STEP]
            vectors = self._encoder.encode(texts, "").astype(np.float16)
            fresh = {text: vector.tobytes() for text, vector in zip(texts, vectors, strict=True)}
            self._cache.keep(model, fresh)
            known |= fresh
        return from_bytes([known[text] for text, _ in sentences])


def from_bytes(vectors: Sequence[bytes]) -> Vectors:
    return np.frombuffer(b"".join(vectors), np.float16).reshape(len(vectors), -1).astype(np.float32)
