"""A cell with a few lines of marked text beneath its own."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QStyleOptionViewItem, QTableView

from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.row_table import HeadlineDelegate
from tlsdesk.gui.widgets.tables import Index
from tlsdesk.workspace import Snippet


class SnippetDelegate(HeadlineDelegate):
    def __init__(self, table: QTableView, snippet_of: Callable[[int], Snippet], tone: str) -> None:
        super().__init__(table)
        self._table, self._snippet_of, self._tone = table, snippet_of, tone
        self._plain_height, self._lines = table.verticalHeader().defaultSectionSize(), 0

    def make_room(self, lines: int) -> None:
        """With none, the cell is a plain one."""
        self._lines = lines
        height = self._plain_height + lines * self._table.fontMetrics().lineSpacing()
        self._table.verticalHeader().setDefaultSectionSize(height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not self._lines:
            super().paint(painter, option, index)
            return
        area, line = option.rect, option.fontMetrics.lineSpacing()
        if self._table.selectionModel().isSelected(index):
            painter.fillRect(area, theme.colour("selection"))
        heading = QStyleOptionViewItem(option)
        heading.rect = area.adjusted(0, 0, 0, self._plain_height - area.height())
        super().paint(painter, heading, index)
        document = self._document(self._snippet_of(index.row()), area.width() - 2 * GAP)
        first = document.firstBlock().layout()
        document.size()  # Lays it out.
        last = first.lineAt(min(self._lines, first.lineCount()) - 1)
        painter.save()
        painter.translate(area.left() + GAP + 1, heading.rect.bottom() - GAP // 2)
        height = min(last.rect().bottom(), self._lines * line + GAP // 2)
        document.drawContents(painter, QRectF(0, 0, area.width(), height))
        painter.restore()

    def _document(self, snippet: Snippet, width: int) -> QTextDocument:
        document = QTextDocument(documentMargin=0, defaultFont=self._table.font())
        document.setTextWidth(width)
        plain, marked = QTextCharFormat(), QTextCharFormat()
        plain.setForeground(theme.colour(self._tone))
        marked.setForeground(theme.colour("text"))
        marked.setBackground(theme.colour("highlight"))
        cursor, read = QTextCursor(document), 0
        for start, end in snippet.marks:
            cursor.insertText(snippet.text[read:start], plain)
            cursor.insertText(snippet.text[start:end], marked)
            read = end
        cursor.insertText(snippet.text[read:], plain)
        return document
