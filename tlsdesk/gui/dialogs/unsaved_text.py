"""Hold on to typed text that could not be saved, until it is saved or given up."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.text_dialog import TextDialog
from tlsdesk.gui.widgets.basics import Button
from tlsdesk.workspace import Workspace

Result = TypeVar("Result")


def save_typed(
    window: QWidget,
    desk: Desk,
    typed: str,
    work: Callable[[Workspace], Result],
    then: Callable[[Result], None],
) -> None:
    """For an editor that closes without waiting to hear that its edit was saved."""
    desk.edit(work, then, lambda error: UnsavedDialog(window, desk, typed, work, then).say(error))


class UnsavedDialog(TextDialog):
    def __init__(
        self,
        window: QWidget,
        desk: Desk,
        typed: str,
        work: Callable[[Workspace], Any],
        then: Callable[[Any], None],
    ) -> None:
        discard, again = Button("Discard"), Button("Try again", primary=True)
        super().__init__(window, "Your edit is not saved", "text", discard, again)
        self.discard_button, self.again_button = discard, again
        self._desk, self._work, self._then = desk, work, then
        self.text.setPlainText(typed)
        discard.clicked.connect(self._let_go)
        again.clicked.connect(self._try_again)
        desk.unsaved.append(self)
        desk.held_open.connect(self._come_forward)

    def say(self, error: BaseException) -> None:
        if isinstance(error, TlsdeskError):
            self.explanation.setText(f"{error}.")
        else:
            self.explanation.setText("tlsdesk met an error that it did not expect.")
            self._desk.report_failure(error)
        self._offer_choice(True)
        self.again_button.setFocus()
        self.show()

    def reject(self) -> None:
        """Escape must not throw the text away."""

    def _offer_choice(self, is_offered: bool) -> None:
        for button in (self.discard_button, self.again_button):
            button.setEnabled(is_offered)

    def _try_again(self) -> None:
        self._offer_choice(False)
        self._desk.edit(self._work, self._saved, self.say)

    def _saved(self, result: object) -> None:
        self._let_go()
        self._then(result)

    def _let_go(self) -> None:
        self._desk.unsaved.remove(self)
        self._desk.held_open.disconnect(self._come_forward)
        self.accept()

    def _come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
