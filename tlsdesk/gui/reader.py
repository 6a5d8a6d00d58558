"""An article, as plain text, with its dates underlined and one span lit."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QToolTip

from tlsdesk.domain.articles import Article, Mention, MentionKind
from tlsdesk.domain.languages import format_day, is_right_to_left, language_name
from tlsdesk.gui import theme
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.widgets import Button, Panel, column, label, tooltip

# Some saved pages hold megabytes of comments, and laying those out would freeze the window.
_EXCERPT_CHARACTERS = 30_000
_LINE_CHARACTERS = 78


def _qt_length(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


class Reader(Panel):
    def __init__(self) -> None:
        super().__init__("reader")
        self.article: Article | None = None
        self._mentions: Sequence[Mention] = ()
        self._lit: tuple[int, int] | None = None
        self._explanations: list[tuple[int, int, str]] = []
        self.title = label(scale=1.3, bold=True, wrap=True)
        self._details = label(tone="muted", wrap=True)
        self._details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._show_all = Button("This long article is shown in part. Show all", self._render_all)
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.text.setAccessibleName("Article")
        self.text.setFont(theme.font(1.1))
        self.text.document().setDocumentMargin(2 * GAP)
        self.text.viewport().installEventFilter(self)
        heading = column(self.title, self._details, self._show_all, spacing=GAP // 2)
        heading.setContentsMargins(2 * GAP, 2 * GAP, 2 * GAP, GAP)
        self.setLayout(column(heading, self.text, spacing=0))

    def show_article(
        self, article: Article, mentions: Sequence[Mention], lit: tuple[int, int] | None = None
    ) -> None:
        self.article, self._mentions, self._lit = article, mentions, lit
        published = format_day(article.published, "en") if article.published else "Undated"
        details = [published, language_name(article.lang), article.outlet]
        self.title.setText(article.title[:300])
        self._details.setText(
            " · ".join(filter(None, [*details, article.url or article.source]))[:400]
        )
        first = max(0, (lit[0] if lit else 0) - _EXCERPT_CHARACTERS // 2)
        self._render(first, first + _EXCERPT_CHARACTERS)

    def lit_text(self) -> str:
        return "".join(lit.cursor.selectedText() for lit in self.text.extraSelections())

    def _render_all(self) -> None:
        self._render(0, None)

    def _render(self, first: int, last: int | None) -> None:
        if self.article is None:
            return
        shown = self.article.text[first:last]
        self._show_all.setVisible(len(shown) < len(self.article.text))
        self.text.setCurrentCharFormat(QTextCharFormat())
        self.text.setPlainText(shown)
        cursor = QTextCursor(self.text.document())
        cursor.beginEditBlock()
        self._format_paragraphs(cursor, is_right_to_left(self.article.lang))
        self._underline_dates(cursor, shown, first)
        cursor.endEditBlock()
        self._light(shown, first)

    def _format_paragraphs(self, cursor: QTextCursor, right_to_left: bool) -> None:
        paragraph = QTextBlockFormat()
        paragraph.setBottomMargin(GAP)
        paragraph.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        if right_to_left:
            paragraph.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(paragraph)

    def _underline_dates(self, cursor: QTextCursor, shown: str, first: int) -> None:
        underline = QTextCharFormat()
        underline.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        underline.setForeground(theme.colour("accent"))
        self._explanations = []
        read = position = 0
        for mention in self._mentions:
            start, end = mention.start - first, mention.end - first
            if start < 0 or end > len(shown) or mention.kind == MentionKind.TIME:
                continue
            position += _qt_length(shown[read:start])
            cursor.setPosition(position)
            read, position = end, position + _qt_length(shown[start:end])
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(underline)
            explanation = f"{mention.value}: {mention.explanation}"
            self._explanations.append((cursor.anchor(), position, explanation))

    def _light(self, shown: str, first: int) -> None:
        if self._lit is None:
            self.text.setExtraSelections([])
            return
        start, end = (_qt_length(shown[: offset - first]) for offset in self._lit)
        lit = QTextEdit.ExtraSelection()
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(end)
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        lit.cursor = cursor
        lit.format.setBackground(theme.colour("highlight"))
        lit.format.setForeground(theme.colour("text"))
        self.text.setExtraSelections([lit])
        self._scroll_to_light()

    def _scroll_to_light(self) -> None:
        for lit in self.text.extraSelections():
            self.text.document().documentLayout().documentSize()  # Finishes the layout.
            bar = self.text.verticalScrollBar()
            top = bar.value() + self.text.cursorRect(lit.cursor).top()
            bar.setValue(top - self.text.viewport().height() // 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        comfortable = self.text.fontMetrics().averageCharWidth() * _LINE_CHARACTERS + 4 * GAP
        self.text.setViewportMargins(0, 0, max(0, self.width() - comfortable), 0)
        super().resizeEvent(event)
        self._scroll_to_light()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.article:
            self.show_article(self.article, self._mentions, self._lit)
        super().changeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return False
        position = self.text.cursorForPosition(event.pos()).position()
        under = (
            tooltip(text) for start, end, text in self._explanations if start <= position <= end
        )
        QToolTip.showText(event.globalPos(), next(under, ""), self.text)
        return True
