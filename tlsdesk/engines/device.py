"""Run a CTranslate2 model on a CUDA device if one works, and otherwise on the processor."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

Model = TypeVar("Model")


def load_on_best_device(load: Callable[[str], Model], try_out: Callable[[Model], Any]) -> Model:
    import ctranslate2

    if ctranslate2.get_cuda_device_count():
        # A device is listed even when the CUDA libraries are missing; only a first use tells.
        with suppress(RuntimeError, ValueError):
            model = load("cuda")
            try_out(model)
            return model
    return load("cpu")
