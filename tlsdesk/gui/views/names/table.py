"""A list of names, each with a number."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView

from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.row_table import RowTable
from tlsdesk.gui.widgets.tables import TextRows
from tlsdesk.workspace import Name

Rows = Sequence[tuple[Name, int]]


class NameList(RowTable):
    moved = Signal()
    """Once for each change of the rows or of the current one."""

    def __init__(self, title: str) -> None:
        self._texts = TextRows()
        super().__init__(title, self._texts)
        self._texts.setParent(self)
        self.rows: Rows = []
        self.counted = ""
        self._is_filling = False
        header = self.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("Organisation") + 3 * GAP)
        self.selectionModel().currentRowChanged.connect(self._follow_current)

    def _follow_current(self) -> None:
        if not self._is_filling:
            self.moved.emit()

    def current(self) -> Name | None:
        row = self.currentIndex().row()
        return self.rows[row][0] if 0 <= row < len(self.rows) else None

    def selected(self) -> list[Name]:
        return [self.rows[row][0] for row in self.selected_rows()]

    def show_names(self, rows: Rows, counted: str, current: Name | None = None) -> None:
        """Unless another is to be `current`, the analyst's place is kept."""

        def cells(row: int) -> tuple[str, str, str]:
            name, count = rows[row]
            return name.name, name.kind.capitalize(), f"{count:,}"

        kept, place, bar = (
            current or self.current(),
            self.currentIndex().row(),
            self.verticalScrollBar(),
        )
        selected, scrolled = {name.id for name in self.selected() if not current}, bar.value()
        self.rows, self.counted, self._is_filling = rows, counted, True
        self._texts.show_rows(["Name", "Kind", counted], len(rows), cells)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        if rows:
            ids = [name.id for name, _ in rows]
            place = (
                ids.index(kept.id) if kept and kept.id in ids else min(max(place, 0), len(ids) - 1)
            )
            self.select_rows(place, (at for at, each in enumerate(ids) if each in selected))
            self.updateGeometries()
            bar.setValue(scrolled)
            self.scrollTo(self.currentIndex())
        self._is_filling = False
        self.moved.emit()
