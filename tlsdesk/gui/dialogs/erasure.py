"""Say what erasing some articles would destroy, and ask."""

from collections.abc import Sequence

from tlsdesk.domain.corpus.articles import ErasurePlan
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.text_dialog import TextDialog
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import Button


def ask_to_erase(desk: Desk, ids: Sequence[int]) -> None:
    def ask(plan: ErasurePlan) -> None:
        ErasureDialog(desk, ids, plan).open()

    # After the edits before it, which may have cited them.
    desk.start("Looking for quotations", lambda w, _: w.plan_erasure(ids), ask, Lane.EDITS)


class ErasureDialog(TextDialog):
    def __init__(self, desk: Desk, ids: Sequence[int], plan: ErasurePlan) -> None:
        erase, cancel = Button("Erase for good"), Button("Cancel")
        super().__init__(
            desk.window, f"Erase {counted(len(ids), 'article')}?", "list", erase, cancel
        )
        self.erase_button, self._desk, self._ids = erase, desk, ids
        self.explanation.setText(str(plan))
        lines = ["", "Lines that go with them:", *plan.lines] if plan.lines else []
        self.text.setPlainText("\n".join([*plan.titles, *lines]))
        self.copy_button.hide()
        cancel.setFocus()
        cancel.clicked.connect(self.reject)
        erase.clicked.connect(self._erase)
        desk.opened.connect(self.reject)

    def _erase(self) -> None:
        desk, ids = self._desk, self._ids
        desk.typed.clear()
        desk.rework(
            "Erasing",
            lambda workspace, progress: workspace.erase_articles(ids, progress=progress),
            lambda _: f"Erased {counted(len(ids), 'article')}. Backups still hold them.",
        )
        self.accept()
