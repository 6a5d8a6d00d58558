"""An entry's date as people type it: a day, a month, a year or a range, perhaps "about" one."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from itertools import product
from typing import NamedTuple

from tlsdesk.dates.arithmetic import day_or_none, full_year
from tlsdesk.dates.cldr import cldr_names
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.text.folding import fold

LONGEST = 100
_TIME = re.compile(r"(?<=\d)(?:t|,? )\d\d?:\d\d(?::[\d.]+)? ?(?:[ap]m|z|[+-]\d\d:?\d\d)?")
_TOKEN = re.compile(r"\d+|[^\W\d_][^\s\d.,:;/()~-]*|\.\.|[/~≈-]")
_YEAR_FIRST_UNITS = re.compile(r"(\d{4}) ?[年년](?: ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日号일])?)?")
_MONTH_FIRST_UNITS = re.compile(r"(\d\d?) ?[月월] ?(\d\d?) ?[日号일]|(\d\d?) ?[日号일]")
_SHORT_YEAR = re.compile(r" '(\d\d)\b")
_SHORTEST_ABBREVIATION = 3


class _Words(NamedTuple):
    months: dict[str, int]
    ignored: frozenset[str]
    joining: frozenset[str]
    about: re.Pattern[str]


class _Parts(NamedTuple):
    """0 where a part is left out."""

    year: int = 0
    month: int = 0
    day: int = 0


def read_entry_date(
    written: str, lang: str, day_first: bool | None = None, near: date | None = None
) -> list[EntryDate]:
    """Every way to read it, the day-first one first; none if it is no date.

    It may be in `lang` or in English. Only with `near` may the year be left out.
    """
    if len(written) > LONGEST:
        return []
    for words in map(_words, dict.fromkeys([lang, "en"])):
        text, hedges = words.about.subn(" ", _TIME.sub(" ", fold(written)))
        text = _MONTH_FIRST_UNITS.sub(_day_in_digits, _YEAR_FIRST_UNITS.sub(_year_in_digits, text))
        text = _SHORT_YEAR.sub(lambda found: f" {full_year(int(found[1]))}", text)
        if (tokens := _tokens(text, words)) is not None:
            found = [
                when._replace(approximate=bool(hedges))
                for order in ((True, False) if day_first is None else (day_first,))
                for when in _readings(tokens, order, near)
            ]
            if found:
                return list(dict.fromkeys(found))
    return []


def _year_in_digits(found: re.Match[str]) -> str:
    return " {} ".format(".".join(filter(None, found.groups())))


def _day_in_digits(found: re.Match[str]) -> str:
    return f" {found[3]} " if found[3] else f" m{'m' * int(found[1])} {found[2]} "


@cache
def _words(lang: str) -> _Words:
    lists = read_toml(LANGUAGES / "typed_dates.toml")
    own = {name: fold(words).split("|") for name, words in lists.get(lang, lists["en"]).items()}
    long_months, short_months, weekdays = cldr_names(lang)
    whole: dict[str, int] = {}
    months: dict[str, set[int]] = {}
    for number, (long, short) in enumerate(zip(long_months, short_months, strict=True), 1):
        for name in (fold(name).strip(". ").removeprefix("de ") for name in long | short):
            whole[name] = number
            for length in range(min(len(name), _SHORTEST_ABBREVIATION), len(name) + 1):
                months.setdefault(name[:length], set()).add(number)
        # Hebrew joins "in" to the month. The last stands for a month that was given in digits.
        whole |= dict.fromkeys((f"ב{fold(min(long))}", "m" * (number + 1)), number)
    days = {part for names in weekdays for name in names for part in _TOKEN.findall(fold(name))}
    days |= {name[:_SHORTEST_ABBREVIATION] for name in days}
    hedges = "|".join(map(re.escape, sorted(own["about"], key=len, reverse=True)))
    return _Words(
        {name: min(numbers) for name, numbers in months.items() if len(numbers) == 1} | whole,
        frozenset([*own["ignored"], *days]),
        frozenset([*own["joining"], "-", "/", ".."]),
        re.compile(rf"[~≈]|(?<![^\W\d])(?:{hedges})(?![^\W\d])"),
    )


def _tokens(text: str, words: _Words) -> list[str] | None:
    """Numbers, months as "m3", and "-" for whatever may join two dates. None for other words."""
    tokens = []
    for token in _TOKEN.findall(text):
        if token.isdecimal():
            is_compact = len(token) == len("20110319")
            tokens += [token[:4], token[4:6], token[6:]] if is_compact else [token]
        elif token in words.months:
            tokens.append(f"m{words.months[token]}")
        elif token in words.joining:
            tokens.append("-")
        elif token not in words.ignored:
            return None
    # In Spanish, French and Italian, "mar" is Tuesday as well as March.
    is_weekday = tokens[:1] == ["m3"] and "-" not in tokens and any(t[0] == "m" for t in tokens[1:])
    return tokens[is_weekday:]


def _readings(tokens: list[str], day_first: bool, near: date | None) -> Iterator[EntryDate]:
    def parts(some: list[str]) -> Iterator[_Parts]:
        return _parts([token for token in some if token != "-"], day_first)

    # "March 15-17" and "15 March-17" are ranges, and "15-Mar-11" is one day.
    is_range = tokens.count("-") == 1 and len(tokens) == len("Mn-n") and len(tokens[-1]) <= 2
    is_range = is_range and any(token[0] == "m" for token in tokens)
    if not is_range and (
        whole := [when for one in parts(tokens) if (when := _dated(one, None, near))]
    ):
        yield from whole
        return
    for at in (at for at, token in enumerate(tokens) if token == "-"):
        for first, last in product(parts(tokens[:at]), parts(tokens[at + 1 :])):
            if when := _dated(first, last, near):
                yield when


def _parts(tokens: list[str], day_first: bool) -> Iterator[_Parts]:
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
        **dict.fromkeys(("nnY", "nnn"), "dmy" if day_first else "mdy"),
        "nn": "dm" if day_first else "md",
    }
    if any(len(token) == 3 for token in tokens if token[0] != "m"):
        return
    for order in orders.get(shape, "").split():
        values = dict(zip(order, (int(t.lstrip("m")) for t in tokens), strict=True))
        if "y" in values:
            values["y"] = full_year(values["y"])
        if all(0 < value <= date.max.year for value in values.values()):
            yield _Parts(*(values.get(part, 0) for part in "ymd"))


def _dated(first: _Parts, last: _Parts | None, near: date | None) -> EntryDate | None:
    """Each end of a range borrows from the other the larger parts that it leaves out."""
    ends = [first] if last is None else [first, last]
    if len({bool(end.day) for end in ends}) > 1:
        return None
    month = max(end.month for end in ends)
    if (not month and first.day) or len({bool(end.month or end.day) for end in ends}) > 1:
        return None
    precision = Precision.DAY if first.day else Precision.MONTH if month else Precision.YEAR
    year = max(end.year for end in ends) or _nearest_year(first.month or month, near)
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


def _nearest_year(month: int, near: date | None) -> int:
    return 0 if near is None else near.year + round((near.month - month) / 12)
