"""Wait for a call that cannot be interrupted, and still hear a cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")

_POLL_SECONDS = 0.1


def wait_for(work: Callable[[], Result], meanwhile: Callable[[], None]) -> Result:
    """`meanwhile` is called often, and may raise."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:  # Raised again below.
            future.set_exception(error)

    # Not an executor's thread, which Python would wait for before it exits.
    threading.Thread(target=run, daemon=True).start()
    while not wait([future], _POLL_SECONDS).done:
        meanwhile()
    return future.result()
