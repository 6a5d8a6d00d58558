"""The list of a timeline's entries, painted as a dated line."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.languages import is_right_to_left
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.entries.layout import PADDING, Piece, RowLayout, source_colour
from tlsdesk.gui.widgets.entries.model import EntryModel
from tlsdesk.gui.widgets.tables import Index

_Align = Qt.AlignmentFlag


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "EntryList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if self._view.editor and index.row() == self._view.edited_row:
            return QSize(0, self._view.editor.sizeHint().height())
        return QSize(0, self._view.rows.height(index.row(), self._view.viewport().width()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, rows = self._view, self._view.rows
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("selection"))
        painter.translate(option.rect.topLeft())
        if view.hasFocus() and index == view.currentIndex():
            painter.fillRect(0, 0, 3, option.rect.height(), theme.colour("accent"))
        painter.fillRect(rows.spine, 0, 1, option.rect.height(), theme.colour("border"))
        for piece in view.pieces(index):
            self._paint_piece(painter, piece)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(source_colour(view.entries.entries[index.row()]))
        centre = QPointF(rows.spine + 0.5, PADDING + rows.metrics["text"].height() / 2)
        painter.drawEllipse(centre, 4, 4)
        painter.restore()

    def _paint_piece(self, painter: QPainter, piece: Piece) -> None:
        if piece.font == "rule":
            painter.fillRect(piece.box, piece.colour)
            return
        painter.setFont(self._view.rows.fonts[piece.font])
        painter.setPen(piece.colour)
        painter.setLayoutDirection(
            Qt.LayoutDirection.RightToLeft
            if piece.lang and is_right_to_left(piece.lang)
            else Qt.LayoutDirection.LeftToRight
        )
        if piece.lang:
            flags = Qt.TextFlag.TextWordWrap | _Align.AlignLeading
        else:
            side = _Align.AlignRight if piece.font == "day" else _Align.AlignLeft
            flags = Qt.TextFlag.TextDontClip | side | _Align.AlignVCenter
        painter.drawText(piece.box, flags, piece.text)


def _place_among(entries: Sequence[Entry], before: Sequence[Entry], row: int) -> int:
    """Where the analyst was: on that entry, else the next, or in a new draft on the same day."""
    if not 0 <= row < len(before):
        return 0
    rows, current = {entry.id: number for number, entry in enumerate(entries)}, before[row]
    if current.id in rows:
        return rows[current.id]
    if any(entry.id in rows for entry in before):
        is_unsaved = not current.id
        return max(0, min(row - is_unsaved, len(entries) - 1))
    if not entries[0].day <= current.day <= entries[-1].day:
        return 0
    return min(range(len(entries)), key=lambda number: abs(entries[number].day - current.day))


class EntryList(QListView):
    opened = Signal(object)
    """By Enter or a double click, with the citation of a language's column if it was on one."""
    editor: QWidget | None = None  # Here, because Qt asks for the layout before `__init__` ends.

    def __init__(self) -> None:
        super().__init__()
        self.entries = EntryModel(self)
        self.rows = RowLayout(self.entries)
        self.edited_row = -1
        self.setAccessibleName("Timeline entries")
        self.setModel(self.entries)
        self.setItemDelegate(_Painter(self))
        self.setWordWrap(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always on, so that its appearing cannot rewrap the text that made it appear.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(2 * GAP)

    def pieces(self, index: Index) -> list[Piece]:
        return self.rows.pieces(index.row(), self.viewport().width())

    def select(self, row: int) -> None:
        flags = self.selectionModel().SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self.entries.index(row), flags)

    def show_entries(
        self, entries: Sequence[Entry], lang: str, articles: Mapping[int, ArticleHeader]
    ) -> None:
        """The current entry stays current, and where it is on the screen, if it is still listed."""
        row, bar = self.currentIndex().row(), self.verticalScrollBar()
        before = self.entries.entries
        is_in_sight = self.visualRect(self.currentIndex()).intersects(self.viewport().rect())
        anchor = self.currentIndex() if is_in_sight else self.indexAt(QPoint(0, 0))
        anchor_id = before[anchor.row()].id if anchor.isValid() else None
        top = self.visualRect(anchor).top()
        rows = {entry.id: number for number, entry in enumerate(entries)}
        self.entries.show_entries(entries, lang, articles)
        self.doItemsLayout()
        if anchor_id in rows:
            moved = self.visualRect(self.entries.index(rows[anchor_id])).top() - top
            bar.setValue(bar.value() + moved)
        if entries and not self.currentIndex().isValid():
            self.select(_place_among(entries, before, row))

    def place_editor(self, editor: QWidget | None, row: int = -1) -> None:
        """It takes the row's place, until this is called with None."""
        self.editor, self.edited_row = editor, row
        self.doItemsLayout()
        if editor:
            editor.setParent(self.viewport())
            self.scrollTo(self.entries.index(row))
            self.updateGeometries()
            editor.show()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self.editor:
            row = self.visualRect(self.entries.index(self.edited_row))
            self.editor.setGeometry(QRect(0, row.top(), self.viewport().width(), row.height()))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, so one that is not possible must not move the selection."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.editor:
            self.opened.emit(None)
        elif not self.editor:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (index := self.indexAt(point)).isValid() and not self.editor:
            point -= self.visualRect(index).topLeft()
            under = (piece.cites for piece in self.pieces(index) if piece.box.contains(point))
            self.opened.emit(next(filter(None, under), None))
