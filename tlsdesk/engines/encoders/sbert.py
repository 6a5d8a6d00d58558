"""sentence-transformers models: converted ones on CTranslate2, and any other by the library."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tlsdesk.engines.device import load_on_best_device
from tlsdesk.engines.encoders import library
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows

HEAD_FILE = "head.json"
_BATCH_TOKENS = 512


def load_with_library(folder: Path) -> Any:
    """From a folder only, so that the hub is never asked, and never running the model's code."""
    library.require()
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return SentenceTransformer(
        str(folder), device="cpu", local_files_only=True, trust_remote_code=False
    )


class LibraryEncoder:
    is_instant = False

    def __init__(self, folder: Path, version: str) -> None:
        self.version = version
        self._model = load_with_library(folder)
        self._one_at_a_time = threading.Lock()  # Its tokenizer cannot be shared.

    def encode(self, sentences: Sequence[str], lang: str) -> Vectors:
        with self._one_at_a_time:
            return unit_rows(self._model.encode(list(sentences), show_progress_bar=False))


class ConvertedEncoder:
    """The Transformer runs in int8; pooling and the dense layers follow in NumPy."""

    is_instant = False

    def __init__(self, folder: Path, version: str) -> None:
        import ctranslate2
        from tokenizers import Tokenizer

        self.version = version
        self._head = json.loads((folder / HEAD_FILE).read_text(encoding="utf-8"))
        with np.load(folder / "dense.npz") as dense:
            self._dense = dict(dense)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._head["max_tokens"])
        self._model = load_on_best_device(
            ctranslate2.Encoder, folder / "model", lambda model: model.forward_batch([[0]])
        )

    def encode(self, sentences: Sequence[str], lang: str) -> Vectors:
        texts = [text.lower() if self._head["lower_case"] else text for text in sentences]
        tokens = [
            each.ids for each in self._tokenizer.encode_batch_fast([t.strip() for t in texts])
        ]
        order = sorted(range(len(tokens)), key=lambda index: -len(tokens[index]))
        pooled: list[Vectors] = []
        while len(pooled) < len(order):
            first = len(pooled)
            size = max(1, _BATCH_TOKENS // len(tokens[order[first]]))
            pooled += self._pool([tokens[index] for index in order[first : first + size]])
        vectors = np.array(pooled)[np.argsort(order)]
        for number, has_tanh in enumerate(self._head["dense_tanh"]):
            vectors = vectors @ self._dense[f"weight{number}"].T + self._dense[f"bias{number}"]
            vectors = np.tanh(vectors) if has_tanh else vectors
        return unit_rows(vectors)

    def _pool(self, batch: list[list[int]]) -> list[Vectors]:
        import ctranslate2

        states = self._model.forward_batch(batch).last_hidden_state
        states = np.array(states.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu))
        if self._head["pooling"] == "cls":
            return list(states[:, 0])
        return [state[: len(ids)].mean(axis=0) for state, ids in zip(states, batch, strict=True)]
