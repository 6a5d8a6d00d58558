"""Show an export before it is written: as pages, as rows or as text."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QRect, QSize, Qt
from PySide6.QtGui import QFontDatabase, QImage, QImageReader, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea, QStackedWidget, QWidget

from tlsdesk.domain.timeline.exports import Preview
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import EmptyState
from tlsdesk.gui.widgets.tables import fill, plain_table

_MARGIN = 2 * GAP
_WIDEST_COLUMN = 48 * GAP
_LONGEST_CELL = 300


class Pages(QWidget):
    """Pictures, one beneath another, as wide as there is room. Only those in view are decoded."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures: Sequence[bytes] = ()
        self._shape = QSize(1, 1)
        self._scaled: dict[int, QImage] = {}

    def show_pictures(self, pictures: Sequence[bytes]) -> None:
        first = QBuffer()
        first.setData(pictures[0])
        self.pictures, self._shape = pictures, QImageReader(first).size()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self._scaled.clear()
        self.setMinimumHeight(self._place(len(self.pictures)).top())
        self.update()

    def _place(self, number: int) -> QRect:
        width = max(1, self.width() - 2 * _MARGIN)
        height = width * self._shape.height() // self._shape.width()
        return QRect(_MARGIN, _MARGIN + number * (height + _MARGIN), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("rail"))
            painter.setPen(theme.colour("border"))
            for number, picture in enumerate(self.pictures):
                place = self._place(number)
                frame = place.adjusted(-1, -1, 0, 0)
                if frame.intersects(event.rect()):
                    if number not in self._scaled:
                        self._scaled[number] = QImage.fromData(picture).scaled(
                            place.size() * self.devicePixelRatioF(),
                            Qt.AspectRatioMode.IgnoreAspectRatio,
                            Qt.TransformationMode.SmoothTransformation,
                        )
                    painter.drawImage(place, self._scaled[number])
                    painter.drawRect(frame)


class PreviewPane(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.notice, self.pages = EmptyState(), Pages()
        self.table, self.text = plain_table("Preview"), QPlainTextEdit(readOnly=True)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setTabChangesFocus(True)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(self.pages)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for frame in (self._scroll, self.text):
            frame.setFrameShape(QScrollArea.Shape.NoFrame)
            frame.setAccessibleName("Preview")
        for widget in (self.notice, self._scroll, self.table, self.text):
            self.addWidget(widget)

    def say(self, heading: str, advice: str) -> None:
        self.notice.say(heading, advice)
        self.setCurrentWidget(self.notice)

    def show_preview(self, preview: Preview) -> None:
        if preview.pages:
            self.pages.show_pictures(preview.pages)
            self.setCurrentWidget(self._scroll)
        elif preview.rows:
            self._show_rows(preview.rows[0], preview.rows[1:])
        else:
            self.text.setPlainText(preview.text)
            self.setCurrentWidget(self.text)

    def _show_rows(self, names: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.table.setColumnCount(len(names))
        self.table.setHorizontalHeaderLabels(list(names))
        fill(self.table, [[cell[:_LONGEST_CELL] for cell in row] for row in rows])
        self.table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        self.table.horizontalHeader().setResizeContentsPrecision(5)
        self.table.resizeColumnsToContents()
        self.setCurrentWidget(self.table)
