"""The table holds only ids, and fetches the rows that are on screen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QFont, QIcon

from tlsdesk.domain.corpus.articles import ArticleHeader, ArticleOrder
from tlsdesk.domain.languages import language_name
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.widgets.basics import tooltip
from tlsdesk.gui.widgets.entries.captions import provenance
from tlsdesk.gui.widgets.tables import ROOT, Index
from tlsdesk.workspace import Snippet, TlsdeskError

COLUMNS = {
    ArticleOrder.PUBLISHED: "Published",
    ArticleOrder.LANG: "Language",
    ArticleOrder.TITLE: "Title",
    ArticleOrder.OUTLET: "Outlet",
    ArticleOrder.FLAGS: "",
}
ORDERS = list(COLUMNS)
_PAGE = 100
_Role = Qt.ItemDataRole
_DISPLAY = _Role.DisplayRole
_ICONS = {
    "starred": ("star-fill", "accent"),
    "excluded": ("prohibit", "muted"),
    "corrected": ("pencil-simple", "muted"),
}


def _flags(article: ArticleHeader) -> list[str]:
    return [flag for flag in _ICONS if getattr(article, flag)]


def _text(article: ArticleHeader, column: ArticleOrder) -> str | None:
    if column == ArticleOrder.PUBLISHED:
        return str(article.published or "Undated")
    if column == ArticleOrder.LANG:
        return language_name(article.lang)
    return None if column == ArticleOrder.FLAGS else str(getattr(article, column))


def _spoken(article: ArticleHeader, column: ArticleOrder) -> str:
    return _text(article, column) or ", ".join(_flags(article) * (column == ArticleOrder.FLAGS))


def _tip(article: ArticleHeader, column: ArticleOrder) -> str | None:
    said = column in (ArticleOrder.TITLE, ArticleOrder.FLAGS) and _spoken(article, column)
    return tooltip(said) if said else None


def _colour(article: ArticleHeader, column: ArticleOrder) -> QColor | None:
    if column == ArticleOrder.PUBLISHED and not article.published:
        return theme.colour("error")
    if column == ArticleOrder.PUBLISHED or article.excluded:
        return theme.colour("muted")
    return theme.language_colour(article.lang) if column == ArticleOrder.LANG else None


def _font(article: ArticleHeader, column: ArticleOrder) -> QFont | None:
    if not article.excluded or column != ArticleOrder.TITLE:
        return None
    struck = theme.font()
    struck.setStrikeOut(True)
    return struck


def _icon(article: ArticleHeader, column: ArticleOrder) -> QIcon | None:
    flags = column == ArticleOrder.FLAGS and _flags(article)
    return theme.icon(*_ICONS[flags[0]]) if flags else None


_CELLS: dict[int, Callable[[ArticleHeader, ArticleOrder], object]] = {
    _DISPLAY: _text,
    _Role.AccessibleTextRole: _spoken,
    _Role.ToolTipRole: _tip,
    _Role.ForegroundRole: _colour,
    _Role.FontRole: _font,
    _Role.DecorationRole: _icon,
}


class ArticleTable(QAbstractTableModel):
    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self.ids: list[int] = []
        self._headers: dict[int, ArticleHeader] = {}
        self._snippets: dict[int, Snippet] = {}
        self._search: tuple[str, str | None] = ("", None)
        desk.headlines.learnt.connect(self._repaint)

    def show_search(self, search: str, topic: str | None) -> None:
        self._search = search, topic
        self.read_again()

    def snippet(self, row: int) -> Snippet:
        if (article_id := self.ids[row]) not in self._snippets:
            self._snippets[article_id] = Snippet("", [])
            with suppress(TlsdeskError):  # It is gone, and the list is about to be read again.
                self._snippets[article_id] = self._desk.workspace.snippet(article_id, *self._search)
        return self._snippets[article_id]

    def show_ids(self, ids: list[int]) -> None:
        self.beginResetModel()
        self.ids, self._headers = ids, {}
        self.endResetModel()

    def read_again(self) -> None:
        self._headers, self._snippets = {}, {}
        self._repaint()

    def _repaint(self) -> None:
        if self.ids:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.ids) - 1, len(ORDERS) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return COLUMNS[ORDERS[section]]
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in _CELLS or not index.isValid():
            return None
        header = self._header(index.row())
        column = ORDERS[index.column()]
        if (
            header
            and column == ArticleOrder.TITLE
            and (new := self._desk.headlines.translation(header))
        ):
            if role == _Role.ToolTipRole:
                return tooltip(header.title) + tooltip(provenance(new, new.lang))
            if role == _Role.DecorationRole:
                return theme.icon("translate", "error" if new.fault else "muted")
            header = replace(header, title=new.text, lang=new.lang)
        return _CELLS[role](header, column) if header else None

    def _header(self, row: int) -> ArticleHeader | None:
        """None for one that was erased since the list was made."""
        if self.ids[row] not in self._headers:
            first = row - row % _PAGE
            self._headers |= self._desk.workspace.article_headers(self.ids[first : first + _PAGE])
        return self._headers.get(self.ids[row])
