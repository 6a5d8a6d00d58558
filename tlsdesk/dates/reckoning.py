"""Which calendar a date is in when it stands alone: by its names, its language or its file."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import NamedTuple

from tlsdesk.dates.arithmetic import full_year
from tlsdesk.dates.calendars import Calendar, all_names, year_at, year_in
from tlsdesk.text.folding import fold

# Years that are recent in these calendars, and that no news has in ours.
_YEARS = {
    Calendar.PERSIAN: range(1200, 1500),
    Calendar.HIJRI: range(1200, 1500),
    Calendar.BUDDHIST: range(2400, 2700),
    Calendar.MINGUO: range(2, 200),
}
_OF_LANGUAGE = {
    **dict.fromkeys(("fa", "ps"), (Calendar.PERSIAN, Calendar.HIJRI)),
    **dict.fromkeys(("ar", "arz", "ur"), (Calendar.HIJRI,)),
    **dict.fromkeys(("th", "lo"), (Calendar.BUDDHIST,)),
    **dict.fromkeys(("zh", "yue"), (Calendar.MINGUO,)),
}
_JAPANESE_ERAS = (Calendar.MEIJI, Calendar.TAISHO, Calendar.SHOWA, Calendar.HEISEI, Calendar.REIWA)
_ERA_INITIALS = {era[0]: era for era in _JAPANESE_ERAS}
_MONTH_AND_DAY = r"[-/.]\d\d?[-/.]\d\d?(?!\d)"
_ERA_BY_INITIAL = re.compile(rf"^([mtshr])\.? ?(\d\d?)(?=年|{_MONTH_AND_DAY})")
_MINGUO_YEAR = re.compile(rf"^1[0-4]\d(?=年|{_MONTH_AND_DAY}|[01]\d[0-3]\d$)")
_SHORT_YEAR_FIRST = re.compile(rf"^\d\d(?={_MONTH_AND_DAY})")
_SHORT_YEAR_LAST = re.compile(
    r"(?<![\d/.-])(\d\d?(?:[-/.]\d\d?[-/.]| ?[ก-๛][ก-๛. ]+))(\d\d)(?![\d:])"
)
_ODD_YEAR = re.compile(
    r"(?<![\d+:])(2[4-6]\d\d)(?:\d{4})?(?!\d)|\d[-/.](1[2-4]\d\d)(?!\d)"
    r"|(?<![\d+:])(1[2-4]\d\d|0[01]\d\d)(?:[-/._年]\d| \d\d? \d|[01]\d[0-3]\d(?!\d))"
    r"|^(?:سال |عام |سنه )?(1[2-4]\d\d)$"
)
_ONLY_PERSIAN = re.compile(r"1[34]\d\d[-/.]0?[246][-/.]31")
_GREGORIAN_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_EQUALS = re.compile(r"[()]|الموافق|موافق|(?:مصادف|برابر|مطابق) با|^\W+|\W+$")
_LUNAR = re.compile("[农農阴陰旧舊夏][历曆暦]|음력|正月|[腊臘闰閏]|初[一二三四五六七八九十]")
# Minguo's years 70 to 99 and the last century's look alike.
_SHORT_MINGUO_YEARS = range(70, 100)
_SHORT_YEAR_DOUBT = "has a year of two digits, which may be of either calendar"
_LONGEST_MONTH = 31
YEAR_FIRST_LANGUAGES = ("zh", "yue", "ja", "ko", "hu", "lt", "mn")


class Reckoning(NamedTuple):
    text: str
    """With no era, a year of four digits, and a month's name as one "m" more than its number."""
    calendar: Calendar | None = None
    """None for the Gregorian."""
    doubt: str = ""
    """Why the calendar is only a guess."""


def reckon(folded: str, lang: str | None, shown: Calendar | None = None) -> Reckoning:
    """`shown` is the calendar that the rest of the file shows."""
    if any(map(str.isdecimal, folded.replace("元", "1"))) and (named := _by_name(folded)):
        return named
    calendars = [*filter(None, [shown]), *_OF_LANGUAGE.get(lang or "", ())]
    text = _MINGUO_YEAR.sub(r"0\g<0>", folded)
    if Calendar.BUDDHIST in calendars:
        text = _SHORT_YEAR_LAST.sub(_thai_year, text, count=1)
    elif calendars and (short := _SHORT_YEAR_FIRST.match(text)):
        year, calendar = int(short[0]), calendars[0]
        is_persian = calendar == Calendar.PERSIAN
        if shown or is_persian or (calendar == Calendar.MINGUO and year in _SHORT_MINGUO_YEARS):
            is_sure = (shown or is_persian) and year > _LONGEST_MONTH
            doubt = "" if is_sure else _SHORT_YEAR_DOUBT
            return Reckoning(f"{year_in(calendar, year):04}{text[2:]}", calendar, doubt)
    if (found := _ODD_YEAR.search(text)) is None:
        return Reckoning(text)
    year = int(found[found.lastindex or 0])
    possible = [calendar for calendar, years in _YEARS.items() if year in years]
    for calendar in calendars:
        if calendar in possible and year <= year_at(calendar) + 1:
            return Reckoning(text, calendar)
    if not possible:
        return Reckoning(text)
    names = " or ".join(calendar.title() for calendar in possible)
    return Reckoning(text, possible[0], f"may be a {names} date, but no language or name says so")


def is_lunar(written: str) -> bool:
    return bool(_LUNAR.search(written)) and ("月" in written or "월" in written)


def shown_calendar(heading: str, dates: Iterable[tuple[str, str | None]]) -> Calendar | None:
    """The one that a column's name gives, or that its dates, each with its language, agree on."""
    if called := _called().search(fold(heading)):
        return all_names().called[called[0]]
    shown = set()
    for written, lang in dates:
        text, calendar, doubt = reckon(folded := fold(written), lang)
        years = map(int, re.findall(r"\d{4}", text))
        if calendar and not doubt and any(year in _YEARS.get(calendar, ()) for year in years):
            shown.add(calendar)
        elif _ONLY_PERSIAN.match(folded):
            shown.add(Calendar.PERSIAN)
    return shown.pop() if len(shown) == 1 else None


def _thai_year(found: re.Match[str]) -> str:
    """64 is 2564 and 21 is 2021: whichever is nearer today."""
    ours, theirs = full_year(int(found[2])), year_in(Calendar.BUDDHIST, int(found[2]))
    is_ours = abs(date.today().year - ours) < abs(year_at(Calendar.BUDDHIST) - theirs)
    return f"{found[1]}{ours if is_ours else theirs}"


def _by_name(text: str) -> Reckoning | None:
    if initial := _ERA_BY_INITIAL.match(text):
        return Reckoning(f"{int(initial[2]):04}{text[initial.end() :]}", _ERA_INITIALS[initial[1]])
    names, (month, era, whole) = all_names(), _patterns()
    calendars = {names.months[found[0]][0] for found in month.finditer(text)}
    calendars |= {names.eras[found[1] or found[4]] for found in era.finditer(text)}
    if not calendars:
        return None
    if _GREGORIAN_YEAR.search(text):  # It is given in both calendars.
        return Reckoning(_EQUALS.sub(" ", whole.sub(" ", text)))
    text = era.sub(lambda found: (found[2] or found[3]).replace("元", "1").zfill(4), text)
    text = month.sub(lambda found: f" m{'m' * names.months[found[0]][1]} ", text)
    return Reckoning(text, min(calendars), "" if len(calendars) == 1 else "is in two calendars")


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


@cache
def _called() -> re.Pattern[str]:
    return re.compile(_any_of(all_names().called))


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    names = all_names()
    month = rf"(?<![^\W\d])(?:{_any_of(names.months)})(?![^\W\d])"
    # One of a letter or two is an era only after a year that could be its own.
    leading = _any_of(name for name in names.eras if len(name) > 2 or name > "\u0e00")
    after = rf"(?:{_any_of(names.eras)})(?![^\W\d])"
    year = rf"(?:1[2-4]|2[4-6])\d\d(?:{_MONTH_AND_DAY})?"
    era = rf"({leading}) ?(\d{{1,4}}|元)|(?<!\d)({year}) ?({after})"
    day = rf"(?:\d\d? )?{month}(?:,? 1[2-4]\d\d(?: ?{after})?)?"
    whole = rf"{day}|(?:\d\d?[-/.]){{0,2}}{year} ?{after}|(?:{leading}) ?(?:\d{{1,4}}|元)年?"
    return re.compile(month), re.compile(era), re.compile(whole)
