"""Undo and redo by name, and the list of what was changed and when."""

from collections.abc import Callable

from PySide6.QtWidgets import QHeaderView

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Dialog,
    column,
    label,
    local_time,
    row,
    tooltip,
)
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace import Workspace

_LONGEST_NAME = 60
_MOST_SHOWN = 2000


def add_history_actions(desk: Desk) -> None:
    add = desk.actions.section("history", lambda: desk.is_open).add

    def add_step(
        verb: str,
        keys: str,
        next_name: Callable[[Workspace], str | None],
        step: Callable[[Workspace], str],
    ) -> None:
        def work(workspace: Workspace) -> str:
            if next_name(workspace):
                return f"{verb}ne. {step(workspace)}"
            return f"Nothing is left to {verb.lower()}"

        def done(said: str) -> None:
            desk.noted.emit(said)
            desk.stepped.emit()

        def run() -> None:
            desk.stepping.emit()
            desk.edit(work, done)

        def subject() -> str:
            name = (desk.is_open and next_name(desk.workspace)) or ""
            return (name[:1].lower() + name[1:_LONGEST_NAME]).replace("&", "&&").replace("\t", " ")

        def is_possible() -> object:
            # An edit that is still being saved can already be undone, since they run in order.
            return desk.jobs.has(Lane.EDITS) or subject()

        add(verb.lower(), f"&{verb}", run, keys, when=is_possible, subject=subject)

    add_step("Undo", "Ctrl+Z", Workspace.undo_name, Workspace.undo)
    add_step("Redo", "Ctrl+Shift+Z; Ctrl+Y", Workspace.redo_name, Workspace.redo)
    add("history", "&History…", lambda: HistoryDialog(desk).open(), "Ctrl+H")


class HistoryDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "History")
        self._desk, actions = desk, desk.actions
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
        rows = [(local_time(made), name, detail) for made, name, detail in happenings]
        for _, place, cell in fill(self.table, rows):
            cell.setToolTip(tooltip(cell.text()) if place and cell.text() else "")
