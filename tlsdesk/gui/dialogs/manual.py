"""The manual, read from the files that came with the program."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextBlock, QTextCursor, QTextTable
from PySide6.QtWidgets import QLineEdit, QListWidget, QTextBrowser, QWidget

from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import Dialog, Panel, column, label, row
from tlsdesk.workspace import MANUAL

_FIRST_PAGE = "getting-started.md"


def _anchor_of(heading: str) -> str:
    """As Markdown's links spell it. Qt makes no anchors of headings."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual")
        texts = {path.name: path.read_text(encoding="utf-8") for path in MANUAL.glob("*.md")}
        self._texts = dict(sorted(texts.items(), key=lambda t: (t[0] != _FIRST_PAGE, t[1])))
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.pages = QListWidget()
        self.pages.setSpacing(GAP // 4)
        self.pages.setWordWrap(True)
        self.pages.setAccessibleName("Pages")
        self.pages.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts.values()])
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Page")
        self.page.setSearchPaths([str(MANUAL)])
        self.page.document().setDocumentMargin(3 * GAP)
        self.note = label(tone="muted", wrap=True)
        side = Panel("rail", column(self.search, self.pages, self.note, margin=GAP))
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 30))
        self.setLayout(row(side, self.page, spacing=0))
        self.resize(parent.size() * 0.85)
        self.pages.currentRowChanged.connect(self._show)
        self.page.anchorClicked.connect(self.follow)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        self.pages.setCurrentRow(0)

    def _show(self, number: int) -> None:
        if number < 0:
            return
        self.page.setMarkdown(list(self._texts.values())[number])
        at_once = self.page.textCursor()
        at_once.beginEditBlock()
        for block in self._blocks():
            cursor, spacing = QTextCursor(block), block.blockFormat()
            if spacing.headingLevel() > 1:
                spacing.setTopMargin(3 * GAP)
            if spacing.headingLevel():
                spacing.setBottomMargin(GAP)
            spacing.setNonBreakableLines(False)
            cursor.setBlockFormat(spacing)
        for table in self.page.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(GAP // 2)
                look.setBorderBrush(theme.colour("border"))
                look.setBottomMargin(GAP)
                table.setFormat(look)
        at_once.endEditBlock()
        self._find_next()

    def _blocks(self) -> Iterator[QTextBlock]:
        document = self.page.document()
        return map(document.findBlockByNumber, range(document.blockCount()))

    def _narrow(self, typed: str) -> None:
        wanted = " ".join(typed.casefold().split())
        holds = [wanted in " ".join(text.casefold().split()) for text in self._texts.values()]
        for number, is_held in enumerate(holds):
            self.pages.setRowHidden(number, not is_held)
        self.note.setText("" if any(holds) else "No page has these words.")
        if any(holds) and not holds[self.pages.currentRow()]:
            self.pages.setCurrentRow(holds.index(True))
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        if (wanted := " ".join(self.search.text().split())) and not self.page.find(wanted):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(wanted)

    def follow(self, link: QUrl) -> None:
        """An address on the web is only shown, since the manual is to work with no network."""
        if not link.isRelative():
            self.note.setText(f"On the web: {link.toString()}")
            self.note.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        elif link.path() and link.path() not in self._texts:
            QDesktopServices.openUrl(QUrl.fromLocalFile(MANUAL / link.path()))
        else:
            anchor = link.fragment()
            self.search.clear()
            if link.path():
                self.pages.setCurrentRow(list(self._texts).index(link.path()))
            for block in self._blocks():
                if block.blockFormat().headingLevel() and _anchor_of(block.text()) == anchor:
                    self.page.setTextCursor(QTextCursor(block))
                    top = self.page.document().documentLayout().blockBoundingRect(block).top()
                    self.page.verticalScrollBar().setValue(round(top) - GAP)
                    break
