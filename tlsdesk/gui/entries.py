"""The list of a timeline's entries, painted as a dated line."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tlsdesk.domain.articles import ArticleHeader
from tlsdesk.domain.languages import is_right_to_left, language_name
from tlsdesk.domain.timelines import Entry, Status
from tlsdesk.gui import theme
from tlsdesk.gui.theme import GAP

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_PADDING = 3 * GAP // 2
_LINE_CHARACTERS = 84
_WRAP = Qt.TextFlag.TextWordWrap


def provenance(entry: Entry, timeline_lang: str) -> str:
    """The language that the line came from, and whether a machine translated it."""
    if entry.translated_by:
        note = f"Machine translation from {language_name(entry.translated_from)}"
        return f"{note}; check it: it {entry.fault}" if entry.fault else note
    if entry.lang != timeline_lang:
        return f"{language_name(entry.lang)}, not translated"
    return language_name(entry.lang) if entry.citations else ""


class EntryModel(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = ()
        self.articles: Mapping[int, ArticleHeader] = {}
        self.lang = ""

    def show_entries(
        self, entries: Sequence[Entry], lang: str, articles: Mapping[int, ArticleHeader]
    ) -> None:
        self.beginResetModel()
        self.entries, self.lang, self.articles = entries, lang, articles
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{entry.day}: {entry.text} {provenance(entry, self.lang)}"
        return entry.text if role == Qt.ItemDataRole.DisplayRole else None


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: QListView, model: EntryModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self._text_font, self._day_font, self._note_font = (
            theme.font(1.1),
            theme.font(bold=True),
            theme.font(0.95),
        )
        self._text, self._note = QFontMetrics(self._text_font), QFontMetrics(self._note_font)
        self._spine = QFontMetrics(self._day_font).horizontalAdvance("30 May 2000") + 4 * GAP

    def _text_box(self, entry: Entry) -> QRect:
        """Relative to the row."""
        left = self._spine + 2 * GAP
        room = self._view.viewport().width() - left - 2 * GAP
        width = max(GAP, min(room, self._text.averageCharWidth() * _LINE_CHARACTERS))
        height = self._text.boundingRect(0, 0, width, 0, _WRAP, entry.text).height()
        return QRect(left, _PADDING, width, height)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._model.entries[index.row()]
        note = self._note.height() + GAP // 2 if provenance(entry, self._model.lang) else 0
        return QSize(0, self._text_box(entry).height() + note + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entries, row = self._model.entries, index.row()
        entry = entries[row]
        source_lang = entry.citations[0].lang if entry.citations else entry.lang
        box = self._text_box(entry)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colour("selection"))
            if self._view.hasFocus():
                painter.fillRect(
                    QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                    theme.colour("accent"),
                )
        painter.translate(option.rect.topLeft())
        painter.fillRect(self._spine, 0, 1, option.rect.height(), theme.colour("border"))
        painter.setPen(theme.colour("text"))
        if row == 0 or entries[row - 1].day != entry.day:
            day = "Undated" if entry.day == date.max else f"{entry.day.day} {entry.day:%b %Y}"
            painter.setFont(self._day_font)
            place = QRect(0, _PADDING, self._spine - 2 * GAP, self._text.height())
            painter.drawText(
                place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, day
            )
        if entry.status == Status.REJECTED:
            painter.setPen(theme.colour("muted"))
        self._text_font.setStrikeOut(entry.status == Status.REJECTED)
        painter.setFont(self._text_font)
        if is_right_to_left(entry.lang):
            painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        painter.drawText(box, _WRAP | Qt.AlignmentFlag.AlignLeading, entry.text)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self._paint_note(painter, entry, source_lang, box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.language_colour(source_lang))
        painter.drawEllipse(QPointF(self._spine + 0.5, _PADDING + self._text.height() / 2), 4, 4)
        painter.restore()

    def _paint_note(self, painter: QPainter, entry: Entry, source_lang: str, box: QRect) -> None:
        verdict = "" if entry.status == Status.PROPOSED else f"{entry.status.capitalize()} · "
        note = verdict + provenance(entry, self._model.lang)
        baseline = box.bottom() + GAP // 2 + self._note.ascent()
        painter.setFont(self._note_font)
        painter.setPen(theme.colour("error") if entry.fault else theme.language_colour(source_lang))
        painter.drawText(box.left(), baseline, note)
        if entry.citations:
            article = self._model.articles[entry.citations[0].article_id]
            used = self._note.horizontalAdvance(note)
            source = f" · {article.outlet or article.title}"
            source = self._note.elidedText(source, Qt.TextElideMode.ElideRight, box.width() - used)
            painter.setPen(theme.colour("muted"))
            painter.drawText(box.left() + used, baseline, source)


class EntryList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.entries = EntryModel(self)
        self.setAccessibleName("Timeline entries")
        self.setModel(self.entries)
        self.setItemDelegate(_EntryPainter(self, self.entries))
        self.setWordWrap(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always on, so that its appearing cannot rewrap the text that made it appear.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(2 * GAP)

    def select(self, row: int) -> None:
        self.setCurrentIndex(self.entries.index(row))
