"""A date that stands alone, as in a field, a folder's name or an option."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from tlsdesk.dates.arithmetic import day_or_none, full_year, spelled
from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.reckoning import YEAR_FIRST_LANGUAGES, Reckoning, is_lunar, reckon
from tlsdesk.dates.typed_dates import read_reckoned, whole_days
from tlsdesk.domain.corpus.imports import AmbiguousDate, AmbiguousDateError
from tlsdesk.domain.errors import InputError
from tlsdesk.text.folding import fold

_BETWEEN = r"(?:[-_/.–] ?| )"
_WEEKDAY = r"(?:[^\W\d]{2,12}\.?,? )?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}})(?:{_BETWEEN}(\d\d?){_BETWEEN}(\d\d?)\.?|(\d\d)(\d\d)(?:\d{{6}})?)(?:[T, ].*)?"
)
_YEAR_LAST = re.compile(
    rf"{_WEEKDAY}(\d\d?)(?:[-_/.–] ?)(\d\d?)(?:[-_/.–] ?)(\d{{4}}|\d\d)\.?"
    r"(?:[,T ]\D{0,8}\d\d?[:.h].*)?"
)
_SPACED = re.compile(r"^(\d\d?) (\d\d?) (\d{4})")
_UNIX_TIME = re.compile(r"\d{9,10}(?:\d{3}|\.\d+)?")
# Without it, a table's dates repeat and so are parsed once a day and not once a row.
_TIME_AFTER_YEAR = re.compile(r"(?<=\d{4})[,T ][^\d]{0,8}\d\d?[:h]\d\d(?!.*\b(?:19|20)\d\d\b).*")
_PLAINLY_GREGORIAN = re.compile(r"(?:19|20)\d\d[-/.]")
_SHORT_NUMBERS = re.compile(r"\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)")
_DAY_IN_DIGITS = re.compile(r"\d[-/.]\d\d?[-/.]\d")
_LONGEST = 80


def read_day(
    written: str,
    lang: str | None = None,
    day_first: bool | None = None,
    calendar: Calendar | None = None,
) -> date | None:
    """The day, or None if this is no whole date. An impossible or ambiguous date is an error.

    `day_first` settles only what is ambiguous. `calendar` is the one that its file shows.
    """
    if len(written.strip()) > _LONGEST:
        return None
    written = plain = _plain(written)
    if not _PLAINLY_GREGORIAN.match(written):
        if is_lunar(written):
            raise InputError(f"'{written}' is a lunar date; write the Gregorian one as YYYY-MM-DD")
        reckoning = reckon(folded := fold(written), lang, calendar)
        if reckoning.calendar or (lang in YEAR_FIRST_LANGUAGES and _SHORT_NUMBERS.match(folded)):
            return _reckoned_day(written, reckoning, lang)
        plain = written if reckoning.text == folded else _plain(reckoning.text)
    return _gregorian_day(written, plain, lang, day_first)


def _gregorian_day(
    written: str, plain: str, lang: str | None, day_first: bool | None
) -> date | None:
    if found := _YEAR_FIRST.fullmatch(plain):
        return _possible(written, day_or_none(*map(int, filter(None, found.groups()))))
    if numbers := _year_last(plain):
        first, second, year = numbers
        one, other = day_or_none(year, second, first), day_or_none(year, first, second)
        if not one or not other or one == other:
            return _possible(written, one or other)
        if day_first is None:
            earlier, later = map(spelled, sorted([one, other]))
            message = f"'{written}' could be {earlier} or {later}; write it as YYYY-MM-DD"
            raise AmbiguousDateError(message, AmbiguousDate(written, one, other))
        return one if day_first else other
    if not any(map(str.isdigit, written)):
        return None
    if not _UNIX_TIME.fullmatch(written) and not any(map(str.isalpha, written)):
        return None
    return _in_words(_TIME_AFTER_YEAR.sub("", plain), lang)


def _reckoned_day(written: str, reckoning: Reckoning, lang: str | None) -> date | None:
    untimed = reckoning._replace(text=_TIME_AFTER_YEAR.sub("", reckoning.text))
    days = whole_days(read_reckoned(untimed, lang or "en"))
    if not days and not _DAY_IN_DIGITS.search(written):
        return None
    if reckoning.doubt:
        raise InputError(f"'{written}' {reckoning.doubt}; write it as a Gregorian YYYY-MM-DD")
    if len(days) > 1:
        raise InputError(
            f"'{written}' could be {' or '.join(map(spelled, days))}; write its year in full"
        )
    if not days and reckoning.calendar:
        raise InputError(f"'{written}' is not a possible {reckoning.calendar.title()} date")
    return _possible(written, next(iter(days), None))


def shown_order(spellings: Iterable[str]) -> bool | None:
    """Whether a file's dates put the day first, if some of them show it and none disagree."""
    short = (_plain(spelling) for spelling in spellings if len(spelling) <= _LONGEST)
    numeric = filter(None, map(_year_last, short))
    shown = {first > 12 for first, second, _ in numeric if (first > 12) != (second > 12)}
    return shown.pop() if len(shown) == 1 else None


def _plain(written: str) -> str:
    return " ".join(written.split()).strip("'\u200e\u200f")


def _year_last(written: str) -> tuple[int, int, int] | None:
    found = _YEAR_LAST.fullmatch(_SPACED.sub(r"\1/\2/\3", written))
    if found is None:
        return None
    first, second, year = map(int, found.groups())
    return first, second, full_year(year)


def _possible(written: str, day: date | None) -> date:
    if day is None:
        raise InputError(f"'{written}' is not a possible date")
    return day


@lru_cache(maxsize=50_000)
def _in_words(written: str, lang: str | None) -> date | None:
    if readings := read_reckoned(Reckoning(fold(written)), lang or "en"):
        return days[0] if len(days := whole_days(readings)) == 1 else None
    import dateparser
    from dateparser.data import language_order

    if re.search(r"(?<!\d)\d\d?[-/.]\d\d?[-/.]\d\d", written):
        return None  # Among other words, dateparser would guess which number is the month.
    # Other scripts are tried only where they occur, as each language takes long to load.
    others = ["ru", "uk", "ar", "he", "el", "hi", "zh", "ko"] if max(written) > "\u036f" else []
    found = dateparser.parse(
        written,
        languages=[*[lang] * (lang in language_order), "en", "es", "fr", "it", "de", "pt", *others],
        settings={
            "STRICT_PARSING": True,
            "PARSERS": ["timestamp", "absolute-time"],
            **({"TIMEZONE": "UTC"} if _UNIX_TIME.fullmatch(written) else {}),
        },
    )
    if found is None:
        return None
    is_whole = _UNIX_TIME.fullmatch(written) or f"{found.year:04}" in fold(written)
    return day_or_none(
        found.year if is_whole else full_year(found.year % 100), found.month, found.day
    )
