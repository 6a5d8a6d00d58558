"""Days that are set by a rule: feasts, and the nth weekday of a month."""

from datetime import date, timedelta

_THURSDAY = 3


def feast_day(rule: str, year: int) -> date:
    """`rule` is `12-25`, `thanksgiving`, or `western` or `orthodox` and the days after Easter."""
    name, _, days = rule.partition(" ")
    if name == "thanksgiving":
        return nth_weekday(year, 11, 4, _THURSDAY)
    if days:
        from convertdate.holidays import easter

        return date(*easter(year, name)) + timedelta(int(days))
    return date(year, *map(int, name.split("-")))


def nth_weekday(year: int, month: int, nth: int, weekday: int) -> date:
    """The fifth stands for the last."""
    first = date(year, month, 1)
    day = first + timedelta((weekday - first.weekday()) % 7 + 7 * (nth - 1))
    return day if day.month == month else day - timedelta(7)
