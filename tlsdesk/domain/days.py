"""Days as a program gives them."""

from datetime import date

from tlsdesk.domain.errors import InputError


def as_day(given: date | str) -> date:
    """A `datetime` loses its time."""
    try:
        return date.fromisoformat(str(given).split(" ")[0] if isinstance(given, date) else given)
    except (TypeError, ValueError):
        raise InputError(f"{given!r} is not a day; give a date, or write YYYY-MM-DD") from None


def settle_days(frozen: object, *fields: str) -> None:
    for field in fields:
        if (given := getattr(frozen, field)) is not None and type(given) is not date:
            object.__setattr__(frozen, field, as_day(given))


def check_period(start: date | None, end: date | None) -> None:
    if start and end and start > end:
        raise InputError(f"The period starts on {start}, after its end on {end}")
