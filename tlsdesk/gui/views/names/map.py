"""The map of a topic's or a timeline's places."""

import math

from PySide6.QtCore import QBuffer, QEvent, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QImageReader,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from tlsdesk.domain.drawings import Dot, Frame, Inks, Map, Place, svg_document
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import tooltip
from tlsdesk.workspace import Name, Workspace

KEYS = "Plus and minus zoom, the arrows pan, and 0 goes back."
_INKS = ("sea", "land", "coast", "accent", "text", "muted")
_ZOOM_STEP, _PAN_STEP = 1.5, 0.2
_PAUSE_MS = 30
_LABEL_POINTS = 8
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def _picture(drawn: Map, pixels: QSize) -> QImage:
    file = QBuffer()
    file.setData(svg_document("", *drawn.size, drawn.shapes).encode())
    reader = QImageReader(file, b"svg")
    reader.setScaledSize(pixels)
    return reader.read()


class MapView(QWidget):
    """It shows the report's drawing, which is made in the background."""

    clicked = Signal(object)
    drawn = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._query = Query(desk, "Drawing the map", Lane.MENTIONS, lambda _: None)
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._soon.timeout.connect(self._draw)
        self._places: list[Place] = []
        self._frame: Frame | None = None
        self._current: Name | None = None
        self._pressed: QPointF | None = None
        self._dragged = QPointF()
        self._image = QImage()
        self.map: Map | None = None
        self.setAccessibleName("Map")
        self.setAccessibleDescription(KEYS)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(20 * GAP, 15 * GAP)

    def show_places(self, places: list[Place]) -> None:
        self._places = places
        self._draw()

    def ring(self, name: Name | None) -> None:
        self._current = name
        self.update()

    def turn_to(self, frame: Frame | None) -> None:
        """With none, to the region of the places."""
        self._frame = frame
        self._draw()

    def _draw(self) -> None:
        if not (self.isVisible() and self._desk.is_open):
            return
        unit = 0.8 * self.fontMetrics().height() / _LABEL_POINTS
        size = round(self.width() / unit), round(self.height() / unit)
        places, frame, pixels = self._places, self._frame, self.size() * self.devicePixelRatio()
        inks = Inks(*(theme.colour(name).name() for name in _INKS))

        def draw(workspace: Workspace) -> tuple[Map, QImage]:
            drawn = workspace.draw_map(places, size, frame, inks)
            return drawn, _picture(drawn, pixels)

        self._query.ask(draw, self._show)

    def _show(self, found: tuple[Map, QImage]) -> None:
        (self.map, self._image), self._dragged = found, QPointF()
        self._frame = self._frame and self.map.frame
        self.update()
        self.drawn.emit()

    def _unit(self) -> float:
        return self.width() / self.map.size[0] if self.map else 1

    def position(self, dot: Dot) -> QPointF:
        return QPointF(dot.x, dot.y) * self._unit()

    def _place_at(self, point: QPointF) -> Place | None:
        def distance(dot: Dot) -> float:
            return math.hypot(*(self.position(dot) - point).toTuple())

        near = (
            d
            for d in (self.map.dots if self.map else ())
            if distance(d) <= d.radius * self._unit() + GAP / 2
        )
        nearest = min(near, key=distance, default=None)
        return nearest.place if nearest else None

    def _move(self, right: float, down: float, zoom: float = 1) -> None:
        """In heights of the map."""
        if frame := self._frame or (self.map.frame if self.map else None):
            east = right * frame.degrees / max(0.1, math.cos(math.radians(frame.lat)))
            self.turn_to(
                Frame(frame.lat - down * frame.degrees, frame.lon + east, frame.degrees / zoom)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        zooms = {"+": _ZOOM_STEP, "=": _ZOOM_STEP, "-": 1 / _ZOOM_STEP}
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._move(_PAN_STEP * step[0], _PAN_STEP * step[1])
        elif event.text() in zooms:
            self._move(0, 0, zooms[event.text()])
        elif event.text() == "0":
            self.turn_to(None)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        zoom = _ZOOM_STEP ** (event.angleDelta().y() / 120)
        shift = (event.position() - QPointF(self.rect().center())) * (
            (1 - 1 / zoom) / self.height()
        )
        self._move(shift.x(), shift.y(), zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            self._dragged = event.position() - self._pressed
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None:
            return
        if (back := pressed - event.position()).manhattanLength() > GAP:
            self._move(back.x() / self.height(), back.y() / self.height())
            return
        self._dragged = QPointF()
        if place := self._place_at(pressed):
            self.clicked.emit(place.name)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._soon.start()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        place = self._place_at(QPointF(event.pos()))
        said = tooltip(f"{place.label}: {place.weight:,}") if place else ""
        QToolTip.showText(event.globalPos(), said, self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("sea"))
            painter.translate(self._dragged)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawImage(self.rect(), self._image)
            if self.map:
                self._paint_over(painter, self.map)
            if self.hasFocus():
                painter.resetTransform()
                painter.setPen(theme.colour("accent"))
                painter.drawRect(self.rect())

    def _paint_over(self, painter: QPainter, drawn: Map) -> None:
        unit, font = self._unit(), self.font()
        painter.setPen(QPen(theme.colour("text"), 2))
        for dot in drawn.dots:
            if self._current and dot.place.name.id == self._current.id:
                painter.drawEllipse(self.position(dot), dot.radius * unit, dot.radius * unit)
        for label in drawn.labels:
            font.setPixelSize(max(1, round(0.92 * label.size * unit)))
            painter.setFont(font)
            painter.setPen(QColor(label.ink))
            left = label.left(painter.fontMetrics().horizontalAdvance(label.text) / unit)
            painter.drawText(QPointF(left, label.y) * unit, label.text)
