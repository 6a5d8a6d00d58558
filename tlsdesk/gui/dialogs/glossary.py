"""Edit how names come out of machine translation."""

from PySide6.QtWidgets import QDialog, QHeaderView, QTableWidgetItem, QWidget

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.wording import comma_separated
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import column, dialog_buttons, label, plain_table

_COLUMNS = ["Write", "For these spellings, separated by commas", "In language (empty: all)"]


class GlossaryDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self._desk = desk
        self.setWindowTitle("Glossary")
        self.table = plain_table("Glossary", _COLUMNS)
        self.table.setShowGrid(True)
        self.table.setTabKeyNavigation(True)
        self.table.setEditTriggers(self.table.EditTrigger.AllEditTriggers)
        self.table.horizontalHeader().setDefaultSectionSize(22 * GAP)
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        terms = desk.workspace.glossary()
        self.table.setRowCount(len(terms) + 1)
        for number, term in enumerate(terms):
            for position, text in enumerate((term.name, ", ".join(term.variants), term.lang)):
                self.table.setItem(number, position, QTableWidgetItem(text))
        self.table.cellChanged.connect(self._keep_an_empty_row)
        self.problem = label(tone="error", wrap=True)
        advice = (
            "For example, write Gaddafi for Kadhafi, Gheddafi. This applies to new machine "
            "translations; quotations are never changed. Clear a row to remove it."
        )
        self.setLayout(
            column(
                label(advice, tone="muted", wrap=True),
                self.table,
                self.problem,
                dialog_buttons(self, "Save"),
                margin=2 * GAP,
            )
        )
        self.resize(90 * GAP, 50 * GAP)
        self.finished.connect(self.deleteLater)

    def _keep_an_empty_row(self, row: int) -> None:
        self.table.setRowCount(max(self.table.rowCount(), row + 2))

    def accept(self) -> None:
        from tlsdesk.workspace.inputs import checked_glossary

        self.table.setCurrentCell(-1, -1)  # Commits the cell that is being typed in.
        rows = (
            [item.text().strip() if (item := self.table.item(row, n)) else "" for n in range(3)]
            for row in range(self.table.rowCount())
        )
        try:
            terms = checked_glossary(
                GlossaryTerm(name, comma_separated(variants), lang)
                for name, variants, lang in rows
                if name or variants
            )
        except InputError as error:
            self.problem.setText(str(error))
            return
        desk = self._desk
        desk.start(
            "Saving the glossary",
            lambda workspace, _: workspace.save_glossary(terms),
            lambda _: desk.message.emit(Message("The glossary is saved. Run again to apply it.")),
        )
        super().accept()
