"""Plain text to read, with some spans underlined and explained, some tinted, and one lit."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMargins, Qt, Signal
from PySide6.QtGui import QHelpEvent, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip

from tlsdesk.domain.languages import is_right_to_left
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import tooltip

# Some saved pages hold megabytes of comments, and laying those out would freeze the window.
_EXCERPT_CHARACTERS = 30_000
_LINE_CHARACTERS = 78
_WIDE = re.compile("[\U00010000-\U0010ffff]")


class Mark(NamedTuple):
    start: int
    end: int
    explanation: str
    colour: str


class Tint(NamedTuple):
    start: int
    end: int
    colour: str


class Strike(NamedTuple):
    start: int
    end: int


class ArticleText(QTextEdit):
    is_cut = Signal(bool)
    _text = ""  # Here, because Qt sends events before `__init__` has ended.

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self._lang = "en"
        self._marks: Sequence[Mark] = ()
        self._lit: tuple[int, int] | None = None
        self._tints: Sequence[Tint | Strike] = ()
        self._first = 0
        self._wide: list[int] = []
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setAccessibleName("Article")
        self.setFont(theme.font(1.1))
        self.document().setDocumentMargin(2 * GAP)

    def show_text(
        self,
        text: str,
        lang: str,
        marks: Sequence[Mark],
        lit: tuple[int, int] | None,
        tints: Sequence[Tint | Strike] = (),
    ) -> None:
        self._text, self._lang, self._marks, self._lit, self._tints = text, lang, marks, lit, tints
        self._narrow_lines()
        first = 0
        if lit and len(text) > _EXCERPT_CHARACTERS:
            first = max(0, lit[0] - _EXCERPT_CHARACTERS // 2)
        self._render(first, first + _EXCERPT_CHARACTERS)

    def show_all(self) -> None:
        self._render(0, len(self._text))

    @contextmanager
    def keeping_place(self) -> Iterator[None]:
        scrolled, caret = self.verticalScrollBar().value(), self.textCursor().position()
        yield
        cursor = self.textCursor()
        cursor.setPosition(min(caret, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self.document().documentLayout().documentSize()  # Finishes the layout.
        self.verticalScrollBar().setValue(scrolled)

    def reveal(self, offset: int) -> None:
        cursor = QTextCursor(self.document())
        cursor.setPosition(min(self._position(offset), self.document().characterCount() - 1))
        if self.cursorRect(cursor).bottom() > self.viewport().height():
            self._scroll_to(cursor)

    def lit_text(self) -> str:
        return "".join(lit.cursor.selectedText() for lit in self.extraSelections())

    def selected_span(self) -> tuple[int, int]:
        """In the whole text, as Python counts. With no selection, both are the caret's place."""
        cursor = self.textCursor()
        return self._offset(cursor.selectionStart()), self._offset(cursor.selectionEnd())

    def _offset(self, position: int) -> int:
        return self._first + bisect_left(
            range(position + 1), position, key=lambda at: self._position(self._first + at)
        )

    def _position(self, offset: int) -> int:
        """Qt counts in UTF-16, where an emoji is two."""
        return offset - self._first + bisect_left(self._wide, offset - self._first)

    def _render(self, first: int, last: int) -> None:
        shown = self._text[first:last]
        self._first, self._wide = first, [found.start() for found in _WIDE.finditer(shown)]
        self.is_cut.emit(len(shown) < len(self._text))
        self.setCurrentCharFormat(QTextCharFormat())
        self.setPlainText(shown)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        self._format_paragraphs(cursor)
        self._format_spans(cursor, first, last)
        cursor.endEditBlock()
        self._light()

    def _format_paragraphs(self, cursor: QTextCursor) -> None:
        paragraph = QTextBlockFormat()
        paragraph.setBottomMargin(GAP)
        paragraph.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if is_right_to_left(self._lang):
            paragraph.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(paragraph)

    def _format_spans(self, cursor: QTextCursor, first: int, last: int) -> None:
        spans: list[Tint | Strike | Mark] = [*self._tints, *self._marks]
        for span in spans:
            if span.start < first or span.end > last:
                continue
            look = QTextCharFormat()
            if isinstance(span, Tint):
                look.setBackground(theme.colour(span.colour))
            elif isinstance(span, Strike):
                look.setFontStrikeOut(True)
            else:
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
                look.setForeground(theme.colour(span.colour))
            cursor.setPosition(self._position(span.start))
            cursor.setPosition(self._position(span.end), QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(look)

    def _light(self) -> None:
        if self._lit is None:
            self.setExtraSelections([])
            return
        last = self.document().characterCount() - 1
        start, end = (min(self._position(offset), last) for offset in self._lit)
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
            self._scroll_to(lit.cursor)

    def _scroll_to(self, cursor: QTextCursor) -> None:
        self.document().documentLayout().documentSize()  # Finishes the layout.
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.cursorRect(cursor).top() - self.viewport().height() // 4)

    def _narrow_lines(self) -> None:
        comfortable = self.fontMetrics().averageCharWidth() * _LINE_CHARACTERS + 4 * GAP
        spare = max(0, self.width() - comfortable)
        margins = (
            QMargins(spare, 0, 0, 0) if is_right_to_left(self._lang) else QMargins(0, 0, spare, 0)
        )
        if margins != self.viewportMargins():
            self.setViewportMargins(margins)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._narrow_lines()
        super().resizeEvent(event)
        self._scroll_to_light()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._text:
            self.show_text(self._text, self._lang, self._marks, self._lit, self._tints)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        offset = self._offset(self.cursorForPosition(event.pos()).position())
        under = (tooltip(m.explanation) for m in self._marks if m.start <= offset <= m.end)
        QToolTip.showText(event.globalPos(), next(under, ""), self)
        return True
