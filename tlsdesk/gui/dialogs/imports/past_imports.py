"""List imports, collections and merges, and undo one."""

from tlsdesk.domain.corpus.imports import PastImport
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, column, label, local_time, row
from tlsdesk.gui.widgets.tables import RowsView

_COLUMNS = {"When": "28 Sep 2024 22:22:22", "From": "a folder with a long name", "Outcome": ""}
_ADVICE = (
    "Undoing one takes out what it alone brought. What you have cited, starred, corrected or "
    "edited stays. To have it back, import it again."
)


class ImportsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Imports")
        self._desk = desk
        self._imports: list[PastImport] = []
        self.table = RowsView("Imports")
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.advice = label(tone="muted", wrap=True)
        self.undo_button, close = (
            Button("Undo this import", self._undo),
            Button("Close", self.accept),
        )
        buttons = row(self.undo_button, STRETCH, close)
        self.setLayout(column(self.table, self.advice, buttons, margin=2 * GAP))
        close.setDefault(True)
        self.resize(120 * GAP, 52 * GAP)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        desk.changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        self._imports = self._desk.workspace.imports()
        rows = [
            (local_time(past.made), past.name, "Undone" if past.is_undone else past.outcome)
            for past in self._imports
        ]
        self.table.show_rows(_COLUMNS, rows)
        self.advice.setText(_ADVICE if rows else "No import, collection or merge is on record.")
        self._enable()

    def _chosen(self) -> PastImport | None:
        chosen = (
            self._imports[index.row()] for index in self.table.selectionModel().selectedRows()
        )
        return next((past for past in chosen if not past.is_undone), None)

    def _enable(self) -> None:
        self.undo_button.setEnabled(self._chosen() is not None)

    def _undo(self) -> None:
        if past := self._chosen():
            self._desk.rework("Undoing the import", lambda w, _: w.undo_import(past.id), str)
            self.accept()
