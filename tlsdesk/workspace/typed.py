"""Values as the analyst types them."""

from datetime import date

from tlsdesk.dates.standalone import read_day
from tlsdesk.domain.errors import InputError


def typed_day(typed: str) -> date | None:
    """None for an empty field."""
    day = read_day(typed)
    if day is None and typed.strip():
        raise InputError(f"'{typed}' is not a whole date; write it as YYYY-MM-DD")
    return day
