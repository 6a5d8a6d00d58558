"""Convert a sentence-transformers model to CTranslate2, so that using it needs no torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from tlsdesk.domain.errors import ModelError
from tlsdesk.engines.encoders import library
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.engines.encoders.sbert import HEAD_FILE, ConvertedEncoder, load_with_library

_PROBES = [
    "The government declared a state of emergency on Friday.",
    "Los pescadores bloquearon el puerto.",
    "会议于周五举行。",
]
_FAITHFUL_COSINE = 0.98


def prepare(source: Path, target: Path) -> None:
    """Leave in `target` the converted model if that is faithful, or else the model as it is."""
    library.require()
    try:
        model = load_with_library(source)
        expected = unit_rows(model.encode(_PROBES, show_progress_bar=False))
    except Exception as error:  # The library raises whatever its parts do.
        reason = str(error).partition("\n")[0]
        raise ModelError(f"not a usable sentence-transformers model: {reason}") from None
    try:
        _convert(model, source, target)
        cosines = (ConvertedEncoder(target, "").encode(_PROBES, "en") * expected).sum(axis=1)
        is_faithful = cosines.min() >= _FAITHFUL_COSINE
    except (ValueError, RuntimeError, AttributeError, KeyError):  # Another architecture.
        is_faithful = False
    if not is_faithful:
        shutil.rmtree(target, ignore_errors=True)
        model.save(str(target), create_model_card=False)


def _convert(model: Any, source: Path, target: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    transformer, pooling, *rest = model
    dense = [layer for layer in rest if type(layer).__name__ == "Dense"]
    head = {
        "max_tokens": model.max_seq_length,
        "lower_case": transformer.do_lower_case,
        "pooling": pooling.get_config_dict()["pooling_mode"],
        "dense_tanh": [type(layer.activation_function).__name__ == "Tanh" for layer in dense],
    }
    arrays: dict[str, Any] = {}
    for number, layer in enumerate(dense):
        weight, bias = layer.linear.weight.detach().numpy(), layer.linear.bias
        arrays[f"weight{number}"] = weight
        arrays[f"bias{number}"] = (
            np.zeros_like(weight[:, 0]) if bias is None else bias.detach().numpy()
        )
    target.mkdir(parents=True, exist_ok=True)
    TransformersConverter(str(source)).convert(str(target / "model"), quantization="int8")
    transformer.tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    np.savez(target / "dense.npz", **arrays)
    (target / HEAD_FILE).write_text(json.dumps(head), encoding="utf-8")
