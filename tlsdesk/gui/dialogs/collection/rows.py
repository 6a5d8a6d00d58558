"""A table of plain text, which stays quick with any number of rows."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import dress_table, tooltip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class _Rows(QAbstractTableModel):
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        text = self.rows[index.row()][index.column()]
        if role == _Role.ToolTipRole and text:
            return tooltip(text)
        return text if role == _Role.DisplayRole else None

    def headerData(self, section: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_name = side == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.columns[section] if is_name else None


class RowsView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._model = _Rows(self)
        self.setModel(self._model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        dress_table(self, name)

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        return self._model.rows

    def show_rows(self, columns: dict[str, str], rows: Sequence[Sequence[str]]) -> None:
        """Each column comes with a text as wide as it should be, or with none if it stretches."""
        self._model.beginResetModel()
        self._model.columns, self._model.rows = list(columns), rows
        self._model.endResetModel()
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for number, widest in enumerate(columns.values()):
            header.setSectionResizeMode(number, modes.Interactive if widest else modes.Stretch)
            if widest:
                header.resizeSection(number, self.fontMetrics().horizontalAdvance(widest) + 3 * GAP)
