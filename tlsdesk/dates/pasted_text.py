"""A published chronology, pasted as text: each date opens its item, or stands above it."""

import re
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from tlsdesk.dates.calendars import OWN_MONTHS
from tlsdesk.dates.reckoning import reckon
from tlsdesk.dates.typed_dates import LONGEST, read_entry_date
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.entry_dates import EntryDate, PastedChronology, PastedItem
from tlsdesk.text.folding import fold

MAX_LINES = 10_000
_BULLET = re.compile(r"^[\s•·▪●◦*#>–—-]+")
_RULE_OR_MARK = re.compile(r"[\W_]*")
_FOOTNOTES = re.compile(r"(?:\[\d{1,3}\])+")
# Where a date may end, the surest first.
_BREAKS = (
    re.compile(r"$|(?:[:：](?!\d\d)|[|\t])\s*|\s[–—-]+\s*|[–—-]+(?=\s|[^\W\d])|\.[\s-]+(?=\D)"),
    re.compile(r"[,，،]\s*|\s+"),
)
_COLON = re.compile(r"[:：](?!\d\d)")
_LEAP_YEARS = (date(2004, 6, 30), date(2008, 6, 30))
_HALF_A_YEAR = 6
_ENDED = re.compile(r"[.!?…。؟।][\"'”’»)]*$")
_NARROWEST_PAGE, _LONGEST_JOINED = 50, 5000


class _Line(NamedTuple):
    written: str
    """Its date, if it has one."""
    text: str
    has_year: bool
    readings: list[EntryDate]


def read_chronology(text: str, lang: str, year: int, day_first: bool | None) -> PastedChronology:
    """`year` holds until the text gives one. Its own dates outrank `day_first`."""
    written = [line for line in text.splitlines() if not _RULE_OR_MARK.fullmatch(line)]
    if len(written) > MAX_LINES:
        raise InputError(f"A pasted chronology can have at most {MAX_LINES:,} lines")
    lines = _unwrapped(written, lang)
    shown = {
        order
        for line in lines
        for order in (True, False)
        if line.readings and not read_entry_date(line.written, lang, not order, _LEAP_YEARS[0])
    }
    order = shown.pop() if len(shown) == 1 else None
    is_ambiguous = order is None and any(len(line.readings) > 1 for line in lines)
    items = list(_items(lines, lang, year, (day_first is not False) if order is None else order))
    return PastedChronology(items, is_ambiguous)


def _unwrapped(written: list[str], lang: str) -> list[_Line]:
    """Text that was copied from a PDF breaks its lines inside sentences."""
    lines: list[_Line] = []
    for before, raw in pairwise(["", *written]):
        line = _split(_FOOTNOTES.sub("", _BULLET.sub("", raw)).strip(), lang)
        is_open = lines and lines[-1].text and not _ENDED.search(lines[-1].text[-4:])
        goes_on = line.text[:1].islower() or len(before) >= _NARROWEST_PAGE
        is_new_item = line.written or _BULLET.match(raw.strip())
        if is_open and goes_on and not is_new_item and len(lines[-1].text) < _LONGEST_JOINED:
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {line.text}")
        else:
            lines.append(line)
    return lines


def _capitalised(text: str) -> str:
    """Unless its first word is one like "iPhone" or "al-Jazeera"."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _split(line: str, lang: str) -> _Line:
    colon = _COLON.search(line)
    latest = min(LONGEST // 2, colon.start() if colon else len(line))
    for breaks in _BREAKS:
        gaps = [gap for gap in breaks.finditer(line, 0, LONGEST) if gap.start() <= latest]
        for gap in reversed(gaps):
            written, text = line[: gap.start()], line[gap.end() :].lstrip(" –—-")
            one, other = (read_entry_date(written, lang, near=near) for near in _LEAP_YEARS)
            is_day = bool(one) and one[0].precision == Precision.DAY
            # Without a clear break, "March 2011 was bloody" is a sentence and no heading.
            is_clear = breaks is _BREAKS[0] or (
                is_day and (one == other or gap[0].strip() or not text[:1].islower())
            )
            if written.isdecimal() and gap[0].startswith(".") and text:
                continue  # A numbered item, or the end of a sentence that was wrapped.
            if one and is_clear:
                return _Line(written, _capitalised(text), one == other, one)
            if breaks is _BREAKS[0] and text and written.isdecimal() and len(written) <= 2:
                return _Line(written, text, False, [])
    return _Line("", line, False, [])


def _in_year(line: _Line, year: int, lang: str, day_first: bool) -> EntryDate | None:
    for order, near in product((day_first, None), (date(year, 6, 30), date(year, 7, 1))):
        for when in read_entry_date(line.written, lang, order, near):
            if line.has_year or year in (when.day.year, when.last_day.year):
                return when
    return None


def _other_year(line: _Line, lang: str) -> int:
    """Its Persian or Hijri year, or 0. The days below it are in that year."""
    text, calendar, _ = reckon(fold(line.written), lang)
    return max(map(int, re.findall(r"\d+", text))) if calendar in OWN_MONTHS else 0


def _in_other_year(
    line: _Line, year: int, current: EntryDate | None, forwards: int, lang: str
) -> tuple[EntryDate | None, int]:
    is_in_words = any(map(str.isalpha, line.written))
    for each in (year, year + forwards) if is_in_words else ():
        for when in read_entry_date(f"{line.written} {each}", lang):
            days_back = (current.day - when.day).days if current and not current.until else 0
            if days_back * forwards < 30 * _HALF_A_YEAR:
                return when, each
    return None, year


def _items(lines: list[_Line], lang: str, year: int, day_first: bool) -> Iterator[PastedItem]:
    read = partial(_in_year, lang=lang, day_first=day_first)
    days = [when.day for line in lines if not line.has_year and (when := read(line, 2004))]
    forwards = 1 if sum((b > a) - (b < a) for a, b in pairwise(days)) >= 0 else -1
    current: EntryDate | None = None
    knows_year, other_year = False, 0
    for line in lines:
        when, text = read(line, year), line.text
        in_a_month = current is not None and current.precision != Precision.YEAR
        if line.has_year:
            other_year = _other_year(line, lang)
        if other_year and line.written and not line.has_year:
            when, other_year = _in_other_year(line, other_year, current, forwards, lang)
        elif when and current and in_a_month and not line.has_year:
            if (current.day.month - when.day.month) * forwards >= _HALF_A_YEAR:
                when = read(line, min(max(year + forwards, 1), date.max.year))
        elif current and in_a_month and line.written and not line.readings:
            whole = f"{current.day.isoformat()[:8]}{line.written}"
            when = next(iter(read_entry_date(whole, lang)), None)
        if when:
            current, year, knows_year = when, when.day.year, knows_year or line.has_year
        elif line.written:
            current, text = None, f"{line.written}: {text}"
        if text:
            yield PastedItem(current, text, is_year_assumed=not knows_year)
