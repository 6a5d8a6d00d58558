"""Notice what another window or command has changed in the open project."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from tlsdesk.domain.errors import ProjectError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.jobs.runner import PROJECT_LANES

_LOOK_EVERY_MS = 1000


class OutsideChanges(QObject):
    """Each edit adds a line to the history. An import does so at its end, but moves the counts."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._known_lines = 0
        self.timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self.timer.timeout.connect(self.look)
        desk.opened.connect(self._begin)

    def _begin(self) -> None:
        self._desk.history_lines_added.clear()
        self._known_lines = self._desk.workspace.history_length()
        self.timer.start()

    def look(self) -> None:
        desk = self._desk
        # Until a job of our own has ended, its lines cannot be told from others'.
        if not desk.is_open or any(map(desk.jobs.has, PROJECT_LANES)):
            return
        with suppress(ProjectError):  # It is said when the analyst next asks for something.
            expected = self._known_lines + sum(desk.history_lines_added)
            self._known_lines = desk.workspace.history_length()
            desk.history_lines_added.clear()
            if self._known_lines != expected or desk.workspace.topics() != desk.topics:
                desk.read_again()
                desk.noted.emit("Showing what another window or command has changed")
