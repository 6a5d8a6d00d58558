"""Edit how names come out of machine translation."""

from collections.abc import Callable

from PySide6.QtWidgets import QHeaderView

from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.wording import comma_separated
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.edit_dialog import EditDialog
from tlsdesk.gui.widgets.basics import label
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace import Workspace

_COLUMNS = ["Write", "For these spellings, separated by commas", "In language (empty: all)"]


class GlossaryDialog(EditDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Glossary")
        self.table = plain_table("Glossary", _COLUMNS)
        self.table.setShowGrid(True)
        self.table.setTabKeyNavigation(True)
        self.table.setEditTriggers(self.table.EditTrigger.AllEditTriggers)
        self.table.horizontalHeader().setDefaultSectionSize(22 * GAP)
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        terms = desk.workspace.glossary()
        fill(self.table, [*((t.name, ", ".join(t.variants), t.lang) for t in terms), ()])
        self.table.cellChanged.connect(self._keep_an_empty_row)
        advice = (
            "For example, write Gaddafi for Kadhafi, Gheddafi. This applies to new machine "
            "translations; quotations are never changed. Clear a row to remove it."
        )
        self.lay_out("Save", label(advice, tone="muted", wrap=True), self.table)
        self.resize(90 * GAP, 50 * GAP)

    def _keep_an_empty_row(self, row: int) -> None:
        self.table.setRowCount(max(self.table.rowCount(), row + 2))

    def _rows(self) -> list[list[str]]:
        self.table.setCurrentCell(-1, -1)  # Commits the cell that is being typed in.
        rows = (
            [item.text().strip() if (item := self.table.item(row, n)) else "" for n in range(3)]
            for row in range(self.table.rowCount())
        )
        return [cells for cells in rows if any(cells[:2])]

    def work(self) -> Callable[[Workspace], None]:
        terms = [
            GlossaryTerm(name, comma_separated(variants), lang)
            for name, variants, lang in self._rows()
        ]
        return lambda workspace: workspace.save_glossary(terms)

    def typed(self) -> str:
        return "\n".join(map("\t".join, self._rows()))

    def saved(self, result: None) -> None:
        self._desk.say("The glossary is saved. Run again to apply it.")
