"""An entry's date as people type it: a day, a month, a year or a range, perhaps "about" one."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from tlsdesk.dates.arithmetic import day_or_none, full_year
from tlsdesk.dates.calendars import OWN_MONTHS, Calendar, to_gregorian, year_at, year_in
from tlsdesk.dates.reckoning import YEAR_FIRST_LANGUAGES, Reckoning, reckon
from tlsdesk.dates.vocabulary import TOKEN, Vocabulary, vocabulary_of, written_weekday
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.text.folding import fold

LONGEST = 100
_TIME = re.compile(
    r"(?<=[\d)])(?:t|,? +(?:- )?)\d\d?:\d\d(?::[\d.]+)? ?(?:[ap]m|z|[+-]\d\d:?\d\d)?"
    r"|(?:[午上下오][前後午전후] ?)?\d\d?[時时시](?: ?\d\d?[分분])?"
)
# As exports write it. Such a year is Gregorian unless something shows otherwise.
_ISO = re.compile(r"(?:[a-z. ]+|[~≈] ?)?\d{4}(?:-\d\d){0,2}~?(?:/\d{4}(?:-\d\d){0,2}~?)?")
_TILDE_BETWEEN = re.compile(r"(?<=[\d)]) *[~〜] *(?=\d|mm)")
_THAI_MARKS = re.compile(r"(?<=[ก-๛])(?:\.|ที่)")
_YEAR_FIRST_UNITS = re.compile(r"(\d{4}) ?[年년](?: ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日号일])?)?")
_MONTH_FIRST_UNITS = re.compile(r"(\d\d?) ?[月월](?: ?(\d\d?) ?[日号일])?|(\d\d?) ?[日号일]")
_SHORT_YEAR = re.compile(r" '(\d\d)\b")


class _Parts(NamedTuple):
    """0 where a part is left out."""

    year: int = 0
    month: int = 0
    day: int = 0


class _Setting(NamedTuple):
    near: date | None
    calendar: Calendar | None
    weekday: int | None


def read_entry_date(
    written: str,
    lang: str,
    day_first: bool | None = None,
    near: date | None = None,
    calendar: Calendar | None = None,
) -> list[EntryDate]:
    """Every way to read it, the day-first one first; none if it is no date.

    It may be in `lang` or in English. Only with `near` may the year be left out.
    `calendar` is the one that the rest of its file shows.
    """
    if len(written) > LONGEST:
        return []
    reckoning = reckon(folded := fold(written).strip(), lang, calendar)
    if reckoning.doubt:
        return read_reckoned(Reckoning(folded), lang) if _ISO.fullmatch(folded) else []
    return read_reckoned(reckoning, lang, day_first, near)


def read_reckoned(
    reckoning: Reckoning, lang: str, day_first: bool | None = None, near: date | None = None
) -> list[EntryDate]:
    text = _YEAR_FIRST_UNITS.sub(_year_in_digits, _THAI_MARKS.sub("", reckoning.text))
    text = _TIME.sub(" ", _MONTH_FIRST_UNITS.sub(_day_in_digits, text))
    text = _SHORT_YEAR.sub(lambda found: f" {full_year(int(found[1]))}", text)
    orders = ["dmy", "mdy"] if day_first is None else ["dmy" if day_first else "mdy"]
    if reckoning.calendar:
        orders = ["dmy"]  # Nobody who uses these calendars puts the month first.
    elif lang in YEAR_FIRST_LANGUAGES:
        orders.insert(0, "ymd")
    for words in map(vocabulary_of, dict.fromkeys([lang, "en"])):
        plain, hedges = words.about.subn(" ", _TILDE_BETWEEN.sub(" - ", text))
        if (tokens := _tokens(plain, words)) is not None:
            setting = _Setting(near, reckoning.calendar, written_weekday(plain, lang))
            found = [
                when._replace(approximate=bool(hedges))
                for order in orders
                for when in _readings(tokens, order, setting)
            ]
            if found:
                return list(dict.fromkeys(found))
    return []


def whole_days(readings: list[EntryDate]) -> list[date]:
    """Those that are one exact day."""
    return [when.day for when in readings if when == EntryDate(when.day)]


def _year_in_digits(found: re.Match[str]) -> str:
    return " {} ".format(".".join(filter(None, found.groups())))


def _day_in_digits(found: re.Match[str]) -> str:
    return f" {found[3]} " if found[3] else f" m{'m' * int(found[1])} {found[2] or ''} "


def _tokens(text: str, words: Vocabulary) -> list[str] | None:
    """Numbers, months as "m3", and "-" for whatever may join two dates. None for other words."""
    tokens = []
    for token in TOKEN.findall(text):
        if token.isdecimal():
            is_compact = len(token) == len("20110319")
            tokens += [token[:4], token[4:6], token[6:]] if is_compact else [token]
        elif month := words.months.get(token.partition("'")[0]):  # Turkish: "Mart'ta"
            tokens.append(f"m{month}")
        elif token in words.joining:
            tokens.append("-")
        elif token not in words.ignored:
            return None
    # In Spanish, French and Italian, "mar" is Tuesday as well as March.
    is_weekday = tokens[:1] == ["m3"] and "-" not in tokens and any(t[0] == "m" for t in tokens[1:])
    return tokens[is_weekday:]


def _readings(tokens: list[str], order: str, setting: _Setting) -> Iterator[EntryDate]:
    def parts(some: list[str]) -> Iterator[_Parts]:
        return _parts([token for token in some if token != "-"], order, setting.calendar)

    # "March 15-17" and "15 March-17" are ranges, and "15-Mar-11" is one day.
    is_range = tokens.count("-") == 1 and len(tokens) == len("Mn-n") and len(tokens[-1]) <= 2
    is_range = is_range and any(token[0] == "m" for token in tokens)
    if not is_range and (
        whole := [when for one in parts(tokens) if (when := _dated(one, None, setting))]
    ):
        yield from whole
        return
    for at in (at for at, token in enumerate(tokens) if token == "-"):
        for first, last in product(parts(tokens[:at]), parts(tokens[at + 1 :])):
            if when := _dated(first, last, setting):
                yield when


def _parts(tokens: list[str], numeric: str, calendar: Calendar | None) -> Iterator[_Parts]:
    shape = "".join("M" if t[0] == "m" else "Y" if len(t) > 2 else "n" for t in tokens)
    orders = {
        "Y": "y",
        "n": "d",
        "M": "m",
        "MY": "my",
        "YM": "ym",
        "Yn": "ym",
        "nY": "my dy",
        "nM": "dm",
        "Mn": "md",
        "nMY": "dmy",
        "MnY": "mdy",
        "YMn": "ymd",
        "nMn": "dmy",
        "Mnn": "mdy",
        "Ynn": "ymd",
        "nnY": "" if numeric == "ymd" else numeric,
        "nnn": numeric,
        "nn": numeric.replace("y", ""),
    }
    if any(len(token) == 3 for token in tokens if token[0] != "m"):
        return
    for order in orders.get(shape, "").split():
        values = dict(zip(order, (int(t.lstrip("m")) for t in tokens), strict=True))
        if "y" in values and "Y" not in shape:
            values["y"] = year_in(calendar, values["y"]) if calendar else full_year(values["y"])
        if all(0 < value <= date.max.year for value in values.values()):
            yield _Parts(*(values.get(part, 0) for part in "ymd"))


def _dated(first: _Parts, last: _Parts | None, setting: _Setting) -> EntryDate | None:
    """Each end of a range borrows from the other the larger parts that it leaves out."""
    ends = [first] if last is None else [first, last]
    if len({bool(end.day) for end in ends}) > 1:
        return None
    month = max(end.month for end in ends)
    if (not month and first.day) or len({bool(end.month or end.day) for end in ends}) > 1:
        return None
    precision = Precision.DAY if first.day else Precision.MONTH if month else Precision.YEAR
    if setting.calendar:
        return _converted(first, last, setting.calendar, setting)
    year = max(end.year for end in ends) or _nearest_year(first.month or month, setting.near)
    days = [day_or_none(end.year or year, end.month or month or 1, end.day or 1) for end in ends]
    start, stop = days[0], days[-1]
    if start and stop and start > stop and first.month and last and last.month:
        # "28 December to 2 January 2012"
        if not first.year:
            start = day_or_none(start.year - 1, start.month, start.day)
        elif not last.year:
            stop = day_or_none(stop.year + 1, stop.month, stop.day)
    if start is None or stop is None or start > stop:
        return None
    return EntryDate(start, precision, stop if stop > start else None)


def _converted(
    first: _Parts, last: _Parts | None, calendar: Calendar, setting: _Setting
) -> EntryDate | None:
    """A Persian or Hijri month or year is a range of our days."""
    end, near = last or first, setting.near
    weekday = None if last else setting.weekday

    def in_year(year: int) -> EntryDate | None:
        month, last_month = first.month or end.month or 1, end.month or first.month
        first_year = first.year or year - (month > (last_month or 1))
        start = to_gregorian(calendar, first_year, month, first.day or 1, weekday)
        if end.day:
            stop = to_gregorian(calendar, end.year or year, last_month, end.day, weekday)
        elif calendar in OWN_MONTHS:
            years, following = divmod(last_month or 12, 12)
            stop = to_gregorian(calendar, (end.year or year) + years, following + 1, 1)
            stop = stop and stop - timedelta(1)
        else:
            stop = to_gregorian(calendar, end.year or year, last_month or 1, 1)
        if start is None or stop is None or start > stop:
            return None
        is_days = end.day or calendar in OWN_MONTHS
        precision = Precision.DAY if is_days else Precision.MONTH if last_month else Precision.YEAR
        return EntryDate(start, precision, stop if stop > start else None)

    if (year := first.year or end.year) or near is None:
        return in_year(year)
    year = year_at(calendar, near.year)
    found = filter(None, map(in_year, range(year - 2, year + 2)))
    return min(found, key=lambda when: abs(when.day - near), default=None)


def _nearest_year(month: int, near: date | None) -> int:
    return 0 if near is None else near.year + round((near.month - month) / 12)
