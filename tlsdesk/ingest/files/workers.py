"""Read slow formats in worker processes. A file that kills or stalls one costs only itself."""

import tempfile
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from tlsdesk.analysis.articles import analyse_all
from tlsdesk.analysis.batches import MOST_WORKERS
from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.ingest.files.source import READING_A_SCAN, Source
from tlsdesk.ingest.findings import Finding, FoundArticle
from tlsdesk.ingest.formats import read_source
from tlsdesk.system.processes import Processes

SECONDS_A_FILE = 30
SECONDS_A_MEGABYTE = 10
SECONDS_A_SCANNED_PAGE = 120
_FILES_AHEAD = 16
_BYTES_AHEAD = 100_000_000


def read_slow_files(
    items: Iterator[Finding | Source], while_waiting: Callable[[], None]
) -> Generator[Finding, None, None]:
    """In the order given, so that articles get the same ids on every machine."""
    readers = _Readers(while_waiting)
    try:
        for item in items:
            if isinstance(item, Source):
                readers.add(item)
                while readers.is_full:
                    yield from readers.oldest()
            else:
                yield from readers.all()
                yield item
        yield from readers.all()
    finally:
        readers.processes.stop(kill=True)
        readers.tallies.cleanup()


class _Readers:
    def __init__(self, while_waiting: Callable[[], None]) -> None:
        self._while_waiting = while_waiting
        self._pending: deque[tuple[Source, Path, Future[list[Finding]]]] = deque()
        self.processes = Processes(MOST_WORKERS, self._wait)
        self._deadline = 0.0
        # A worker notes each scanned page there, since a file's size does not tell how many it has.
        self.tallies = tempfile.TemporaryDirectory(prefix="tlsdesk-")
        self._numbers = count()
        self._tally = Path(self.tallies.name, "none")

    @property
    def is_full(self) -> bool:
        held = sum(len(source.data or b"") for source, *_ in self._pending)
        return len(self._pending) > _FILES_AHEAD or held > _BYTES_AHEAD

    def add(self, source: Source) -> None:
        tally = Path(self.tallies.name, str(next(self._numbers)))
        source = replace(source, progress=partial(_note_page, tally))
        self._pending.append((source, tally, self.processes.submit(_read, source)))

    def all(self) -> Iterator[Finding]:
        while self._pending:
            yield from self.oldest()

    def oldest(self) -> list[Finding]:
        source, self._tally, future = self._pending.popleft()
        limit = _time_limit(source)
        self._deadline = time.monotonic() + limit
        self._while_waiting()
        try:
            with suppress(TlsdeskError):
                return self.processes.result(future)
            # Any of the files being read may have killed the worker, so try this one alone.
            self.processes.stop(kill=True)
            found = self.processes.result(self.processes.submit(_read, source))
        except TimeoutError:
            found = [Problem(source.name, f"reading it passed the limit of {limit:,} seconds")]
        except TlsdeskError:
            found = [Problem(source.name, "its reader crashed, or ran out of memory")]
        self.processes.stop(kill=True)
        for _ in range(len(self._pending)):
            self.add(self._pending.popleft()[0])
        return found

    def _wait(self) -> None:
        self._while_waiting()
        pages = self._tally.stat().st_size if self._tally.exists() else 0
        if time.monotonic() > self._deadline + SECONDS_A_SCANNED_PAGE * pages:
            raise TimeoutError


def _note_page(tally: Path, stage: str, done: int, total: int) -> None:
    if stage == READING_A_SCAN:
        with tally.open("ab") as file:
            file.write(b".")


def _time_limit(source: Source) -> int:
    with suppress(OSError):
        return SECONDS_A_FILE + SECONDS_A_MEGABYTE * source.size // 10**6
    return SECONDS_A_FILE


def _read(source: Source) -> list[Finding]:
    try:
        findings = [found for found in read_source(source) if not isinstance(found, Source)]
    except Exception as error:  # The parsers are many, and none documents all that it raises.
        cause = f"it could not be read ({type(error).__name__}: {error})"
        return [Problem(source.name, cause[:200])]
    match findings:
        case [FoundArticle(topic, document)]:
            # This process has the language's rules loaded, which takes longer than using them.
            return [FoundArticle(topic, document, analyse_all([document])[0])]
    return findings
