"""Work in other processes, which can be ended at once and never hold the window's interpreter."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any, TypeVar

from tlsdesk.domain.errors import TlsdeskError

Result = TypeVar("Result")

_POLL_SECONDS = 0.1


class Processes:
    """They start when first needed, and are ended on leaving `with`."""

    def __init__(self, most: int, while_waiting: Callable[[], None]) -> None:
        # Unlike multiprocessing, loky neither forks Qt nor runs the caller's script again.
        import loky

        self.count: int = min(loky.cpu_count(), most)
        self._while_waiting = while_waiting
        self._start: Callable[[], Any] = lambda: loky.ProcessPoolExecutor(
            self.count, env={"OPENBLAS_NUM_THREADS": "1"}
        )
        self._pool: Any = None

    def __enter__(self) -> "Processes":
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=error is not None)

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        self._pool = self._pool or self._start()
        try:
            future: Future[Result] = self._pool.submit(work, *arguments)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        return future

    def result(self, future: Future[Result]) -> Result:
        while not wait([future], _POLL_SECONDS).done:
            self._while_waiting()
        try:
            return future.result()
        except BrokenExecutor as error:
            cause = "A worker process died. What was saved is intact; try again to finish"
            raise TlsdeskError(cause) from error


def run_in_process(
    work: Callable[..., Result], arguments: tuple[object, ...], while_waiting: Callable[[], None]
) -> Result:
    with Processes(1, while_waiting) as processes:
        return processes.result(processes.submit(work, *arguments))
