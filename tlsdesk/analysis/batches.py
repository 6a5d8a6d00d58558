"""Analyse documents in worker processes, so that the window never waits for the interpreter."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from itertools import chain, islice
from typing import TypeVar

from tlsdesk.analysis.articles import analyse_all
from tlsdesk.domain.corpus.documents import Analysis, Document
from tlsdesk.system.processes import Processes

Item = TypeVar("Item")

MOST_WORKERS = 4
_BATCH_CHARACTERS = 400_000
_BATCH_ITEMS = 400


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


def analyse_batches(
    batches: Iterator[tuple[Item, list[Document]]], processes: Processes
) -> Iterator[tuple[Item, list[Analysis]]]:
    """Analyse each batch's documents, in order, reading only a few batches ahead."""
    first = list(islice(batches, 2))
    if sum(len(d.text) for _, documents in first for d in documents) < _BATCH_CHARACTERS / 2:
        # Too little to repay starting the processes.
        yield from ((label, analyse_all(documents)) for label, documents in first)
        first = []
    pending: deque[tuple[Item, Future[list[Analysis]] | None]] = deque()

    def oldest() -> tuple[Item, list[Analysis]]:
        label, future = pending.popleft()
        return label, processes.result(future) if future else []

    for label, documents in chain(first, batches):
        pending.append((label, _submitted(documents, processes)))
        if len(pending) > 2 * processes.count:
            yield oldest()
    while pending:
        yield oldest()


def _submitted(documents: list[Document], processes: Processes) -> Future[list[Analysis]] | None:
    bare = [replace(document, capture=None) for document in documents]
    return processes.submit(analyse_all, bare) if bare else None
