from datetime import date, timedelta

import pytest

from tlsdesk.dates.arithmetic import full_year, spreadsheet_day
from tlsdesk.dates.calendars import Calendar, era_names, month_names, persian_month, to_gregorian
from tlsdesk.dates.field_dates import read_day
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.dates.typed_dates import read_entry_date


@pytest.mark.parametrize(
    ("calendar", "parts", "day"),
    [
        ("persian", (1357, 11, 22), date(1979, 2, 11)),
        ("persian", (1401, 6, 25), date(2022, 9, 16)),
        ("persian", (1403, 12, 30), date(2025, 3, 20)),
        ("persian", (1402, 12, 30), None),
        ("persian", (1402, 7, 31), None),
        ("persian", (1402, 13, 1), None),
        ("hijri", (1445, 9, 1), date(2024, 3, 11)),
        ("hijri", (1445, 9, 31), None),
        ("hijri", (0, 1, 1), None),
        ("buddhist", (2563, 2, 29), date(2020, 2, 29)),
        ("buddhist", (2564, 2, 29), None),
        ("minguo", (113, 4, 3), date(2024, 4, 3)),
        ("showa", (20, 8, 15), date(1945, 8, 15)),
        ("heisei", (23, 3, 11), date(2011, 3, 11)),
        ("reiwa", (1, 5, 1), date(2019, 5, 1)),
        ("reiwa", (1, 4, 30), None),
    ],
)
def test_a_day_of_another_calendar(calendar, parts, day):
    assert to_gregorian(Calendar(calendar), *parts) == day


def test_persian_days_follow_one_another():
    parts = [(y, m, d) for y in range(1398, 1405) for m in range(1, 13) for d in range(1, 33)]
    days = [day for each in parts if (day := to_gregorian(Calendar.PERSIAN, *each))]
    assert days == [date(2019, 3, 21) + timedelta(n) for n in range(7 * 365 + 2)]


def test_a_weekday_settles_a_hijri_day():
    assert to_gregorian(Calendar.HIJRI, 1445, 9, 1, weekday=1) == date(2024, 3, 12)
    assert to_gregorian(Calendar.HIJRI, 1445, 9, 1, weekday=6) == date(2024, 3, 10)
    assert to_gregorian(Calendar.HIJRI, 1445, 9, 1, weekday=3) is None


def test_names():
    assert month_names("fa")["اسفند"] == (Calendar.PERSIAN, 12)
    assert month_names("ar")["ذي الحجة"] == (Calendar.HIJRI, 12)
    assert era_names("ja")["令和"] == Calendar.REIWA
    assert month_names("de") == era_names("de") == {}


@pytest.mark.parametrize("years_ahead", [-89, -50, -1, 0, 10])
def test_every_parser_reads_a_two_digit_year_alike(years_ahead):
    day = date(date.today().year + years_ahead, 12, 25)
    assert read_day(f"25/12/{day:%y}") == read_day(f"25 December {day:%y}") == day
    assert read_entry_date(f"25/12/{day:%y}", "en")[0].day == day
    assert tag_dates(f"It fell on 12/25/{day:%y}.", "en", None)[0].value == day.isoformat()


def test_a_two_digit_year_is_near_its_reference():
    assert [full_year(year, date(1985, 1, 1)) for year in (95, 96, 1996)] == [1995, 1896, 1996]


def test_spreadsheet_numbers():
    assert spreadsheet_day("40621") == spreadsheet_day("40621,75") == date(2011, 3, 19)
    assert spreadsheet_day("16565") == date(1945, 5, 8)
    assert [*map(spreadsheet_day, ["2011", "75000", "406210"])] == [None] * 3


def test_a_day_is_in_its_persian_month():
    for day in (date(2023, 3, 1) + timedelta(n) for n in range(400)):
        first, following = (
            to_gregorian(Calendar.PERSIAN, *persian_month(day, step), 1) for step in (0, 1)
        )
        assert first <= day < following <= first + timedelta(31)
