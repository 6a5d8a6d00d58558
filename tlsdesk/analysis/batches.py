"""Analyse documents in worker processes, so that the window never waits for the interpreter."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from itertools import chain, islice
from typing import TypeVar

from tlsdesk.analysis.articles import analyse_all, bring_up_to_date
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.system.processes import Processes

Item = TypeVar("Item")
Label = TypeVar("Label")

MOST_WORKERS = 4
_BATCH_CHARACTERS = 400_000
_BATCH_ITEMS = 400
_MOST_GATHERED, _BATCHES_TO_GATHER_ONE_MORE = 6, 12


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


def gathered(batches: Iterator[Item]) -> Iterator[list[Item]]:
    """To be saved together: one at first, and more as the work goes on.

    A commit rewrites pages all over the indexes, so in a large project it costs as much as the
    rest of saving. What a cancel or a crash loses stays a small part of what was done.
    """
    done = 0
    while some := list(
        islice(batches, min(_MOST_GATHERED, 1 + done // _BATCHES_TO_GATHER_ONE_MORE))
    ):
        yield some
        done += len(some)


def analyse_batches(
    batches: Iterator[tuple[Label, list[Document]]], processes: Processes
) -> Iterator[tuple[Label, list[Analysis]]]:
    """Analyse each batch's documents, in order, reading only a few batches ahead."""
    bare = ((label, [replace(d, capture=None) for d in batch]) for label, batch in batches)
    return _in_order(analyse_all, bare, lambda document: len(document.text), processes)


def update_batches(
    batches: Iterator[tuple[Label, list[tuple[Document, Analysis]]]], processes: Processes
) -> Iterator[tuple[Label, list[Analysis]]]:
    return _in_order(bring_up_to_date, batches, lambda pair: len(pair[0].text), processes)


def _in_order(
    work: Callable[[list[Item]], list[Analysis]],
    batches: Iterator[tuple[Label, list[Item]]],
    size_of: Callable[[Item], int],
    processes: Processes,
) -> Iterator[tuple[Label, list[Analysis]]]:
    first = list(islice(batches, 2))
    if sum(size_of(item) for _, items in first for item in items) < _BATCH_CHARACTERS:
        # Too little to repay starting the processes.
        yield from ((label, work(items)) for label, items in first)
        first = []
    pending: deque[tuple[Label, Future[list[Analysis]] | None]] = deque()

    def oldest() -> tuple[Label, list[Analysis]]:
        label, future = pending.popleft()
        return label, processes.result(future) if future else []

    for label, items in chain(first, batches):
        pending.append((label, processes.submit(work, items) if items else None))
        if len(pending) >= 2 * processes.count + _MOST_GATHERED:
            yield oldest()
    while pending:
        yield oldest()
