"""Plain text to read, with some spans underlined and explained, and one lit."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHelpEvent, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip

from tlsdesk.domain.languages import is_right_to_left
from tlsdesk.gui import theme
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.widgets import tooltip

# Some saved pages hold megabytes of comments, and laying those out would freeze the window.
_EXCERPT_CHARACTERS = 30_000
_LINE_CHARACTERS = 78


class Mark(NamedTuple):
    start: int
    end: int
    explanation: str
    colour: str


def _qt_length(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


class ArticleText(QTextEdit):
    is_cut = Signal(bool)
    _text = ""  # Here, because Qt sends events before `__init__` has ended.

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self._lang = "en"
        self._marks: Sequence[Mark] = ()
        self._lit: tuple[int, int] | None = None
        self._placed: list[Mark] = []
        self.setAccessibleName("Article")
        self.setFont(theme.font(1.1))
        self.document().setDocumentMargin(2 * GAP)

    def show_text(
        self, text: str, lang: str, marks: Sequence[Mark], lit: tuple[int, int] | None
    ) -> None:
        """The marks are in order and do not overlap."""
        self._text, self._lang, self._marks, self._lit = text, lang, marks, lit
        first = 0
        if lit and len(text) > _EXCERPT_CHARACTERS:
            first = max(0, lit[0] - _EXCERPT_CHARACTERS // 2)
        self._render(first, first + _EXCERPT_CHARACTERS)

    def show_all(self) -> None:
        self._render(0, len(self._text))

    def lit_text(self) -> str:
        return "".join(lit.cursor.selectedText() for lit in self.extraSelections())

    def _render(self, first: int, last: int) -> None:
        shown = self._text[first:last]
        self.is_cut.emit(len(shown) < len(self._text))
        self.setCurrentCharFormat(QTextCharFormat())
        self.setPlainText(shown)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        self._format_paragraphs(cursor)
        self._underline(cursor, shown, first)
        cursor.endEditBlock()
        self._light(shown, first)

    def _format_paragraphs(self, cursor: QTextCursor) -> None:
        paragraph = QTextBlockFormat()
        paragraph.setBottomMargin(GAP)
        paragraph.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if is_right_to_left(self._lang):
            paragraph.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(paragraph)

    def _underline(self, cursor: QTextCursor, shown: str, first: int) -> None:
        underline = QTextCharFormat()
        underline.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        self._placed = []
        read = position = 0
        for mark in self._marks:
            start, end = mark.start - first, mark.end - first
            if start < 0 or end > len(shown):
                continue
            position += _qt_length(shown[read:start])
            cursor.setPosition(position)
            read, position = end, position + _qt_length(shown[start:end])
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            underline.setForeground(theme.colour(mark.colour))
            cursor.mergeCharFormat(underline)
            self._placed.append(mark._replace(start=cursor.anchor(), end=position))

    def _light(self, shown: str, first: int) -> None:
        if self._lit is None:
            self.setExtraSelections([])
            return
        start, end = (_qt_length(shown[: offset - first]) for offset in self._lit)
        lit = QTextEdit.ExtraSelection()
        cursor = QTextCursor(self.document())
        cursor.setPosition(end)
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        lit.cursor = cursor
        lit.format.setBackground(theme.colour("highlight"))
        lit.format.setForeground(theme.colour("text"))
        self.setExtraSelections([lit])
        self._scroll_to_light()

    def _scroll_to_light(self) -> None:
        for lit in self.extraSelections():
            self.document().documentLayout().documentSize()  # Finishes the layout.
            bar = self.verticalScrollBar()
            top = bar.value() + self.cursorRect(lit.cursor).top()
            bar.setValue(top - self.viewport().height() // 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        comfortable = self.fontMetrics().averageCharWidth() * _LINE_CHARACTERS + 4 * GAP
        spare = max(0, self.width() - comfortable)
        if spare != self.viewportMargins().right():
            self.setViewportMargins(0, 0, spare, 0)
        super().resizeEvent(event)
        self._scroll_to_light()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._text:
            self.show_text(self._text, self._lang, self._marks, self._lit)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        position = self.cursorForPosition(event.pos()).position()
        under = (tooltip(m.explanation) for m in self._placed if m.start <= position <= m.end)
        QToolTip.showText(event.globalPos(), next(under, ""), self)
        return True
