"""Counting and spelling Gregorian days."""

import calendar
import re
from datetime import date, timedelta

from tlsdesk.domain.corpus.articles import Precision

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
# From 1927 to 2064, then perhaps a time of day. Fewer digits would be a year.
_SPREADSHEET_DAY = re.compile(r"([1-5]\d{4})(?:[.,]\d+)?")
_YEARS_AHEAD = 10
_FIRST_NEWSPAPER = 1605


def day_or_none(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def shifted(day: date, amount: int, unit: Precision) -> date:
    if unit in (Precision.DAY, Precision.WEEK):
        return day + timedelta(days=amount * (7 if unit == Precision.WEEK else 1))
    months = amount * (12 if unit == Precision.YEAR else 1)
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.mdays[month + 1]))  # type: ignore[attr-defined]


def spreadsheet_day(written: str) -> date | None:
    """The day, if this is a date cell that has lost its format."""
    found = _SPREADSHEET_DAY.fullmatch(written)
    return date(1899, 12, 30) + timedelta(int(found[1])) if found else None


def full_year(year: int, reference: date | None = None) -> int:
    """A two-digit year lies at most ten years after the reference day, or else after today."""
    if year >= 100:
        return year
    latest = (reference or date.today()).year + _YEARS_AHEAD
    return latest - (latest - year) % 100


def is_news_year(year: int) -> bool:
    return _FIRST_NEWSPAPER <= year <= date.today().year + _YEARS_AHEAD


def iso_value(day: date, precision: Precision) -> str:
    if precision == Precision.WEEK:
        year, week, _ = day.isocalendar()
        return f"{year:04}-W{week:02}"
    return day.isoformat()[: {Precision.DAY: 10, Precision.MONTH: 7, Precision.YEAR: 4}[precision]]


def spelled(day: date) -> str:
    return f"{_WEEKDAYS[day.weekday()]} {day.day} {_MONTHS[day.month - 1]} {day.year}"
