"""Articles published by day and language, with the entries marked. Drag or scroll to zoom."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from tlsdesk.domain.corpus.collections import Gap, Outcome
from tlsdesk.domain.languages import format_day, language_name
from tlsdesk.domain.timeline.time_axis import Unit, ticks
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import tooltip

_MARGIN = 2 * GAP
_NARROWEST_BAR = 4
_FEWEST_DAYS = 7
_ZOOM_STEP = 1.5
_LEGEND_LANGUAGES = 7
_QUIET_GAPS = (Outcome.NO_NEWS, Outcome.CAPPED)
_MOST_GAPS_NAMED = 8

_Shape = Callable[[QPainter, QPointF, float], None]
"""Drawn, since the glyphs for these differ from font to font, and may be hollow."""


def _square(painter: QPainter, centre: QPointF, radius: float) -> None:
    corner = QPointF(radius, radius)
    painter.drawRect(QRectF(centre - corner, centre + corner).toRect())


def _dot(painter: QPainter, centre: QPointF, radius: float) -> None:
    painter.drawEllipse(centre, radius, radius)


def _diamond(painter: QPainter, centre: QPointF, radius: float) -> None:
    corners = ((-1, 0), (0, -1), (1, 0), (0, 1))
    painter.drawPolygon([centre + QPointF(*corner) * radius for corner in corners])


def _capped(tone: str) -> QBrush:
    return QBrush(theme.colour(tone), Qt.BrushStyle.Dense6Pattern)


def _not_collected() -> QBrush:
    return QBrush(theme.colour("error"), Qt.BrushStyle.BDiagPattern)


def _stacked_bars(
    coverage: Mapping[str, Mapping[date, int]], unit: Unit, shown: range
) -> dict[range, Counter[str]]:
    bars: dict[range, Counter[str]] = defaultdict(Counter)
    for lang, counts in coverage.items():
        for days, count in unit.bars(counts, shown).items():
            bars[days][lang] = count
    return bars


class CoverageChart(QWidget):
    """Days are ordinals here, so that no arithmetic can leave the calendar."""

    day_clicked = Signal(object)
    zoomed = Signal()

    def __init__(self, noun: str = "article") -> None:
        super().__init__()
        self._noun = noun
        self._coverage: dict[str, Mapping[date, int]] = {}
        self._gaps: Sequence[Gap] = ()
        self._bars = lru_cache(1)(partial(_stacked_bars, {}))
        self._days: set[int] = set()
        self._truth_days: set[int] = set()
        self._current: date | None = None
        self._whole = self._shown = (1, 1)
        self._drag: tuple[float, float] | None = None
        self.setFont(theme.font(0.95))
        self.setAccessibleName(f"{noun.capitalize()}s over time")
        self.setAccessibleDescription("Plus and minus zoom, the arrows pan, and 0 shows all.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(2 * self.fontMetrics().height() + 9 * GAP)

    def show_coverage(
        self, coverage: Mapping[str, Mapping[date, int]], gaps: Sequence[Gap]
    ) -> None:
        busiest_first = sorted(coverage, key=lambda lang: -sum(coverage[lang].values()))
        self._coverage = {lang: coverage[lang] for lang in busiest_first}
        self._bars = lru_cache(1)(partial(_stacked_bars, self._coverage))
        self._gaps = gaps
        self.update()

    def show_period(self, days: Sequence[date]) -> None:
        """From the first of the days to the last; with none, all that was published."""
        known = [day.toordinal() for day in days] or [
            *(day.toordinal() for counts in self._coverage.values() for day in counts),
            *(day.toordinal() for gap in self._gaps for day in (gap.first, gap.last)),
        ]
        whole = (min(known, default=1), max(known, default=1))
        if whole != self._whole:
            self._whole = self._shown = whole
        self.update()

    def mark(self, days: Sequence[date], truth_days: Sequence[date], current: date | None) -> None:
        self._days, self._truth_days = ({d.toordinal() for d in ds} for ds in (days, truth_days))
        self._current = current
        self.update()

    def period(self) -> tuple[date, date] | None:
        """None unless it is zoomed in."""
        first, last = map(date.fromordinal, self._shown)
        return None if self._shown == self._whole else (first, last)

    def show_all(self) -> None:
        self._zoom_to(*self._whole)

    def _zoom_to(self, first: float, last: float) -> None:
        low, high = self._whole
        length = min(high - low, max(_FEWEST_DAYS - 1, round(last - first)))
        start = min(max(round((first + last - length) / 2), low), high - length)
        if (start, start + length) != self._shown:
            self._shown = (start, start + length)
            self.update()
            self.zoomed.emit()

    def _zoom_about(self, day: float, factor: float) -> None:
        self._zoom_to(*(day + (end - day) * factor for end in self._shown))

    def _day_width(self) -> float:
        return max(1, self.width() - 2 * _MARGIN) / (self._shown[1] - self._shown[0] + 1)

    def _x(self, day: float) -> float:
        return _MARGIN + (day - self._shown[0] + 0.5) * self._day_width()

    def _day_at(self, x: float) -> int:
        first, last = self._shown
        return min(max(first + math.floor((x - _MARGIN) / self._day_width()), first), last)

    def _shown_days(self) -> range:
        return range(self._shown[0], self._shown[1] + 1)

    def _unit(self) -> Unit:
        return Unit.fitting(len(self._shown_days()), (self.width() - 2 * _MARGIN) / _NARROWEST_BAR)

    def _clipped(self, bar: range) -> tuple[int, int]:
        return max(bar[0], self._shown[0]), min(bar[-1], self._shown[1])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = (event.position().x(), event.position().x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = (self._drag[0], event.position().x())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            left, right = sorted((self._drag[0], event.position().x()))
            self._drag = None
            self.update()
            if right - left > GAP:
                self._zoom_to(self._day_at(left), self._day_at(right))
            else:
                self.day_clicked.emit(date.fromordinal(self._day_at(left)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.show_all()

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = _ZOOM_STEP ** (-event.angleDelta().y() / 120)
        self._zoom_about(self._day_at(event.position().x()), factor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        first, last = self._shown
        current = self._current.toordinal() if self._current else 0
        centre = current if first <= current <= last else (first + last) / 2
        factors = {"+": 1 / _ZOOM_STEP, "=": 1 / _ZOOM_STEP, "-": _ZOOM_STEP}
        if event.text() in factors:
            self._zoom_about(centre, factors[event.text()])
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = (last - first) / (4 if event.key() == Qt.Key.Key_Right else -4)
            self._zoom_to(first + step, last + step)
        elif event.text() == "0":
            self.show_all()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        lines = map(tooltip, self.describe(event.pos().x()))
        QToolTip.showText(event.globalPos(), "".join(lines), self)
        return True

    def describe(self, x: float) -> list[str]:
        """The bar at that place, in words."""
        bar = self._unit().bar_of(date.fromordinal(self._day_at(x)))
        start, end = map(date.fromordinal, self._clipped(bar))
        counts = (
            f"{language_name(lang)} {total:,}"
            for lang, published in self._coverage.items()
            if (total := sum(n for day, n in published.items() if start <= day <= end))
        )
        gaps = dict.fromkeys(
            f"Collecting in {language_name(gap.lang)}: {gap.outcome}"
            for gap in self._gaps
            if gap.first <= end and start <= gap.last
        )
        heading = " to ".join(dict.fromkeys(format_day(each, "en") for each in (start, end)))
        said = ", ".join(counts) or f"no {self._noun}s"
        return [f"{heading}: {said}", *list(gaps)[:_MOST_GAPS_NAMED]]

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        top, axis = line + 3 * GAP // 2, self.height() - line - 7 * GAP // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("surface"))
            edge = theme.colour("accent" if self.hasFocus() else "border")
            painter.fillRect(0, self.height() - 1, self.width(), 1, edge)
            painter.fillRect(_MARGIN, axis, self.width() - 2 * _MARGIN, 1, theme.colour("border"))
            if self._drag:
                dragged = QRectF(QPointF(self._drag[0], top), QPointF(self._drag[1], axis))
                painter.fillRect(dragged.normalized(), theme.colour("selection"))
            self._paint_gaps(painter, top, axis)
            tallest = self._paint_bars(painter, axis, axis - top)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_legend(painter, tallest)
            self._paint_axis(painter)
            self._paint_marks(painter, axis)

    def _paint_gaps(self, painter: QPainter, top: int, axis: int) -> None:
        for gap in self._gaps:
            first = max(gap.first.toordinal(), self._shown[0])
            last = min(gap.last.toordinal(), self._shown[1])
            if first <= last and gap.outcome != Outcome.NO_NEWS:
                left, right = self._x(first - 0.5), self._x(last + 0.5)
                area = QRectF(left, top, max(2, right - left), axis - top)
                is_quiet = gap.outcome in _QUIET_GAPS
                painter.fillRect(area, _capped("border") if is_quiet else _not_collected())

    def _paint_bars(self, painter: QPainter, axis: int, height: int) -> int:
        bars = self._bars(self._unit(), self._shown_days())
        tallest = max((bar.total() for bar in bars.values()), default=0)
        for days, bar in bars.items():
            first, last = self._clipped(days)
            drawn = max(1, min((last - first + 1) * self._day_width() - 1, 3 * GAP))
            top, left = float(axis), self._x((first + last) / 2) - drawn / 2
            for lang, count in bar.items():
                part = height * count / tallest
                top -= part
                painter.fillRect(QRectF(left, top, drawn, part), theme.language_colour(lang))
        return tallest

    def _paint_legend(self, painter: QPainter, tallest: int) -> None:
        metrics, muted = self.fontMetrics(), theme.colour("muted")
        baseline = GAP + metrics.ascent()
        heading = f"Up to {counted(tallest, self._noun)} a {self._unit()}"
        heading += ". Double-click to show all" if self.period() else ". Drag to zoom"
        keys: list[tuple[_Shape, str, QBrush | QColor]] = [
            (_square, language_name(lang), theme.language_colour(lang))
            for lang in list(self._coverage)[:_LEGEND_LANGUAGES]
        ]
        outcomes = {gap.outcome for gap in self._gaps}
        marks: list[tuple[object, _Shape, str, QBrush | QColor]] = [
            (self._days, _dot, "Entry", muted),
            (self._truth_days, _diamond, "Ground truth", theme.colour("text")),
            (Outcome.CAPPED in outcomes, _square, "Capped", _capped("muted")),
            (outcomes - {*_QUIET_GAPS}, _square, "Not collected", _not_collected()),
        ]
        keys += [mark[1:] for mark in marks if mark[0]]
        x = self.width() - _MARGIN
        for paint, name, brush in reversed(keys):
            x -= metrics.horizontalAdvance(name)
            painter.setPen(muted)
            painter.drawText(x, baseline, name)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(brush)
            paint(painter, QPointF(x - GAP, baseline - metrics.capHeight() / 2), GAP / 2)
            x -= 3 * GAP
        painter.setPen(muted)
        heading = metrics.elidedText(heading, Qt.TextElideMode.ElideRight, x - _MARGIN)
        painter.drawText(_MARGIN, baseline, heading)

    def _paint_axis(self, painter: QPainter) -> None:
        free_from = 0.0
        first = date.fromordinal(self._shown[0])
        room = self.fontMetrics().horizontalAdvance("May 2000") + 2 * GAP
        days, unit = ticks(self._shown_days(), max(1, self.width() / room))
        form = {Unit.DAY: "{0.day} {0:%b}", Unit.MONTH: "{:%b %Y}"}.get(unit, "{:%Y}")
        for day in (first, *days):
            text = f"{day.day} {day:%b %Y}" if day == first else form.format(day)
            width = self.fontMetrics().horizontalAdvance(text)
            x = self._x(day.toordinal() - 0.5)
            if free_from <= x <= self.width() - width - GAP:
                painter.drawText(QPointF(x, self.height() - GAP), text)
                free_from = x + width + 2 * GAP

    def _paint_marks(self, painter: QPainter, axis: int) -> None:
        def visible(days: set[int]) -> list[float]:
            return [self._x(day) for day in days if self._shown[0] <= day <= self._shown[1]]

        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("text"))
        for x in visible(self._truth_days):
            _diamond(painter, QPointF(x, axis + 2 * GAP + 1), 3)
        current = {self._current.toordinal()} if self._current else set()
        for days, tone, radius in ((self._days, "muted", 2.5), (current, "accent", 5)):
            painter.setBrush(theme.colour(tone))
            for x in visible(days):
                _dot(painter, QPointF(x, axis + GAP), radius)
