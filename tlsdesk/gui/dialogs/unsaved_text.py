"""Hold on to typed text that could not be saved, until it is saved or given up."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tlsdesk.domain.errors import DamagedProjectError, InputError, TlsdeskError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.text_dialog import TextDialog
from tlsdesk.gui.widgets.basics import Button
from tlsdesk.workspace import Workspace

Result = TypeVar("Result")
OnFailure = Callable[[BaseException], None]


def save_typed(
    desk: Desk,
    typed: str,
    work: Callable[[Workspace], Result],
    then: Callable[[Result], object] = lambda _: None,
    *,
    on_refusal: Callable[[InputError], object] | None = None,
    on_held: Callable[[], object] = lambda: None,
) -> None:
    """Every edit that saves typed text goes through this. If it fails, a dialog holds the text.

    With `on_refusal`, the caller takes back text that the analyst can mend.
    """

    def saved(on_saved: Callable[[], object], result: Result) -> None:
        desk.typed.append(typed)
        on_saved()
        then(result)

    def save(on_saved: Callable[[], object], on_failure: OnFailure) -> None:
        desk.edit(work, partial(saved, on_saved), on_failure)

    def failed(error: BaseException) -> None:
        if on_refusal and isinstance(error, InputError):
            on_refusal(error)
            return
        on_held()
        if typed:
            UnsavedDialog(desk, "Your edit is not saved", typed, save).say(error)
        else:
            desk.report_failure(error)

    save(lambda: None, failed)


def offer_typed_text(desk: Desk) -> None:
    """A save can succeed in a file that will never open again."""
    if typed := "\n\n".join(filter(None, desk.typed)):
        desk.typed.clear()
        dialog = UnsavedDialog(desk, "Your recent edits may be lost", typed, None)
        dialog.explanation.setText(
            "The project is damaged or gone, and a backup may lack what you typed since opening it."
        )
        dialog.show()


class UnsavedDialog(TextDialog):
    def __init__(
        self,
        desk: Desk,
        title: str,
        typed: str,
        save: Callable[[Callable[[], object], OnFailure], None] | None,
    ) -> None:
        discard, again = Button("Discard"), Button("Try again", primary=True)
        super().__init__(desk.window, title, "text", discard, again)
        self.discard_button, self.again_button = discard, again
        self._desk, self._path, self._save = desk, desk.path, save
        self.text.setPlainText(typed)
        again.setVisible(save is not None)
        discard.clicked.connect(self._let_go)
        again.clicked.connect(self._try_again)
        desk.unsaved.append(self)
        desk.held_open.connect(self._come_forward)
        desk.opened.connect(self._offer_choice)

    def say(self, error: BaseException) -> None:
        is_explained = isinstance(error, TlsdeskError)
        self.explanation.setText(
            f"{error}." if is_explained else "tlsdesk met an error that it did not expect."
        )
        self._offer_choice()
        self.again_button.setFocus()
        self.show()
        if isinstance(error, DamagedProjectError) or not is_explained:
            self._desk.report_failure(error)

    def reject(self) -> None:
        """Escape must not throw the text away."""

    def _offer_choice(self, is_offered: bool = True) -> None:
        for button in (self.discard_button, self.again_button):
            button.setEnabled(is_offered)

    def _try_again(self) -> None:
        if self._desk.path != self._path:
            self.explanation.setText(f"It belongs in {self._path}, which is not open.")
        elif self._save:
            self._offer_choice(False)
            self._save(self._let_go, self.say)

    def _let_go(self) -> None:
        self._desk.unsaved.remove(self)
        self._desk.held_open.disconnect(self._come_forward)
        self.accept()

    def _come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
