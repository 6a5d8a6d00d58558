"""Undo and redo by name, and the list of what was changed and when."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QHeaderView, QTableWidgetItem, QWidget

from tlsdesk.gui.actions.action import Actions
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Dialog,
    column,
    label,
    plain_table,
    row,
    tooltip,
)
from tlsdesk.workspace import Workspace

_LONGEST_NAME = 60
_MOST_SHOWN = 2000


class Undoing(QObject):
    def __init__(self, window: QWidget, desk: Desk, actions: Actions) -> None:
        super().__init__(window)
        self._desk, self._actions = desk, actions
        actions["undo"].triggered.connect(lambda: self._step(_undo))
        actions["redo"].triggered.connect(lambda: self._step(_redo))
        actions["history"].triggered.connect(lambda: HistoryDialog(window, desk, actions).open())
        for change in (desk.changed, desk.jobs.changed):
            change.connect(self._name)
        self._name()

    def _step(self, work: Callable[[Workspace], str]) -> None:
        def done(said: str) -> None:
            self._desk.noted.emit(said)
            self._desk.stepped.emit()

        self._desk.stepping.emit()
        self._desk.edit(work, done)

    def _name(self) -> None:
        desk = self._desk
        # An edit that is still being saved can already be undone, since they run in order.
        is_saving = desk.jobs.has(Lane.EDITS)
        self._actions["history"].setEnabled(desk.is_open)
        for key, verb, ask in (
            ("undo", "&Undo", Workspace.undo_name),
            ("redo", "&Redo", Workspace.redo_name),
        ):
            name = ask(desk.workspace) if desk.is_open else None
            shown = (name or "")[:_LONGEST_NAME].replace("&", "&&").replace("\t", " ")
            self._actions[key].setText(f"{verb} {shown[:1].lower()}{shown[1:]}".strip())
            self._actions[key].setEnabled(bool(name) or is_saving)


def _undo(workspace: Workspace) -> str:
    return f"Undone. {workspace.undo()}" if workspace.undo_name() else "Nothing is left to undo"


def _redo(workspace: Workspace) -> str:
    return f"Redone. {workspace.redo()}" if workspace.redo_name() else "Nothing is left to redo"


class HistoryDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, actions: Actions) -> None:
        super().__init__(parent, "History")
        self._desk = desk
        self.table = plain_table("History", ["When", "What", "Detail"])
        self.table.setSelectionBehavior(self.table.SelectionBehavior.SelectRows)
        header, letter = self.table.horizontalHeader(), self.fontMetrics().averageCharWidth()
        header.resizeSection(0, 24 * letter)
        header.resizeSection(1, 44 * letter)
        header.setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self._empty = label("Nothing has been changed yet.", tone="muted")
        self.undo_button = Button.for_action(actions["undo"], "Undo")
        redo, close = Button.for_action(actions["redo"], "Redo"), Button("Close", self.accept)
        self.addActions([actions["undo"], actions["redo"]])
        buttons = row(self.undo_button, redo, self._empty, STRETCH, close)
        self.setLayout(column(self.table, buttons, margin=2 * GAP))
        close.setDefault(True)
        self.resize(120 * GAP, 66 * GAP)
        desk.edited.connect(self._load)
        self._load()

    def _load(self) -> None:
        happenings = self._desk.workspace.history(_MOST_SHOWN)
        self._empty.setVisible(not happenings)
        self.table.setRowCount(len(happenings))
        for number, (made, name, detail) in enumerate(happenings):
            when = f"{datetime.fromisoformat(made).astimezone():%d %b %Y %H:%M:%S}"
            for place, text in enumerate((when, name, detail)):
                cell = QTableWidgetItem(text)
                cell.setToolTip(tooltip(text) if place and text else "")
                self.table.setItem(number, place, cell)
