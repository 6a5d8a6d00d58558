"""Collect garbage only when no job is running.

A full collection holds the interpreter while it walks every object: up to a second during a
run on a large project. On a job's thread it could also destroy Qt objects of the window's.
"""

import gc

from PySide6.QtCore import QObject, QTimer

from tlsdesk.gui.jobs import Jobs

_PAUSE_MS = 200
_YOUNG_OBJECTS = 5000
_YOUNG_ROUNDS = 5
_IDLE_PAUSES = 15


class GarbageCollector(QObject):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._idle_pauses = 0
        gc.disable()
        timer = QTimer(self, interval=_PAUSE_MS)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        self._idle_pauses = 0 if self._jobs.all() else self._idle_pauses + 1
        young, rounds, _ = gc.get_count()
        if self._idle_pauses == _IDLE_PAUSES:
            gc.collect()
            gc.freeze()  # What is left is mostly libraries, which need not be walked again.
        elif young > _YOUNG_OBJECTS:
            gc.collect(1 if rounds >= _YOUNG_ROUNDS else 0)
