"""Have background threads load new modules one at a time.

Python locks each module by itself. Two jobs that enter SciPy by different doors can each wait for
the other, and Python then hands one of them a half-loaded module, which fails its job.
"""

import importlib
import threading
from functools import cache
from typing import Any


@cache
def import_in_turn() -> None:
    """An `import` of what is loaded already does not wait, and the window never does."""
    machinery: Any = vars(importlib)["_bootstrap"]  # No public hook comes before a module's lock.
    load, turn = machinery._find_and_load, threading.RLock()

    def load_in_turn(*arguments: object) -> object:
        if threading.current_thread() is threading.main_thread():
            return load(*arguments)
        with turn:
            return load(*arguments)

    machinery._find_and_load = load_in_turn
