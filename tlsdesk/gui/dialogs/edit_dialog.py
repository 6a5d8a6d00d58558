"""A dialog for one edit. It stays open until that is saved, so a refusal loses no typing."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QWidget

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import column, dialog_buttons, label
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.workspace import Workspace

Result = TypeVar("Result")


def or_refusal(work: Callable[[Workspace], Result]) -> Callable[..., Result | TlsdeskError]:
    """For a job whose refusal belongs beside a field, and not in the banner."""

    def attempt(workspace: Workspace, *_: object) -> Result | TlsdeskError:
        try:
            return work(workspace)
        except TlsdeskError as error:
            return error

    return attempt


def form(fields: dict[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(GAP)
    for name, field in fields.items():
        layout.addRow(*captioned(name, field))
    return layout


class EditDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, title: str) -> None:
        super().__init__(parent)
        self._desk = desk
        self._is_saving = False
        self.setWindowTitle(title)
        self.problem = label(tone="error", wrap=True)
        self.setMinimumWidth(58 * GAP)
        self.finished.connect(self.deleteLater)
        desk.jobs.failed.connect(self._stop_waiting)

    def lay_out(self, verb: str, *parts: QWidget | QLayout) -> None:
        self.setLayout(column(*parts, self.problem, dialog_buttons(self, verb), margin=2 * GAP))

    def work(self) -> Callable[[Workspace], Any]:
        """Reads the fields, and gives the edit that will be made in the background."""
        raise NotImplementedError

    def saved(self, result: Any) -> None:
        """Called with what the edit gave."""

    def accept(self) -> None:
        if self._is_saving:
            return
        try:
            work = self.work()
        except TlsdeskError as error:
            self.problem.setText(str(error))
        else:
            self._is_saving = True
            self._desk.edit(or_refusal(work), self._answered)

    def reject(self) -> None:
        if not self._is_saving:
            super().reject()

    def _answered(self, result: object) -> None:
        self._stop_waiting()
        if isinstance(result, TlsdeskError):
            self.problem.setText(str(result))
        else:
            super().accept()
            self.saved(result)

    def _stop_waiting(self) -> None:
        self._is_saving = False
