"""A date that stands alone, as in a field, a folder's name or an option."""

import re
from datetime import date
from functools import lru_cache

from tlsdesk.dates.calendar import day_or_none, spelled
from tlsdesk.domain.errors import InputError

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-_/.](\d\d?)[-_/.](\d\d?)|(\d\d)(\d\d))(?:[T ].*)?")
_YEAR_LAST = re.compile(r"(\d\d?)[-_/.](\d\d?)[-_/.](\d{4}|\d\d)(?:,? \d\d?:.*)?")
_UNIX_TIME = re.compile(r"\d{9,10}(?:\d{3}|\.\d+)?")
_LONGEST = 60


@lru_cache(maxsize=4096)
def read_day(written: str, lang: str | None = None, day_first: bool | None = None) -> date | None:
    """The day, or None if this is no whole date. An impossible or ambiguous date is an error."""
    written = written.strip()
    if found := _YEAR_FIRST.fullmatch(written):
        return _only(written, [day_or_none(*map(int, filter(None, found.groups())))])
    if found := _YEAR_LAST.fullmatch(written):
        first, second, year = map(int, found.groups())
        year += 0 if year > 99 else 2000 if year < 69 else 1900
        orders = {True: day_or_none(year, second, first), False: day_or_none(year, first, second)}
        return _only(written, [day for order, day in orders.items() if day_first in (None, order)])
    if len(written) > _LONGEST or not any(map(str.isdigit, written)):
        return None
    if not _UNIX_TIME.fullmatch(written) and not any(map(str.isalpha, written)):
        return None
    return _in_words(written, lang)


def shown_order(spellings: set[str]) -> bool | None:
    """Whether a file's dates put the day first, if some of them show it and none disagree."""
    numeric = filter(None, map(_YEAR_LAST.fullmatch, map(str.strip, spellings)))
    shown = {int(found[1]) > 12 for found in numeric if max(int(found[1]), int(found[2])) > 12}
    return shown.pop() if len(shown) == 1 else None


def _only(written: str, readings: list[date | None]) -> date:
    days = sorted(set(filter(None, readings)))
    if not days:
        raise InputError(f"'{written}' is not a possible date")
    if len(days) > 1:
        raise InputError(
            f"'{written}' could be {spelled(days[0])} or {spelled(days[1])}; write it as YYYY-MM-DD"
        )
    return days[0]


def _in_words(written: str, lang: str | None) -> date | None:
    import dateparser
    from dateparser.data import language_order

    languages = [lang] if lang in language_order else []
    found = dateparser.parse(
        written,
        languages=[*languages, "en", "es", "fr", "it", "de", "pt"],
        settings={
            "STRICT_PARSING": True,
            "PARSERS": ["timestamp", "absolute-time"],
            **({"TIMEZONE": "UTC"} if _UNIX_TIME.fullmatch(written) else {}),
        },
    )
    return found.date() if found else None
