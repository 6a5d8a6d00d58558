"""Run long work on background threads. Jobs in one lane run in turn; lanes run side by side."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from tlsdesk.domain.errors import CancelledError, ProjectError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.gui.jobs.imports import import_in_turn
from tlsdesk.gui.jobs.memory import give_memory_back, share_one_heap


class Lane(Enum):
    PROJECT = auto()
    SEARCH = auto()
    READING = auto()
    SCORING = auto()
    EDITS = auto()
    KEYWORDS = auto()
    NAMES = auto()
    NAME_LIST = auto()
    MENTIONS = auto()
    HEADLINES = auto()
    REWRITING = auto()
    PREVIEW = auto()
    COLLECTING = auto()
    EVIDENCE = auto()
    REPORTING = auto()
    STORIES = auto()
    NEWS = auto()
    OPENING = auto()
    BACKUPS = auto()
    MODELS = auto()
    CATALOGUE = auto()


class Kind(Enum):
    """Of the jobs that views wait for."""

    IMPORT = auto()
    DRAFT = auto()
    COMPARISON = auto()


PROJECT_LANES = tuple(lane for lane in Lane if lane not in (Lane.MODELS, Lane.CATALOGUE))
UNASKED_LANES = (
    Lane.REPORTING,
    Lane.EVIDENCE,
    Lane.KEYWORDS,
    Lane.NAMES,
    Lane.NAME_LIST,
    Lane.MENTIONS,
    Lane.HEADLINES,
    Lane.STORIES,
    Lane.NEWS,
)
"""Views start these reads by themselves."""
_LONG_SECONDS = 0.5
_REPORT_EVERY_MS = 80
_STACK_BYTES = 16 * 2**20  # macOS gives a thread 512 kB, which Typst and deep imports overrun.
_SPARED_LANES = (Lane.COLLECTING, Lane.MODELS)
_URGENT_LANES = (Lane.EDITS, Lane.OPENING)


@dataclass(frozen=True, eq=False)
class Job:
    title: str
    work: Callable[[Progress], Any]
    """Runs on a background thread, so it must touch no widget."""
    on_done: Callable[[Any], None]
    lane: Lane = Lane.PROJECT
    uses_network: bool = False
    on_failure: Callable[[BaseException], None] | None = None
    """In place of the `failed` signal."""
    kind: Kind | None = None
    topic: str = ""
    """The name of the topic without which it is pointless."""


class _Worker(QThread):
    def __init__(self, job: Job, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(_STACK_BYTES)
        self.job = job
        self.cancelling = threading.Event()
        self.is_forgotten = False
        self.reports: deque[tuple[str, int, int]] = deque([(job.title, 0, 0)], maxlen=1)
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        started = time.monotonic()
        try:
            self.result = self.job.work(self._progress)
        except BaseException as error:  # Handed to the window's thread, which shows it.
            self.error = error
        if time.monotonic() - started > _LONG_SECONDS:
            give_memory_back()

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self.cancelling.is_set():
            raise CancelledError
        self.reports.append((stage, done, total))


class Jobs(QObject):
    progressed = Signal(str, int, int)
    changed = Signal()
    """A job was queued, or has ended in any way."""
    failed = Signal(object, object)
    cancelled = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        import_in_turn()
        share_one_heap()
        self._waiting: list[Job] = []
        self._workers: dict[Lane, _Worker] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._start_waiting)
        # A signal for each step of a job would keep the window repainting.
        self._reporting = QTimer(self, interval=_REPORT_EVERY_MS)
        self._reporting.timeout.connect(self._report)

    def all(self) -> list[Job]:
        return [*(worker.job for worker in self._workers.values()), *self._waiting]

    def has(self, which: Kind | Lane) -> bool:
        return any(which in (job.kind, job.lane) for job in self.all())

    def start(self, job: Job) -> None:
        self._waiting.append(job)
        self._start_soon()

    def _start_soon(self) -> None:
        """Once the window has painted, which a running thread would slow down."""
        if any(j.lane in _URGENT_LANES and j.lane not in self._workers for j in self._waiting):
            self._start_waiting()
            return
        if self._waiting:
            self._soon.start()
        self.changed.emit()

    def cancel(self) -> None:
        """Collecting and downloading are spared while there is anything else to cancel."""
        running = (lane for lane, w in self._workers.items() if not w.cancelling.is_set())
        lanes = {*running, *(job.lane for job in self._waiting)} - {Lane.EDITS}
        if lanes - {*_SPARED_LANES, *UNASKED_LANES}:
            lanes -= {*_SPARED_LANES}
        self._waiting = [job for job in self._waiting if job.lane not in lanes]
        for lane in self._workers.keys() & lanes:
            self._workers[lane].cancelling.set()

    def forget(self, *lanes: Lane) -> None:
        """Cancel jobs whose outcome no longer matters, and report nothing of them."""
        self.forget_jobs([job for job in self.all() if job.lane in lanes])

    def forget_jobs(self, jobs: Sequence[Job]) -> None:
        self._waiting = [job for job in self._waiting if job not in jobs]
        for worker in self._workers.values():
            if worker.job in jobs:
                worker.is_forgotten = True
                worker.cancelling.set()

    def stop(self, *lanes: Lane) -> bool:
        """Forget, and wait for the threads to end: Qt aborts if one outlives the window.

        What the analyst decided is saved even so. False if some of that failed.
        """
        edits = [job for job in self._waiting if job.lane == Lane.EDITS and job.lane in lanes]
        failures = []
        self.forget(*lanes)
        for lane in self._workers.keys() & lanes:
            self._retire(worker := self._workers[lane])
            if lane == Lane.EDITS and worker.error:
                failures.append((worker.job, worker.error))
        for job in edits:
            # After a failure the others would each wait as long, and fail in the same way.
            if failures and isinstance(cause := failures[-1][1], ProjectError):
                failures.append((job, cause))
                continue
            try:
                job.work(silent)
            except Exception as error:
                failures.append((job, error))
        for failure in failures:
            self._fail(*failure)
        self.changed.emit()
        return not failures

    def _fail(self, job: Job, error: BaseException) -> None:
        if job.on_failure:
            job.on_failure(error)
        else:
            self.failed.emit(job, error)

    def _start_waiting(self) -> None:
        for job in list(self._waiting):
            if job.lane not in self._workers:
                self._waiting.remove(job)
                worker = self._workers[job.lane] = _Worker(job, self)
                worker.finished.connect(self._finish)
                worker.start()
                if not self._reporting.isActive():
                    self._reporting.start()
        self.changed.emit()

    def _report(self) -> None:
        if not self._workers:
            self._reporting.stop()
        # What the analyst asked for comes last, and so is what stays on show.
        for worker in sorted(self._workers.values(), key=lambda w: w.job.lane not in UNASKED_LANES):
            if worker.reports:
                self.progressed.emit(*worker.reports.pop())

    def _retire(self, worker: _Worker) -> None:
        worker.wait()
        worker.deleteLater()
        del self._workers[worker.job.lane]

    def _finish(self) -> None:
        worker = next((w for w in self._workers.values() if w is self.sender()), None)
        if worker is None:
            return
        self._retire(worker)
        try:
            if worker.is_forgotten:
                return
            if worker.error is None:
                worker.job.on_done(worker.result)
            elif isinstance(worker.error, CancelledError):
                self.cancelled.emit(worker.job)
            else:
                self._fail(worker.job, worker.error)
        finally:
            self._start_soon()
