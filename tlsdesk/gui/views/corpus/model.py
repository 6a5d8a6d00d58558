"""The table holds only ids, and fetches the rows that are on screen."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from tlsdesk.domain.articles import ArticleHeader, ArticleOrder
from tlsdesk.domain.languages import language_name
from tlsdesk.gui import theme
from tlsdesk.gui.desk import Desk
from tlsdesk.gui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex

COLUMNS = {
    ArticleOrder.PUBLISHED: "Published",
    ArticleOrder.LANG: "Language",
    ArticleOrder.TITLE: "Title",
    ArticleOrder.OUTLET: "Outlet",
}
ORDERS = list(COLUMNS)
_ROOT = QModelIndex()
_PAGE = 100
_DISPLAY, _FOREGROUND, _TOOLTIP = (
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.ForegroundRole,
    Qt.ItemDataRole.ToolTipRole,
)


class ArticleTable(QAbstractTableModel):
    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self.ids: list[int] = []
        self._headers: dict[int, ArticleHeader] = {}

    def show_ids(self, ids: list[int]) -> None:
        self.beginResetModel()
        self.ids, self._headers = ids, {}
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return COLUMNS[ORDERS[section]]
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _FOREGROUND, _TOOLTIP) or not index.isValid():
            return None
        article, column = self._header(index.row()), ORDERS[index.column()]
        if role == _TOOLTIP:
            return tooltip(article.title) if column == ArticleOrder.TITLE else None
        if role == _FOREGROUND:
            if column == ArticleOrder.PUBLISHED:
                return theme.colour("muted" if article.published else "error")
            return theme.language_colour(article.lang) if column == ArticleOrder.LANG else None
        if column == ArticleOrder.PUBLISHED:
            return str(article.published or "Undated")
        return (
            language_name(article.lang) if column == ArticleOrder.LANG else getattr(article, column)
        )

    def _header(self, row: int) -> ArticleHeader:
        if self.ids[row] not in self._headers:
            first = row - row % _PAGE
            self._headers |= self._desk.workspace.article_headers(self.ids[first : first + _PAGE])
        return self._headers[self.ids[row]]
