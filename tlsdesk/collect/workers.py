"""Analyse documents in worker processes, so that the window never waits for the interpreter."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from itertools import chain, islice
from typing import Any, TypeVar

from tlsdesk.collect.analysis import analyse_all
from tlsdesk.domain.articles import Analysis, Document
from tlsdesk.domain.errors import TlsdeskError

Item = TypeVar("Item")

_BATCH_CHARACTERS = 400_000
_BATCH_ITEMS = 400
_MAX_WORKERS = 4
_POLL_SECONDS = 0.1


def batched(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += size_of(item)
        if characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_ITEMS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


class Analyser:
    """Starts its processes only for a job that repays them, and ends them on leaving `with`."""

    def __init__(self, while_waiting: Callable[[], None]) -> None:
        self._while_waiting = while_waiting
        self._pool: Any = None
        self._workers = 1

    def __enter__(self) -> "Analyser":
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)

    def map(
        self, batches: Iterator[tuple[Item, list[Document]]]
    ) -> Iterator[tuple[Item, list[Analysis]]]:
        """Analyse each batch's documents, in order, reading only a few batches ahead."""
        first = list(islice(batches, 2))
        if sum(len(d.text) for _, documents in first for d in documents) < _BATCH_CHARACTERS / 2:
            yield from ((label, analyse_all(documents)) for label, documents in first)
            first = []
        pending: deque[tuple[Item, Future[list[Analysis]] | None]] = deque()
        for label, documents in chain(first, batches):
            pending.append((label, self._submit(documents) if documents else None))
            if len(pending) > 2 * self._workers:
                yield self._finish(*pending.popleft())
        while pending:
            yield self._finish(*pending.popleft())

    def _submit(self, documents: list[Document]) -> Future[list[Analysis]]:
        # Unlike multiprocessing, loky neither forks Qt nor runs the caller's script again.
        import loky

        if self._pool is None:
            self._workers = min(loky.cpu_count(), _MAX_WORKERS)
            self._pool = loky.ProcessPoolExecutor(self._workers, env={"OPENBLAS_NUM_THREADS": "1"})
        try:
            future: Future[list[Analysis]] = self._pool.submit(analyse_all, documents)
        except loky.BrokenProcessPool as error:
            raise _worker_died() from error
        return future

    def _finish(
        self, label: Item, future: Future[list[Analysis]] | None
    ) -> tuple[Item, list[Analysis]]:
        if future is None:
            return label, []
        while not wait([future], _POLL_SECONDS).done:
            self._while_waiting()
        import loky

        try:
            return label, future.result()
        except loky.BrokenProcessPool as error:
            raise _worker_died() from error


def _worker_died() -> TlsdeskError:
    return TlsdeskError("A worker process died. What was saved is intact; try again to finish")
