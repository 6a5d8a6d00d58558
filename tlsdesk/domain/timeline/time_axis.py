"""The bars and ticks of a chart over time. Days are ordinals, so no sum leaves the calendar."""

import math
from calendar import isleap, monthrange
from collections import Counter
from collections.abc import Mapping
from datetime import date
from enum import StrEnum

_MOST_DAYS_TICKED = 75
_MONTH_STEPS = (1, 2, 3, 6, *(12 * years * 10**n for n in range(4) for years in (1, 2, 5)))


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"

    @classmethod
    def fitting(cls, days: int, most_bars: float) -> "Unit":
        lengths = {cls.DAY: 1, cls.WEEK: 7, cls.MONTH: 30}
        return next((unit for unit, n in lengths.items() if days <= n * most_bars), cls.YEAR)

    def bar_of(self, day: date) -> range:
        match self:
            case Unit.DAY:
                first, length = day.toordinal(), 1
            case Unit.WEEK:
                first, length = day.toordinal() - day.weekday(), 7
            case Unit.MONTH:
                first, length = day.replace(day=1).toordinal(), monthrange(day.year, day.month)[1]
            case Unit.YEAR:
                first, length = date(day.year, 1, 1).toordinal(), 365 + isleap(day.year)
        return range(first, first + length)

    def bars(self, counts: Mapping[date, int], shown: range) -> Counter[range]:
        bars: Counter[range] = Counter()
        for day, count in counts.items():
            if day.toordinal() in shown:
                bars[self.bar_of(day)] += count
        return bars


def ticks(shown: range, most: float) -> tuple[list[date], Unit]:
    """Evenly spaced days, or the starts of months or of years."""
    if len(shown) <= _MOST_DAYS_TICKED:
        return list(map(date.fromordinal, shown[:: math.ceil(1.4 * len(shown) / most)])), Unit.DAY
    first, last = date.fromordinal(shown[0]), date.fromordinal(shown[-1])
    months = range(12 * first.year + first.month - (first.day == 1), 12 * last.year + last.month)
    step = next((step for step in _MONTH_STEPS if len(months) / step <= most), _MONTH_STEPS[-1])
    days = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
    return days, Unit.MONTH if step < 12 else Unit.YEAR
