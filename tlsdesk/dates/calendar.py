"""Calendar arithmetic for resolving dates."""

import calendar
from datetime import date, timedelta

from tlsdesk.domain.corpus.articles import Precision

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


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


def spreadsheet_day(serial: str) -> date:
    """From a date cell that has lost its format: five digits, then perhaps a time of day."""
    return date(1899, 12, 30) + timedelta(int(serial[:5]))


def full_year(year: int, published: date | None) -> int:
    """A two-digit year lies at most ten years after publication."""
    if year >= 100:
        return year
    latest = (published.year if published else 2039) + 10
    return latest - (latest - year) % 100


def iso_value(day: date, precision: Precision) -> str:
    if precision == Precision.WEEK:
        year, week, _ = day.isocalendar()
        return f"{year:04}-W{week:02}"
    return day.isoformat()[: {Precision.DAY: 10, Precision.MONTH: 7, Precision.YEAR: 4}[precision]]


def spelled(day: date) -> str:
    return f"{_WEEKDAYS[day.weekday()]} {day.day} {_MONTHS[day.month - 1]} {day.year}"
