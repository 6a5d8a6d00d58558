"""Read slow formats in worker processes. A file that kills its reader costs only itself."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import ExitStack

from tlsdesk.collect.analysis import analyse_all
from tlsdesk.collect.findings import Finding, FoundArticle
from tlsdesk.collect.formats import read_source
from tlsdesk.collect.source import Source
from tlsdesk.collect.workers import MOST_WORKERS
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.domain.imports import Problem
from tlsdesk.domain.processes import Processes

_FILES_AHEAD = 16
_BYTES_AHEAD = 100_000_000


def read_slow_files(
    items: Iterator[Finding | Source], while_waiting: Callable[[], None]
) -> Generator[Finding, None, None]:
    """In the order given, so that articles get the same ids on every machine."""
    pending: deque[tuple[Source, Future[list[Finding]]]] = deque()
    with ExitStack() as stack:
        processes = stack.enter_context(Processes(MOST_WORKERS, while_waiting))

        def oldest() -> list[Finding]:
            nonlocal processes
            source, future = pending.popleft()
            while_waiting()
            try:
                return processes.result(future)
            except TlsdeskError:
                found = _read_alone(source, while_waiting)
            processes = stack.enter_context(Processes(MOST_WORKERS, while_waiting))
            for at, (waiting, _) in enumerate(list(pending)):
                pending[at] = waiting, processes.submit(_read, waiting)
            return found

        def is_full() -> bool:
            held = sum(len(source.data or b"") for source, _ in pending)
            return len(pending) > _FILES_AHEAD or held > _BYTES_AHEAD

        for item in items:
            if isinstance(item, Source):
                pending.append((item, processes.submit(_read, item)))
            while pending and (is_full() or not isinstance(item, Source)):
                yield from oldest()
            if not isinstance(item, Source):
                yield item
        while pending:
            yield from oldest()


def _read(source: Source) -> list[Finding]:
    try:
        findings = [found for found in read_source(source) if not isinstance(found, Source)]
    except Exception as error:  # The parsers are many, and none documents all that it raises.
        return [
            Problem(source.name, f"it could not be read ({type(error).__name__}: {error})"[:200])
        ]
    match findings:
        case [FoundArticle(topic, document)]:
            # This process has the language's rules loaded, which takes longer than using them.
            return [FoundArticle(topic, document, analyse_all([document])[0])]
    return findings


def _read_alone(source: Source, while_waiting: Callable[[], None]) -> list[Finding]:
    """When a worker dies, any of the files that were being read may be the cause."""
    with Processes(1, while_waiting) as processes:
        try:
            return processes.result(processes.submit(_read, source))
        except TlsdeskError:
            return [Problem(source.name, "its reader crashed, or ran out of memory")]
