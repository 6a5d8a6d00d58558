"""Collect old garbage when no job is running, or else once a minute.

A full collection holds the interpreter while it walks every object: up to a second during a
run on a large project. On a job's thread it could also destroy Qt objects of the window's.
"""

import gc
import linecache
import sys

from PySide6.QtCore import QObject, QTimer

from tlsdesk.gui.jobs.runner import Jobs

_PAUSE_MS = 100
_YOUNG_OBJECTS = 2000
_IDLE_PAUSES, _BUSY_PAUSES = 30, 600


class GarbageCollector(QObject):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._idle = self._busy = self._modules = 0
        gc.disable()
        timer = QTimer(self, interval=_PAUSE_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._idle, self._busy = (0, self._busy + 1) if self._jobs.all() else (self._idle + 1, 0)
        if len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            gc.freeze()  # A library has just been loaded, and will never be garbage.
            linecache.clearcache()  # PySide reads the source of each new module: 60 MB in all.
        if self._idle == _IDLE_PAUSES:
            gc.collect()
            gc.freeze()  # What is left is mostly word lists, which need not be walked again.
        elif (self._idle + self._busy) % _BUSY_PAUSES == 0:
            gc.collect()
        elif gc.get_count()[0] > _YOUNG_OBJECTS:
            gc.collect(0)
