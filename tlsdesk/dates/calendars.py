"""Calendars other than the Gregorian: their days, and the names of their months and eras."""

from datetime import date, timedelta
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from tlsdesk.dates.arithmetic import day_or_none, full_year
from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.text.folding import fold
from tlsdesk.text.words import as_any_keyboard


class Calendar(StrEnum):
    """Each Japanese era counts its own years, and so is a calendar here."""

    PERSIAN = "persian"
    HIJRI = "hijri"
    BUDDHIST = "buddhist"
    MINGUO = "minguo"
    MEIJI = "meiji"
    TAISHO = "taisho"
    SHOWA = "showa"
    HEISEI = "heisei"
    REIWA = "reiwa"


OWN_MONTHS = (Calendar.PERSIAN, Calendar.HIJRI)
# The others have Gregorian months: the year before their year 1, and the first day that is so.
_YEAR_COUNTS = {
    Calendar.BUDDHIST: (-543, date(1941, 1, 1)),  # Until then, the Thai year began in April.
    Calendar.MINGUO: (1911, date(1912, 1, 1)),
    Calendar.MEIJI: (1867, date(1873, 1, 1)),  # Until then, Japanese months were lunar.
    Calendar.TAISHO: (1911, date(1912, 7, 30)),
    Calendar.SHOWA: (1925, date(1926, 12, 25)),
    Calendar.HEISEI: (1988, date(1989, 1, 8)),
    Calendar.REIWA: (2018, date(2019, 5, 1)),
}
_HIJRA, _LUNAR_YEARS_A_YEAR = 621, 1.0307
_LAST_YEAR = 1600
_PERSIAN_LONG_MONTHS = 6
_DAYS_OFF_THE_MOON = 2


def to_gregorian(
    calendar: Calendar, year: int, month: int, day: int, weekday: int | None = None
) -> date | None:
    """None if there is no such day.

    A Hijri month starts when the moon is seen, so the tabular calendar can be a day or two off.
    A `weekday` that was written beside the date (Monday is 0) corrects that.
    """
    if calendar in _YEAR_COUNTS:
        offset, first = _YEAR_COUNTS[calendar]
        found = day_or_none(year + offset, month, day)
        return found if found and found >= first else None
    if not (0 < year <= _LAST_YEAR and 0 < month <= 12 and day > 0):
        return None
    if calendar == Calendar.HIJRI:
        return _from_hijri(year, month, day, weekday)
    before = 30 * (month - 1) + min(month - 1, _PERSIAN_LONG_MONTHS)
    found = _nowruz(year) + timedelta(before + day - 1)
    is_in_month = day <= 30 + (month <= _PERSIAN_LONG_MONTHS)
    return found if is_in_month and found < _nowruz(year + 1) else None


def _from_hijri(year: int, month: int, day: int, weekday: int | None) -> date | None:
    from convertdate import islamic

    if day > 30:
        return None
    found = date(*islamic.to_gregorian(year, month, day))
    shift = 0 if weekday is None else (weekday - found.weekday() + 3) % 7 - 3
    return found + timedelta(shift) if abs(shift) <= _DAYS_OFF_THE_MOON else None


@cache
def _nowruz(year: int) -> date:
    """Cached, since convertdate works out the equinox each time, in 40 ms."""
    from convertdate import persian

    return date(*persian.to_gregorian(year, 1, 1))


def persian_month(day: date, months_on: int = 0) -> tuple[int, int]:
    """The Persian year and month that the day is in, or so many months on from that."""
    year = year_at(Calendar.PERSIAN, day.year)
    year -= day < _nowruz(year)
    begun = sum((to_gregorian(Calendar.PERSIAN, year, m, 1) or day) <= day for m in range(2, 13))
    years_on, month = divmod(begun + months_on, 12)
    return year + years_on, month + 1


def year_in(calendar: Calendar, year: int, reference: date | None = None) -> int:
    """With two digits, it is completed as a Gregorian year is. Eras count from 1."""
    if calendar not in (*OWN_MONTHS, Calendar.BUDDHIST):
        return year
    return full_year(year, date(year_at(calendar, reference.year if reference else None), 1, 1))


def year_at(calendar: Calendar, gregorian: int | None = None) -> int:
    """The calendar's year in a Gregorian one, or now, to within a year."""
    year = gregorian or date.today().year
    if calendar in _YEAR_COUNTS:
        return year - _YEAR_COUNTS[calendar][0]
    return round((year - _HIJRA) * (_LUNAR_YEARS_A_YEAR if calendar == Calendar.HIJRI else 1))


def month_names(lang: str) -> dict[str, tuple[Calendar, int]]:
    """The Persian and Hijri months as a language writes them, not folded."""
    return {
        name: (calendar, number)
        for calendar in OWN_MONTHS
        for number, names in enumerate(_names()[calendar]["months"].get(lang, []), 1)
        for name in names.split("|")
    }


def era_names(lang: str) -> dict[str, Calendar]:
    """What a language writes beside a year to say which calendar it is in, not folded."""
    return {
        name: calendar
        for calendar in Calendar
        for name in filter(None, _names()[calendar]["era"].get(lang, "").split("|"))
    }


class Names(NamedTuple):
    months: dict[str, tuple[Calendar, int]]
    eras: dict[str, Calendar]
    called: dict[str, Calendar]
    """What the name of a table's column may call a calendar."""


@cache
def all_names() -> Names:
    """Those of every language, folded."""
    langs = sorted({lang for calendar in Calendar for lang in _names()[calendar]["era"]})
    months = {fold(name): month for lang in langs for name, month in month_names(lang).items()}
    called = {calendar: _names()[calendar].get("called", []) for calendar in Calendar}
    return Names(
        months | {as_any_keyboard(name): month for name, month in months.items()},
        {fold(name): era for lang in langs for name, era in era_names(lang).items()},
        {fold(name): calendar for calendar, names in called.items() for name in names},
    )


@cache
def _names() -> dict[str, Any]:
    return read_toml(LANGUAGES / "calendars.toml")
