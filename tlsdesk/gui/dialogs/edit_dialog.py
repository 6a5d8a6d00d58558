"""A dialog for one edit. It stays open until that is saved, so a refusal loses no typing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QLineEdit, QPlainTextEdit, QWidget

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.widgets.basics import Dialog, column, dialog_buttons, label
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.workspace import Workspace


def form(fields: dict[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(GAP)
    for name, field in fields.items():
        layout.addRow(*captioned(name, field))
    return layout


class EditDialog(Dialog):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk.window, title)
        self._desk = desk
        self._is_saving = False
        self.problem = label(tone="error", wrap=True)
        self.setMinimumWidth(58 * GAP)

    def lay_out(self, verb: str, *parts: QWidget | QLayout) -> None:
        self.setLayout(column(*parts, self.problem, dialog_buttons(self, verb), margin=2 * GAP))

    def work(self) -> Callable[[Workspace], Any]:
        """Reads the fields, and gives the edit that will be made in the background."""
        raise NotImplementedError

    def typed(self) -> str:
        """What is handed back if the project cannot take it."""
        lines = (field.text() for field in self.findChildren(QLineEdit))
        texts = (field.toPlainText() for field in self.findChildren(QPlainTextEdit))
        return "\n".join(filter(None, [*lines, *texts]))

    def saved(self, result: Any) -> None:
        """Called with what the edit gave. The dialog may be gone by then."""

    def accept(self) -> None:
        if self._is_saving:
            return
        try:
            work = self.work()
        except TlsdeskError as error:
            self._refused(error)
            return
        self._is_saving = True
        save_typed(
            self._desk,
            self.typed(),
            work,
            self._answered,
            on_refusal=self._refused,
            on_held=partial(self._end, QDialog.DialogCode.Rejected),
        )

    def reject(self) -> None:
        if not self._is_saving:
            super().reject()

    def _refused(self, error: TlsdeskError) -> None:
        self._is_saving = False
        self.problem.setText(str(error))

    def _answered(self, result: object) -> None:
        self._end(QDialog.DialogCode.Accepted)
        self.saved(result)

    def _end(self, code: QDialog.DialogCode) -> None:
        if self._is_saving:
            self._is_saving = False
            self.done(code)
