"""Show the versions of what two merged projects changed differently, and keep one."""

from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tlsdesk.domain.corpus.merges import Choice, Conflict
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.erasure import ask_to_erase
from tlsdesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Dialog,
    Panel,
    column,
    label,
    local_time,
    row,
    stack,
)
from tlsdesk.gui.widgets.tables import RowsView


class ConflictsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Conflicts")
        self._desk = desk
        self._conflicts: list[Conflict] = []
        self.table = RowsView("Conflicts")
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.pick_buttons: list[Button] = []
        self.advice, self._versions = label(tone="muted", wrap=True), stack()
        undo, close = Button.for_action(desk.actions["undo"], "Undo"), Button("Close", self.accept)
        self.addAction(desk.actions["undo"])
        foot = row(undo, self.advice, close, spacing=2 * GAP, grows=self.advice)
        self.setLayout(
            column(self.table, self._versions, foot, margin=2 * GAP, grows=self._versions)
        )
        self.table.setMaximumHeight(22 * GAP)
        close.setDefault(True)
        self.resize(120 * GAP, 66 * GAP)
        self.table.selectionModel().currentRowChanged.connect(self._show)
        desk.edited.connect(self._load)
        self._load()

    def _load(self) -> None:
        at, self._conflicts = self.table.currentIndex().row(), self._desk.workspace.conflicts()
        rows = [(conflict.subject,) for conflict in self._conflicts]
        self.table.show_rows({"Changed in both projects": ""}, rows)
        self.table.selectRow(min(max(at, 0), len(rows) - 1))
        advice = "Every version is kept until you pick one. Your pick travels with the next merge."
        self.advice.setText(advice if rows else "No conflict is open.")
        self._show()

    def _show(self) -> None:
        had_focus = any(button.hasFocus() for button in self.pick_buttons)
        if old := self._versions.currentWidget():
            self._versions.removeWidget(old)
            old.deleteLater()
        self.pick_buttons, at = [], self.table.currentIndex().row()
        chosen = self._conflicts[at : at + 1]
        panes = (self._pane(each, *choice) for each in chosen for choice in enumerate(each.choices))
        self._versions.addWidget(Panel(layout=row(*panes, spacing=2 * GAP)))
        if had_focus:
            self.table.setFocus()

    def _pane(self, conflict: Conflict, number: int, choice: Choice) -> QWidget:
        origin = f"From {choice.merged_from}" if choice.merged_from else "In this project"
        caption = " · ".join(filter(None, [origin, choice.made and local_time(choice.made)]))
        text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        text.setPlainText(choice.text)
        text.setAccessibleName(caption)
        verb = "Choose this" if conflict.to_erase else "Keep this version"
        self.pick_buttons.append(Button(verb, partial(self._pick, conflict, number)))
        buttons = row(self.pick_buttons[-1], STRETCH)
        return Panel(layout=column(label(caption, bold=True, wrap=True), text, buttons))

    def _pick(self, conflict: Conflict, number: int) -> None:
        if conflict.to_erase and number:
            ask_to_erase(self._desk, [conflict.to_erase])
        else:
            self._desk.edit(lambda workspace: workspace.pick(conflict, number))
