"""Work in other processes, which can be ended at once and never hold the window's interpreter."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from tlsdesk.domain.errors import TlsdeskError

Result = TypeVar("Result")

ENDING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_POLL_SECONDS = 0.1
_NICENESS = 8
_NOTICES_A_DEATH_WITHIN_SECONDS = 1


def collect_garbage_seldom() -> None:
    """At Python's own pace, walking the word lists and caches takes a tenth of all time."""
    gc.set_threshold(100_000, 20, 20)


@contextmanager
def without_collecting() -> Iterator[None]:
    """For making millions of objects that all last, which the collector would walk in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _follow_parent(lifeline: Any) -> None:
    """Runs in each worker. The pipe ends when the parent does, however that happens."""

    def end_with_it() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    collect_garbage_seldom()
    if sys.platform != "win32":
        os.nice(_NICENESS)  # The parent draws the window, and saves what all the workers make.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches us too, but the parent decides.
    threading.Thread(target=end_with_it, daemon=True).start()


class Processes:
    """They start when first needed, and are ended on leaving `with`."""

    def __init__(self, most: int, while_waiting: Callable[[], None]) -> None:
        # Unlike multiprocessing, loky neither forks Qt nor runs the caller's script again.
        import loky

        self.count: int = min(loky.cpu_count(), most)
        self._while_waiting = while_waiting
        self._pool: Any = None
        self._pipes = ExitStack()

    def _start(self) -> Any:
        from multiprocessing import Pipe

        import loky

        lifeline, _ = (self._pipes.enter_context(end) for end in Pipe(duplex=False))
        return loky.ProcessPoolExecutor(
            self.count,
            initializer=_follow_parent,
            initargs=(lifeline,),
            # loky would take full caches for a leak, and warn and start the worker again.
            env={"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "6e8"},
        )

    def __enter__(self) -> "Processes":
        return self

    def __exit__(self, error: object, *details: object) -> None:
        self.stop(kill=error is not None)

    def stop(self, *, kill: bool) -> None:
        """More work starts new ones."""
        with self._pipes:
            if self._pool is not None:
                self._free_if_stuck()
                self._pool.shutdown(kill_workers=kill)
                self._pool = None

    def submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        if self._pool is None:
            self._pool = self._start()
            # On another thread, where Ctrl+C cannot leave the pool half started.
            with ThreadPoolExecutor(1) as starter:
                starter.submit(self._pool.submit, int).result()
        try:
            future: Future[Result] = self._pool.submit(work, *arguments)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
        return future

    def result(self, future: Future[Result]) -> Result:
        while not wait([future], _POLL_SECONDS).done:
            self._free_if_stuck()
            self._while_waiting()
        try:
            return future.result()
        except BrokenExecutor as error:
            cause = "A worker process died. What was saved is intact; try again to finish"
            raise TlsdeskError(cause) from error

    def _free_if_stuck(self) -> None:
        """If a worker dies halfway through an answer, loky waits for the rest for ever."""
        pool = self._pool
        manager = pool._executor_manager_thread
        if manager and any(worker.exitcode for worker in list(pool._processes.values())):
            manager.join(_NOTICES_A_DEATH_WITHIN_SECONDS)
            if workers := list(pool._processes.values()):
                for worker in workers:
                    worker.terminate()
                pool._result_queue._writer.close()


def run_in_process(
    work: Callable[..., Result], arguments: tuple[object, ...], while_waiting: Callable[[], None]
) -> Result:
    with Processes(1, while_waiting) as processes:
        return processes.result(processes.submit(work, *arguments))
