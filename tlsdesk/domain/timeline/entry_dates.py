"""An entry's date: a day, a month, a year or a range of them, which may be approximate."""

import calendar
from datetime import date
from typing import NamedTuple

from babel.dates import format_skeleton

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.languages import format_day, locale_of

_ISO_LENGTHS = {Precision.DAY: 10, Precision.MONTH: 7, Precision.YEAR: 4}


class EntryDate(NamedTuple):
    day: date
    """For a month or a year, its first day."""
    precision: Precision = Precision.DAY
    until: date | None = None
    """For a range, the first day of its last day, month or year."""
    approximate: bool = False

    @property
    def last_day(self) -> date:
        last = self.until or self.day
        if self.precision == Precision.YEAR:
            return last.replace(month=12, day=31)
        if self.precision == Precision.MONTH:
            return last.replace(day=calendar.monthrange(last.year, last.month)[1])
        return last

    @property
    def iso(self) -> str:
        """ISO 8601-2: 2011-03-19, 2011-03, 2011, 2011-03-19/2011-03-21, and 2011-03~ for about."""
        length, mark = _ISO_LENGTHS[self.precision], "~" * self.approximate
        return "/".join(end.isoformat()[:length] + mark for end in (self.day, self.until) if end)

    def spelled(self, lang: str) -> str:
        ends = (_spelled(end, self.precision, lang) for end in (self.day, self.until) if end)
        return "≈ " * self.approximate + " – ".join(ends)


def _spelled(day: date, precision: Precision, lang: str) -> str:
    if precision == Precision.DAY:
        return format_day(day, lang)
    skeleton = "yMMMM" if precision == Precision.MONTH else "y"
    return format_skeleton(skeleton, day, locale=locale_of(lang))


class PastedItem(NamedTuple):
    when: EntryDate | None
    """None for a line that stands under no date, such as a title."""
    text: str
    is_year_assumed: bool


class PastedChronology(NamedTuple):
    items: list[PastedItem]
    is_order_ambiguous: bool
    """It has dates such as 03/04/2011, and none that shows whether the day comes first."""
