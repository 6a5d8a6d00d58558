"""glibc keeps what a thread has freed, which after a few large runs is a gigabyte."""

import ctypes
import sys

_M_ARENA_MAX = -8


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def share_one_heap() -> None:
    """Among the threads that start later. The top of a thread's own heap is never given back."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def give_memory_back() -> None:
    _call_glibc("malloc_trim", 0)
