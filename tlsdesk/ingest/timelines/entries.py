"""What the readers of timelines share: an entry from its fields, and dates as they are typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tlsdesk.dates.arithmetic import spreadsheet_day
from tlsdesk.dates.field_dates import read_day, shown_order
from tlsdesk.dates.reckoning import shown_calendar
from tlsdesk.dates.typed_dates import LONGEST, read_entry_date
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.tables import BLANK, LOST
from tlsdesk.domain.timeline.timelines import Entry, Status
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.ingest.parsers.tables import column_key
from tlsdesk.text.language import identify_language

Fields = Mapping[str, str]
"""An entry's cells, by the keys of `timeline_tables.COLUMNS` and of TimelineJS's columns."""
Warn = Callable[[str], object]

_SAMPLE_ENTRIES = 50
_STATUSES = {str(status): status for status in Status}


class Reference(NamedTuple):
    """A citation, as a file can give it."""

    quote: str
    title: str
    published: str
    url: str
    sha256: str
    start: int
    lost: bool
    withheld: tuple[int, str] | None
    """In place of the quote, where it ends and its checksum."""


class ReadEntry(NamedTuple):
    entry: Entry
    references: Sequence[Reference] = ()


class TimelineFile(NamedTuple):
    topic: str
    name: str
    lang: str
    entries: Sequence[ReadEntry]


class Dates:
    """Reads one file's dates. Where some show that the day comes first, it does in all."""

    def __init__(self, spellings: Iterable[str], lang: str | None, day_first: bool | None) -> None:
        shown = shown_order(spellings := {each for each in spellings if len(each) <= LONGEST})
        self._calendar = shown_calendar("", ((each, lang) for each in spellings))
        self._lang, self._day_first = lang, day_first if shown is None else shown

    def find(self, written: str) -> EntryDate | None:
        """None if it is no date. An impossible or ambiguous one is an error."""
        readings = read_entry_date(
            written, self._lang or "en", self._day_first, None, self._calendar
        )
        if len(readings) > 1:
            read_day(written, self._lang)  # For a day, it raises an error that can be answered.
            spelled = " or ".join(reading.spelled("en") for reading in readings)
            raise InputError(f"'{written}' could be {spelled}; write it as YYYY-MM-DD")
        if readings:
            return readings[0]
        day = read_day(written, self._lang, self._day_first, self._calendar)
        return EntryDate(day) if day else None

    def of_cell(self, written: str) -> EntryDate:
        if day := spreadsheet_day(written):
            return EntryDate(day)
        if (when := self.find(written)) is None:
            raise InputError(
                f"'{written[:40]}' is not a date with its year; write it as YYYY-MM-DD or YYYY-MM"
                if written
                else "it has no date"
            )
        return when


def read_entries(
    rows: Mapping[str, Fields], lang: str | None, day_first: bool | None, warn: Warn
) -> tuple[str, list[ReadEntry]]:
    """The timeline's language and its entries. Each row's key says where it is in the file."""
    texts = {place: _text(fields) for place, fields in rows.items()}
    stated = Counter(filter(None, (find_language(f.get("lang", "")) for f in rows.values())))
    lang = lang or max(stated, key=stated.__getitem__, default=None)
    lang = lang or identify_language("\n".join(list(texts.values())[:_SAMPLE_ENTRIES]))
    spellings = (fields.get(name, "") for fields in rows.values() for name in ("date", "end"))
    dates, entries = Dates(spellings, lang, day_first), []
    for place, fields in rows.items():
        try:
            entry = _entry(fields, texts[place], lang, _when(fields, dates))
            entries.append(ReadEntry(entry, _references(fields, dates)))
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    if not entries:
        raise InputError("it holds no dated entries")
    if unknown := {column_key(f.get("status", "")) for f in rows.values()} - {"", *_STATUSES}:
        warn(f"a status such as '{min(unknown)[:40]}' is none of {', '.join(_STATUSES)}")
    return lang, sorted(entries, key=lambda read: read.entry.day)


def _entry(fields: Fields, text: str, lang: str, when: EntryDate) -> Entry:
    review = fields.get("review", "").casefold()
    importance = re.fullmatch(r"0(?:[.,]\d+)?", fields.get("importance", ""))
    return Entry(
        when.day,
        text,
        find_language(fields.get("lang", "")) or lang,
        translated_by=one_line(fields.get("translated_by")),
        translated_from=find_language(fields.get("translated_from", "")) or "",
        fault=one_line(fields.get("fault")),
        importance=float(importance[0].replace(",", ".")) if importance else 1.0,
        status=_STATUSES.get(column_key(fields.get("status", "")), Status.PROPOSED),
        note=fields.get("note", ""),
        written_by=one_line(fields.get("written_by")),
        shortened=fields.get("shortened", ""),
        edited="edited" in review,
        unreviewed="unreviewed" in review,
    ).dated(when)


def _text(fields: Fields) -> str:
    headline, text = fields.get("headline", ""), fields.get("text", "")
    if "year" in fields and "headline" in fields:  # TimelineJS, whose texts are HTML.
        headline, text = _shown(headline), _shown(text)
    if text.startswith(headline.rstrip("…")):
        return text
    stop = "." if text and headline[-1].isalnum() else ""
    return f"{headline}{stop} {text}".strip()


def _shown(markup: str) -> str:
    page = parse_html(f"<body>{markup}</body>")
    for remarks in page.xpath("//p[count(node()) = 1]/small"):  # Our own labels and sources.
        remarks.clear()
    return one_line(shown_text(page))


def _when(fields: Fields, dates: Dates) -> EntryDate:
    when = dates.of_cell(fields.get("date") or _joined(fields, ""))
    if fields.get("precision") == Precision.MONTH and when == EntryDate(when.day.replace(day=1)):
        when = when._replace(precision=Precision.MONTH)
    if end := fields.get("end") or _joined(fields, "end_"):
        last = dates.of_cell(end)
        if last.last_day < when.day:
            raise InputError(f"it ends on {last.iso}, before it starts on {when.iso}")
        if last.precision != when.precision:
            when, last = when._replace(precision=Precision.DAY), EntryDate(last.last_day)
        when = when._replace(until=last.day if last.day > when.day else None)
    shown = read_entry_date(fields.get("display", "").partition(" – ")[0], "en")
    is_about = fields.get("display", "").startswith("≈") or any(r.approximate for r in shown)
    return when._replace(approximate=True) if is_about else when


def _joined(fields: Fields, prefix: str) -> str:
    cells = (fields.get(prefix + part, "") for part in ("year", "month", "day"))
    year, month, day = (re.sub(r"[.,]0+$", "", cell) for cell in cells)  # As pandas writes them.
    if year.startswith("-") or (day and not month):
        raise InputError(f"the year '{year}', month '{month}' and day '{day}' make no date")
    if not year:
        return " ".join(filter(None, [day, month]))
    if month.isdecimal() or not month:
        return "-".join(filter(None, [year.zfill(4), month, day]))
    return f"{day} {month} {year}".strip()


def _references(fields: Fields, dates: Dates) -> list[Reference]:
    names = ("quote", "source_title", "published", "url", "sha256", "span")
    lines = zip_longest(*(fields.get(name, "").split("\n") for name in names), fillvalue="")
    references = []
    for cells in lines:
        quote, title, published, url, sha256, span = (
            "" if c == BLANK else c.strip() for c in cells
        )
        start = re.match(r"\d{1,9}", span)
        proof = re.search(r" to (\d{1,9}) #(\w{8})$", span)
        if quote or proof:
            day = _source_day(published, dates)
            at, withheld = int(start[0]) if start else 0, proof and (int(proof[1]), proof[2])
            references.append(Reference(quote, title, day, url, sha256, at, span == LOST, withheld))
    return references


def _source_day(written: str, dates: Dates) -> str:
    """It only helps to find the article, so one that cannot be read is no error."""
    try:
        return dates.of_cell(written).iso
    except InputError:
        return ""
