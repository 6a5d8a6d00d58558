"""Keep the topic's names up to date in the background, and hold the one that filters the views."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.workspace import Name

if TYPE_CHECKING:
    from tlsdesk.gui.app.desk import Desk

_AWAITED = (Lane.PROJECT, Lane.EDITS, Lane.COLLECTING, Lane.NAMES, Lane.NEWS, Lane.REPORTING)
"""Their jobs may outdate the list again, or are wanted sooner."""


class DeskNames(QObject):
    updated = Signal()
    filtered = Signal()
    wanted = Signal(object)
    """With a name to show in the Names view."""

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._desk = desk
        self._topic_id: int | None = None
        self._is_due = False
        self.chosen: Name | None = None
        self.problem = ""
        """Why they could not be found."""
        desk.closing.connect(self._forget)
        desk.changed.connect(self.update)
        desk.edited.connect(self._follow_edit)
        desk.jobs.changed.connect(self._start)
        add = desk.actions.section("arrangement", lambda: self.chosen).add
        add("unfilter", "Stop &filtering by name", lambda: self.filter_by(None), "Ctrl+Shift+F")

    @property
    def is_updating(self) -> bool:
        return self._is_due or self._desk.jobs.has(Lane.NAMES)

    def filter_by(self, name: Name | None) -> None:
        if name != self.chosen:
            self.chosen = name
            self.filtered.emit()
            self._desk.actions.refresh()

    def update(self) -> None:
        topic = self._desk.topic
        if (topic and topic.id) != self._topic_id:
            self._desk.jobs.forget(Lane.NAMES)
            self._topic_id = topic.id if topic else None
            self.filter_by(None)
        self._is_due = topic is not None
        self._desk.jobs.changed.emit()  # Which waits while the views queue their own jobs.

    def _forget(self) -> None:
        self._topic_id, self._is_due = None, False

    def _follow_edit(self, change: Change) -> None:
        if Change.NAMES in change:
            self.update()

    def _start(self) -> None:
        desk, topic = self._desk, self._desk.topic_name
        if self._is_due and topic and not any(map(desk.jobs.has, _AWAITED)):
            self._is_due, self.problem = False, ""
            desk.start(
                "Finding names",
                lambda workspace, progress: workspace.update_names(topic, progress=progress),
                self._updated,
                Lane.NAMES,
                on_failure=self._failed,
                topic=topic,
            )

    def _failed(self, error: BaseException) -> None:
        """Nobody asked, so only the Names view says it."""
        if isinstance(error, TlsdeskError):
            self.problem = str(error)
        else:
            self._desk.report_failure(error)

    def _updated(self, _: bool) -> None:
        if old := self.chosen:
            new = self._desk.workspace.name_now(old)
            self.filter_by(None if new is None or new.hidden else new)
        self.updated.emit()
