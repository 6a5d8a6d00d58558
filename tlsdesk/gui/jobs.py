"""Run long work on a background thread, one job after another."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from tlsdesk.domain.errors import CancelledError
from tlsdesk.domain.progress import Progress


@dataclass(frozen=True)
class Job:
    title: str
    work: Callable[[Progress], Any]
    """Runs on the background thread, so it must touch no widget."""
    on_done: Callable[[Any], None]


class _Worker(QThread):
    progressed = Signal(str, int, int)

    def __init__(self, job: Job, parent: QObject) -> None:
        super().__init__(parent)
        self.job = job
        self.cancelling = threading.Event()
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self.job.work(self._progress)
        except Exception as error:  # Handed to the window's thread, which shows it.
            self.error = error

    def _progress(self, stage: str, done: int, total: int) -> None:
        if self.cancelling.is_set():
            raise CancelledError
        self.progressed.emit(stage, done, total)


class Jobs(QObject):
    progressed = Signal(str, int, int)
    changed = Signal()
    """A job was queued, or has ended in any way."""
    failed = Signal(object)
    cancelled = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[Job] = deque()
        self._worker: _Worker | None = None

    def titles(self) -> list[str]:
        """Of the running job and those that wait."""
        running = [self._worker.job] if self._worker else []
        return [job.title for job in (*running, *self._waiting)]

    def start(self, job: Job) -> None:
        self._waiting.append(job)
        self._start_next()

    def cancel(self) -> None:
        self._waiting.clear()
        if self._worker:
            self._worker.cancelling.set()

    def stop(self) -> None:
        """Cancel, and wait for the thread to end: Qt aborts if one outlives the window."""
        self.cancel()
        if worker := self._worker:
            self._worker = None
            worker.wait()
            worker.deleteLater()
            self.changed.emit()

    def _start_next(self) -> None:
        if self._worker is None and self._waiting:
            self._worker = _Worker(self._waiting.popleft(), self)
            self._worker.progressed.connect(self.progressed)
            self._worker.finished.connect(self._finish)
            self.progressed.emit(self._worker.job.title, 0, 0)
            self._worker.start()
        self.changed.emit()

    def _finish(self) -> None:
        worker = self._worker
        if worker is None or self.sender() is not worker:
            return
        worker.wait()
        worker.deleteLater()
        self._worker = None
        try:
            if worker.error is None:
                worker.job.on_done(worker.result)
            elif isinstance(worker.error, CancelledError):
                self.cancelled.emit(worker.job.title)
            else:
                self.failed.emit(worker.error)
        finally:
            self._start_next()
