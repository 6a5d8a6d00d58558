"""Run a CTranslate2 model on a CUDA device if one works, and otherwise on the processor."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any


def load_on_best_device(kind: Any, folder: Path, try_out: Callable[[Any], object]) -> Any:
    """`kind` is the library's class for the model."""
    import ctranslate2
    import loky

    if ctranslate2.get_cuda_device_count():
        # A device is listed even when the CUDA libraries are missing; only a first use tells.
        with suppress(RuntimeError, ValueError):
            model = kind(str(folder), "cuda", intra_threads=loky.cpu_count())
            try_out(model)
            return model
    return kind(str(folder), "cpu", intra_threads=loky.cpu_count())
