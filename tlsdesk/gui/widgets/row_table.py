"""A table of whole rows that stays quick with 100,000 of them selected."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from PySide6.QtCore import (
    QAbstractItemModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from tlsdesk.gui.widgets.tables import dress_table

# Qt tests each cell that it paints against every range.
_MOST_RANGES = 500
_Flag = QItemSelectionModel.SelectionFlag


class HeadlineDelegate(QStyledItemDelegate):
    """Arabic and Hebrew run from the right, also when they start with a number."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        directions = map(unicodedata.bidirectional, option.text)
        if next((way for way in directions if way in ("L", "R", "AL")), "L") != "L":
            option.direction = Qt.LayoutDirection.RightToLeft


class RowTable(QTableView):
    def __init__(self, name: str, model: QAbstractItemModel) -> None:
        super().__init__()
        self.menu: Sequence[QAction] = ()
        dress_table(self, name)
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        # With the table's selection, a header asks the model about every selected row to paint.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(model, self))

    def selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return sorted({row for each in ranges for row in range(each.top(), each.bottom() + 1)})

    def select_rows(self, current: int, rows: Iterable[int] = ()) -> None:
        """`rows` are in order. With none, or with too scattered ones, the current row alone."""
        model, selection = self.model(), QItemSelection()
        for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = list(group)
            selection.select(model.index(run[0][1], 0), model.index(run[-1][1], 0))
            if selection.count() > _MOST_RANGES:
                selection.clear()
                break
        index = model.index(current, 0)
        if selection.isEmpty():
            selection.select(index, index)
        self.selectionModel().setCurrentIndex(index, _Flag.NoUpdate)
        self.selectionModel().select(selection, _Flag.ClearAndSelect | _Flag.Rows)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.menu)
        menu.popup(event.globalPos())
