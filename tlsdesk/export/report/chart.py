"""Coverage by language, with the entries marked. One drawing serves every format."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from html import escape
from typing import NamedTuple

from tlsdesk.domain.drawings import INK, MUTED, Drawing, Label, svg_document
from tlsdesk.domain.timeline.periods import charted_days
from tlsdesk.domain.timeline.time_axis import Unit, ticks
from tlsdesk.domain.timeline.timelines import Status
from tlsdesk.export.report.content import title_of
from tlsdesk.export.report.maps import places_map
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import Wording, language_colour
from tlsdesk.export.safe_text import inline, shortened

WIDTH = 482
"""In points: the text width of an A4 report."""
STRIP, LOW, TALL = 18, 60, 120
"""Heights of the bars, shared by the languages. In a strip, all languages are added up."""

_RULE, _FAINT, _DISPUTED, _ACCENT = "#c9cfd8", "#e3e7ec", "#a8231b", "#1f5fa8"
_LEFT, _RIGHT_MARGIN = 108, 20
_GAP, _AXIS, _LEGEND, _MOST_LEVELS = 6, 26, 12, 5
_MOST_ROWS, _MOST_BARS, _MOST_GUIDES = 7, 200, 100
_ROOM_FOR_A_TICK = 33
_FEWEST_A_DAY = 3
"""Where no day has this many articles, wider bars say more."""
_LAST_DAY = date.max.toordinal()


class _Row(NamedTuple):
    name: str
    colour: str
    bars: Counter[range]


def report_chart(report: Report, width: int, height: int) -> Drawing | None:
    """None where it is switched off."""
    return chart(report, width=width, height=height) if report.options.chart else None


def chart(
    report: Report, *, width: int = WIDTH, height: int = TALL, alone: bool = False
) -> Drawing:
    """`height` is shared by the languages. A chart that stands `alone` has a title and paper."""
    drawing = _Drawing(report, width, height)
    parts, caption, height = list(drawing.parts()), drawing.caption, drawing.height
    shapes = "".join(part for part in parts if isinstance(part, str))
    labels = [part for part in parts if isinstance(part, Label)]
    if alone and (places := places_map(report, width)):
        top = height + 3 * _GAP
        labels += [Label(0, top - _GAP, places.caption), *(x.moved(0, top) for x in places.labels)]
        size = f'width="{width}" height="{places.height}"'
        shapes += f'<svg y="{top}" {size}>{places.shapes.partition("</title>")[2]}'
        height = top + places.height
    if alone:
        handling = inline(report.options.handling)
        left, top = 16, 52 + 14 * bool(handling)
        width, height = width + 2 * left, height + top + 12
        shapes = (
            f'<rect width="{width}" height="{height}" fill="#fff"/>'
            f'<g transform="translate({left} {top})">{shapes}</g>'
        )
        labels = [
            Label(width / 2, 18, handling, _DISPUTED, anchor="middle", bold=True),
            Label(left, top - 26, _fitted(title_of(report), 70), INK, size=13, bold=True),
            Label(left, top - 12, f"{caption} · {drawing.words.period(*drawing.period)}"),
            *(label.moved(left, top) for label in labels),
        ]
    return Drawing(caption, width, height, svg_document(caption, width, height, shapes), labels)


class _Drawing:
    """Time runs to the right in every language. All rows have one scale."""

    def __init__(self, report: Report, width: int, height: int) -> None:
        self.words = Wording(report.timeline.lang)
        self._timeline, self._right = report.timeline, width - _RIGHT_MARGIN
        coverage = report.background.corpus().coverage
        days = charted_days(report.timeline, coverage)
        self.period = min(days), max(days)
        first, last = (day.toordinal() for day in self.period)
        margin = max(2, (last - first) // 40)
        self._first, self._end = max(1, first - margin), min(_LAST_DAY, last + margin + 1)
        span = self._end - self._first
        is_sparse = all(n < _FEWEST_A_DAY for days in coverage.values() for n in days.values())
        most_bars = _MOST_BARS // 3 if is_sparse else _MOST_BARS
        self._unit = Unit.fitting(span, most_bars)
        self.caption = self.words[f"per_{self._unit}"]
        self._rows = self._rows_of(coverage)
        if height == STRIP and self._rows:
            total = sum((row.bars for row in self._rows), Counter[range]())
            self._rows = [_Row(self.words["articles"], _ACCENT, total)]
        self._row_height = min(56, max(14, height // max(1, len(self._rows))))
        self._dates = self._timeline.dates()
        self._radius = 2.1 if len(self._dates) <= 60 else 1.3
        self._places = self._piled()
        self._marks_y = 8 + 2 * self._radius * max(level for _, level in self._places)
        self._rows_top = self._marks_y + 2 * _GAP
        self.bottom = self._rows_top + max(0, len(self._rows) * (self._row_height + _GAP) - _GAP)
        self._has_legend = any(e.status == Status.DISPUTED for e in self._timeline.entries)
        self.height = round(self.bottom + _AXIS + _LEGEND * self._has_legend)

    def _piled(self) -> list[tuple[float, int]]:
        """Each date's mark goes on the lowest level where it would hide no other."""
        last, places = [-math.inf] * _MOST_LEVELS, []
        for when, _ in self._dates:
            x = self._x(when.day.toordinal() + 0.5)
            free = (n for n, taken in enumerate(last) if x - taken >= 2 * self._radius)
            level = next(free, last.index(min(last)))
            last[level] = x
            places.append((x, level))
        return places

    def _rows_of(self, coverage: Mapping[str, Mapping[date, int]]) -> list[_Row]:
        rows = []
        for lang, days in coverage.items():
            bars = self._unit.bars(days, range(self._first, self._end))
            rows.append(_Row(self.words.language(lang), language_colour(lang), bars))
        rows.sort(key=lambda row: -row.bars.total())
        if len(rows) > _MOST_ROWS:
            rest = sum((row.bars for row in rows[_MOST_ROWS - 1 :]), Counter[range]())
            rows[_MOST_ROWS - 1 :] = [_Row(self.words["other_languages"], MUTED, rest)]
        return rows

    def _x(self, ordinal: float) -> float:
        share = (ordinal - self._first) / (self._end - self._first)
        return round(_LEFT + min(1, max(0, share)) * (self._right - _LEFT), 2)

    def parts(self) -> Iterator[str | Label]:
        yield from self._marks()
        yield from self._bars()
        yield from self._axis()

    def _marks(self) -> Iterator[str | Label]:
        base = self._marks_y
        yield Label(0, base + 3, self.words["entries"], INK, bold=True)
        yield _line(_LEFT, base, self._right, base)
        if len(self._dates) <= _MOST_GUIDES:
            yield from (_line(x, base, x, self.bottom, _FAINT) for x, _ in self._places)
        for (when, entries), (x, level) in zip(self._dates, self._places, strict=True):
            y = base - 2 * self._radius * level
            if when.last_day > when.day:
                yield _line(x, y, self._x(when.last_day.toordinal() + 0.5), y, MUTED, 1.2)
            is_disputed = any(entry.status == Status.DISPUTED for entry in entries)
            name = escape(when.spelled(self._timeline.lang))
            mark = _mark(x, y, self._radius, is_disputed=is_disputed)
            yield f'<g data-date="{when.iso}"><title>{name}</title>{mark}</g>'
        if self._has_legend:
            y = self.bottom + _AXIS + 6
            yield _mark(_LEFT + 3, y, 2.1, is_disputed=True)
            yield Label(_LEFT + 10, y + 2.6, self.words["disputed"])

    def _bars(self) -> Iterator[str | Label]:
        most = max((count for row in self._rows for count in row.bars.values()), default=1)
        for number, row in enumerate(self._rows):
            top = self._rows_top + number * (self._row_height + _GAP)
            base = top + self._row_height
            yield Label(0, base - 1, _fitted(row.name, 18), row.colour, bold=True)
            yield Label(_LEFT - 6, base - 1, self.words.number(row.bars.total()), anchor="end")
            path = []
            for bar, count in sorted(row.bars.items(), key=lambda each: each[0].start):
                left, width = self._x(bar.start), self._x(bar.stop) - self._x(bar.start)
                tall = max(0.6, self._row_height * count / most)
                path.append(f"M{left} {base}v-{tall:.2f}h{max(0.6, width * 0.82):.2f}V{base}z")
            yield f'<path d="{"".join(path)}" fill="{row.colour}"/>' if path else ""
            yield _line(_LEFT, base, self._right, base, _RULE)
            if row.bars and number == 0:
                yield _line(_LEFT, top, self._right + 2.5, top, _FAINT)
                yield _line(self._right, top, self._right, base, _RULE)
                yield Label(self._right + 4, top + 2.4, str(most), size=6.5)
                yield Label(self._right + 4, base + 2.4, "0", size=6.5)

    def _axis(self) -> Iterator[str | Label]:
        days, unit = ticks(range(self._first, self._end), (self._right - _LEFT) / _ROOM_FOR_A_TICK)
        skeleton = {Unit.DAY: "MMMd", Unit.MONTH: "MMM"}.get(unit, "y")
        yield _line(_LEFT, self.bottom, self._right, self.bottom, MUTED)
        year = None
        for day in days:
            x = self._x(day.toordinal() + 0.5 * (skeleton == "MMMd"))
            yield _line(x, self.bottom, x, self.bottom + 3, MUTED)
            yield Label(x, self.bottom + 12, self.words.date_part(day, skeleton), anchor="middle")
            if skeleton != "y" and day.year != year:
                year = day.year
                yield Label(x, self.bottom + 22, str(year), INK, anchor="middle", bold=True)


def _fitted(name: str, most: int) -> str:
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in name)
    return shortened(name, most // 2 if is_wide else most)


def _mark(x: float, y: float, radius: float, *, is_disputed: bool) -> str:
    paint = (
        f'fill="#fff" stroke="{_DISPUTED}" stroke-width="1"'
        if is_disputed
        else f'fill="{INK}" stroke="#fff" stroke-width="0.4"'
    )
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'


def _line(x1: float, y1: float, x2: float, y2: float, ink: str = _RULE, width: float = 0.5) -> str:
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{ink}" stroke-width="{width}"/>'
