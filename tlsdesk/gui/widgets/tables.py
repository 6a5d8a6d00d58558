"""Tables of plain text."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QTableWidget, QTableWidgetItem

from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole


def plain_table(name: str, columns: Sequence[str] = ()) -> QTableWidget:
    table = QTableWidget(0, len(columns))
    table.setHorizontalHeaderLabels(list(columns))
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    dress_table(table, name)
    return table


def fill(
    table: QTableWidget, rows: Sequence[Sequence[object]]
) -> list[tuple[int, int, QTableWidgetItem]]:
    """Gives each cell after its row and column."""
    table.setRowCount(len(rows))
    cells = [
        (number, place, QTableWidgetItem("" if value is None else str(value)))
        for number, values in enumerate(rows)
        for place, value in enumerate(values)
    ]
    for cell in cells:
        table.setItem(*cell)
    return cells


def dress_table(table: QTableView, name: str) -> None:
    table.setAccessibleName(name)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 3 * GAP // 2)
    for header in (table.horizontalHeader(), table.verticalHeader()):
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)


class TextRows(QAbstractTableModel):
    """Rows are fetched when they are shown, so there can be any number."""

    _names: Sequence[str] = ()
    _count = 0

    def show_rows(
        self, names: Sequence[str], count: int, cells: Callable[[int], Sequence[str]]
    ) -> None:
        self.beginResetModel()
        self._names, self._count, self._cells = names, count, cache(cells)
        self.endResetModel()

    def read_again(self) -> None:
        self._cells.cache_clear()
        self.dataChanged.emit(self.index(0, 0), self.index(self._count - 1, len(self._names) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._names)

    def headerData(self, section: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_name = side == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self._names[section] if is_name else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        text = self._cells(index.row())[index.column()]
        return text if role == _Role.DisplayRole else tooltip(text) if text else None


class RowsView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: Sequence[Sequence[str]] = ()
        self.texts = TextRows(self)
        self.setModel(self.texts)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        dress_table(self, name)

    def show_rows(self, columns: dict[str, str], rows: Sequence[Sequence[str]]) -> None:
        """Each column comes with a text as wide as it should be, or with none if it stretches."""
        self.rows = rows
        self.texts.show_rows(list(columns), len(rows), rows.__getitem__)
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        for number, widest in enumerate(columns.values()):
            header.setSectionResizeMode(number, modes.Interactive if widest else modes.Stretch)
            if widest:
                header.resizeSection(number, self.fontMetrics().horizontalAdvance(widest) + 3 * GAP)
