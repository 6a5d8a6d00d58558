"""Articles published over the timeline's period, by language, with the entries marked."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tlsdesk.domain.languages import language_name
from tlsdesk.gui import theme
from tlsdesk.gui.theme import GAP

_MARGIN = 2 * GAP
_NARROWEST_BAR = 4
_LEGEND_LANGUAGES = 6


class CoverageChart(QWidget):
    entry_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._coverage: dict[str, dict[date, int]] = {}
        self._days: Sequence[date] = ()
        self._current = -1
        self.setFont(theme.font(0.95))
        self.setAccessibleName("Articles published over time")
        self.setFixedHeight(2 * self.fontMetrics().height() + 10 * GAP)

    def show_days(self, coverage: Mapping[str, Mapping[date, int]], days: Sequence[date]) -> None:
        """`days` has one item for each entry, in order."""
        shown = {
            lang: {day: count for day, count in counts.items() if days[0] <= day <= days[-1]}
            for lang, counts in coverage.items()
        }
        busiest_first = sorted(shown, key=lambda lang: -sum(shown[lang].values()))
        self._coverage = {lang: shown[lang] for lang in busiest_first if shown[lang]}
        self._days = days
        self.update()

    def mark(self, row: int) -> None:
        self._current = row
        self.update()

    def _day_width(self) -> float:
        return (self.width() - 2 * _MARGIN) / ((self._days[-1] - self._days[0]).days + 1)

    def _x(self, day: date) -> float:
        return _MARGIN + ((day - self._days[0]).days + 0.5) * self._day_width()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._days:
            distances = [abs(self._x(day) - event.position().x()) for day in self._days]
            self.entry_clicked.emit(distances.index(min(distances)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._days:
            return
        line = self.fontMetrics().height()
        axis = self.height() - line - 5 * GAP // 2
        days_a_bar = math.ceil(_NARROWEST_BAR / max(self._day_width(), 1e-6))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("surface"))
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour("border"))
            painter.fillRect(_MARGIN, axis, self.width() - 2 * _MARGIN, 1, theme.colour("border"))
            tallest = self._paint_bars(painter, days_a_bar, axis, axis - line - 3 * GAP // 2)
            self._paint_legend(painter, days_a_bar, tallest)
            self._paint_axis(painter, axis)

    def _paint_bars(self, painter: QPainter, days_a_bar: int, axis: int, height: int) -> int:
        bars: dict[int, Counter[str]] = defaultdict(Counter)
        for lang, counts in self._coverage.items():
            for day, count in counts.items():
                bars[(day - self._days[0]).days // days_a_bar][lang] += count
        tallest = max((bar.total() for bar in bars.values()), default=0)
        width = days_a_bar * self._day_width()
        drawn = min(width - 1, 3 * GAP)
        for number, bar in bars.items():
            top = float(axis)
            for lang, count in bar.items():
                part = height * count / tallest
                top -= part
                left = _MARGIN + (number + 0.5) * width - drawn / 2
                painter.fillRect(QRectF(left, top, drawn, part), theme.language_colour(lang))
        return tallest

    def _paint_legend(self, painter: QPainter, days_a_bar: int, tallest: int) -> None:
        metrics = self.fontMetrics()
        baseline = GAP + metrics.ascent()
        period = "a day" if days_a_bar == 1 else f"in {days_a_bar} days"
        painter.setPen(theme.colour("muted"))
        painter.drawText(_MARGIN, baseline, f"Articles published, up to {tallest:,} {period}")
        x = self.width() - _MARGIN
        for lang in reversed(list(self._coverage)[:_LEGEND_LANGUAGES]):
            x -= metrics.horizontalAdvance(language_name(lang))
            painter.drawText(x, baseline, language_name(lang))
            painter.fillRect(
                x - 3 * GAP // 2, baseline - GAP, GAP, GAP, theme.language_colour(lang)
            )
            x -= 3 * GAP

    def _paint_axis(self, painter: QPainter, axis: int) -> None:
        first, last = self._days[0], self._days[-1]
        baseline = self.height() - GAP
        free_from = 0.0
        months = range(first.year * 12 + first.month, last.year * 12 + last.month)
        ticks = [date(month // 12, month % 12 + 1, 1) for month in months]
        by_year = len(ticks) > 36
        for day in [first, *(tick for tick in ticks if tick.month == 1 or not by_year)]:
            text = (
                f"{day.day} {day:%b %Y}"
                if day == first
                else f"{day:%Y}"
                if by_year
                else f"{day:%b %Y}"
            )
            x = _MARGIN if day == first else self._x(day)
            width = self.fontMetrics().horizontalAdvance(text)
            if free_from <= x <= self.width() - width - GAP:
                painter.drawText(QPointF(x, baseline), text)
                free_from = x + width + 2 * GAP
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("muted"))
        for day in set(self._days):
            painter.drawEllipse(QPointF(self._x(day), axis + GAP), 2, 2)
        if 0 <= self._current < len(self._days):
            painter.setBrush(theme.colour("accent"))
            painter.drawEllipse(QPointF(self._x(self._days[self._current]), axis + GAP), 5, 5)
