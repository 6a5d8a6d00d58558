"""A table with an article in each row."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.field_dates import read_day, shown_order
from tlsdesk.dates.reckoning import shown_calendar
from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.corpus.imports import FIELDS, AmbiguousDateError, Columns, Problem, TablePreview
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.tables import COLUMNS
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, Skipped, failure
from tlsdesk.ingest.parsers.columns import COLUMN_NAMES, field_columns, is_of_another
from tlsdesk.ingest.parsers.records import (
    date_language,
    facts_by_name,
    named_language,
    record_article,
)
from tlsdesk.ingest.parsers.tables import Sheet, check_shape, column_key, find_header, named_columns
from tlsdesk.ingest.readers.gdelt import with_header

_PREVIEW_ROWS = 50
_PREVIEW_CHARACTERS = 300
_LONGEST_NAME = 60
_CALENDAR_ROWS = 200
_WORDS_OF_PROSE = 25
_TIME_OF_DAY = re.compile(r"\d\d?[:h]\d\d\D*(?:\d\d\D*)?")
_DATE_PARTS = {
    "year": ("year", "año", "année", "anno", "Jahr", "ano"),
    "month": ("month", "mes", "mois", "mese", "Monat"),
    "day": ("day", "día", "jour", "giorno", "Tag"),
}
_LINK_NAMES = set(map(column_key, COLUMN_NAMES["url"]))
_TIMELINE_NAMES = {COLUMNS[field] for field in ("date", "text", "status", "importance")}


@dataclass(frozen=True, slots=True)
class _Table:
    name: str
    names: tuple[str, ...]
    rows: list[tuple[int, list[str]]]
    """Those below the header that are not empty, each with its number."""
    columns: dict[str, int]
    spare_texts: list[int]
    """For a row whose text is empty, such as a summary's."""
    unread_prose: str
    """With no column of text, the name of one that may be it."""


def preview_tables(source: Source, sheets: list[Sheet]) -> Iterator[TablePreview]:
    for table in (_table(source, sheet, len(sheets)) for sheet in sheets):
        top = [
            [cell[:_PREVIEW_CHARACTERS] for cell in row] for _, row in table.rows[:_PREVIEW_ROWS]
        ]
        yield TablePreview(table.name, table.names, top, len(table.rows), table.columns)


def read_tables(
    source: Source, sheets: list[Sheet], capture: Capture, unit: str = "row"
) -> Iterator[Finding]:
    if not sheets:
        raise InputError("it is empty")
    without_text = []
    for sheet in sheets:
        table = _table(source, sheet, len(sheets))
        if set(table.names) >= _TIMELINE_NAMES:
            yield Problem(table.name, "it is a timeline, not articles; import it as a ground truth")
        elif table.unread_prose and "title" in table.columns:
            cause = f"its column '{table.unread_prose[:60]}' may be the text; choose it, or none"
            yield Problem(table.name, cause)
        elif table.columns.keys() & {"text", "title"}:
            yield from _articles(source, table, capture, unit)
        else:
            among = f" among {', '.join(filter(None, table.names))[:200]}" * any(table.names)
            cause = f"no column of text is recognised{among}; choose one, or call it 'text'"
            if any(column_key(name) in _LINK_NAMES for name in table.names):
                cause += "; to fetch its pages, give the file to Collect as a list of addresses"
            without_text.append(Problem(table.name, cause))
    # A workbook may keep notes and sums on its other sheets.
    yield from without_text if len(without_text) == len(sheets) else map(Skipped, without_text)


def _table(source: Source, sheet: Sheet, sheet_count: int) -> _Table:
    sheet = with_header(sheet)
    typed = {f: [name] for f, name in source.choices.columns.items() if isinstance(name, str)}
    at = _header_row(sheet.rows, COLUMN_NAMES | typed)
    header = [] if at is None else sheet.rows[at]
    first = 0 if at is None else at + 1
    rows = [(n, row) for n, row in enumerate(sheet.rows[first:], first + 1) if any(row)]
    # Files that were joined end to end repeat their header.
    rows = [(number, row) for number, row in rows if row != header]
    width = len(header) or max(len(row) for _, row in rows)
    names = (*header, *[""] * (width - len(header)))
    likely = field_columns(header)
    columns = {field: places[0] for field, places in likely.items() if places}
    parts = named_columns(header, _DATE_PARTS)
    if len(parts) == len(_DATE_PARTS) and not _has_dates(rows, columns):
        check_shape(len(rows), width)  # Short rows are filled up.
        rows = [(n, _with_date(row, width, parts)) for n, row in rows]
        names, columns = (*names, "year, month and day"), columns | {"published": width}
    chosen = {**source.choices.columns, **source.choices.columns_by_header.get(names, {})}
    name = f"{source.name}, sheet {sheet.name}" if sheet_count > 1 else source.name
    columns = _corrected(columns, chosen, names)
    spares = [at for at in likely["text"] if at not in columns.values() and "text" not in chosen]
    prose = "" if "text" in columns or "text" in chosen else _prose_column(names, rows, columns)
    return _Table(name, names, rows, columns, spares, prose)


def _prose_column(
    names: tuple[str, ...], rows: list[tuple[int, list[str]]], columns: dict[str, int]
) -> str:
    top = [row for _, row in rows[:_PREVIEW_ROWS]]
    long = Counter(at for row in top for at, c in enumerate(row) if c.count(" ") >= _WORDS_OF_PROSE)
    unused = (at for at, n in long.items() if 2 * n > len(top) and at not in columns.values())
    return next(
        (names[at] for at in unused if at < len(names) and not is_of_another(names[at])), ""
    )


def _header_row(rows: list[list[str]], names: dict[str, list[str]]) -> int | None:
    """Failing known names, the first row that is as wide as the table and reads like a header."""
    top = list(islice(((at, row) for at, row in enumerate(rows) if any(row)), _PREVIEW_ROWS))
    width = max(len(row) for _, row in top)
    at = next(at for at, row in top if 2 * len(row) > width)
    found = find_header(rows, names)
    # One known name further down is likelier a value, such as "article" in a column of kinds.
    if found and (len(found.columns) > 1 or width == 1):
        return found.row
    candidates = [at, found.row] if found else [at]
    return next((row for row in candidates if _reads_as_header(rows[row])), None)


def _reads_as_header(row: list[str]) -> bool:
    return all(len(cell) <= _LONGEST_NAME and not cell[:1].isdigit() for cell in row)


def _has_dates(rows: list[tuple[int, list[str]]], columns: dict[str, int]) -> bool:
    """A column called "time" may hold only the time of day."""
    at = columns.get("published")
    cells = ["".join(row[at : at + 1]) for _, row in rows[:_PREVIEW_ROWS]] if at is not None else []
    return any(cell and not _TIME_OF_DAY.fullmatch(cell) for cell in cells)


def _with_date(row: list[str], width: int, parts: dict[str, int]) -> list[str]:
    row = [*row, *[""] * (width - len(row))]
    year, month, day = (row[parts[part]] for part in _DATE_PARTS)
    written = f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}".strip()
    return [*row[:width], written, *row[width:]]


def _corrected(columns: dict[str, int], chosen: Columns, names: tuple[str, ...]) -> dict[str, int]:
    keys, given = list(map(column_key, names)), {}
    for field, column in chosen.items():
        if isinstance(column, str) and column_key(column) in keys:
            given[field] = keys.index(column_key(column))
        elif isinstance(column, int) and 1 <= column <= len(names):
            given[field] = column - 1
        elif column is not None:
            raise InputError(f"it has no column '{column}'")
    kept = {f: at for f, at in columns.items() if f not in chosen and at not in given.values()}
    return kept | given


def _articles(source: Source, table: _Table, capture: Capture, unit: str) -> Iterator[Finding]:
    def cell(row: list[str], field: str) -> str:
        at = table.columns.get(field, len(row))
        if at < len(row) and row[at]:
            return row[at]
        spares = table.spare_texts if field == "text" else ()
        return next((row[at] for at in spares if at < len(row) and row[at]), "")

    if not table.rows:
        yield Problem(table.name, "it has a header and nothing below it")
    dates = dict.fromkeys(cell(row, "published") for _, row in table.rows)
    place = facts_by_name(source)
    is_separated = not source.file_name.casefold().endswith((".xlsx", ".xlsm", ".xls", ".ods"))

    def dated(row: list[str]) -> tuple[str, str | None]:
        written, lang = cell(row, "published"), source.lang or named_language(cell(row, "lang"))
        text = cell(row, "text") or cell(row, "title")
        return written, date_language(written, lang, text, place.lang)

    sample = table.rows[:: 1 + len(table.rows) // _CALENDAR_ROWS]
    calendar = shown_calendar(cell(list(table.names), "published"), (dated(r) for _, r in sample))
    day_first = source.day_first if (shown := shown_order(dates)) is None else shown
    if day_first is None and (ambiguous := _first_ambiguous(list(dates), calendar)):
        yield from failure(source.name, table.name, ambiguous)
        return
    for done, (number, row) in enumerate(table.rows):
        source.share_read = done / len(table.rows)
        name = f"{table.name}, {unit} {number - (unit != 'row')}"
        try:
            if is_separated and len(row) > len(table.names):
                raise InputError("it has more cells than the header; is a separator unquoted?")
            fields = {field: cell(row, field) for field in FIELDS}
            yield record_article(source, name, capture, place, fields, day_first, calendar)
        except InputError as error:
            yield from failure(source.name, name, error)


def _first_ambiguous(dates: list[str], calendar: Calendar | None) -> AmbiguousDateError | None:
    for written in dates:
        try:
            read_day(written, calendar=calendar)
        except AmbiguousDateError as error:
            return error
        except InputError:
            continue
    return None
