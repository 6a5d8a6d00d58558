"""Timelines in CSV or XLSX: our own columns, TimelineJS's, or simply dates beside texts."""

from collections.abc import Iterator, Sequence

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.tables import COLUMNS, unescaped_from_excel, unguarded
from tlsdesk.domain.wording import counted, listed
from tlsdesk.ingest.parsers.tables import Header, Sheet, find_header
from tlsdesk.ingest.timelines.entries import Dates, Fields, Warn
from tlsdesk.text.repair import is_misread, repaired

_NAMES = {field: [name] for field, name in COLUMNS.items()} | {
    field: names.split("|")
    for field, names in {
        "date": "date|event date|start date|dates|when|start|from|fecha|data|datum|jour|tag"
        "|дата|التاريخ|تاريخ|תאריך|日期|ημερομηνία|तिथि|तारीख",
        "end": "end date|until|end|to|fecha final|date de fin|data fine|enddatum",
        "text": "text|event|entry|description|summary|sentence|what happened|events|details"
        "|texto|evento|hecho|suceso|acontecimiento|descripción|resumen|texte|événement|résumé"
        "|testo|descrizione|ereignis|beschreibung|descrição|acontecimento|событие|текст"
        "|الحدث|النص|אירוע|事件|内容|γεγονός|घटना",
        "headline": "headline|title|título|titular|titre|titolo|titel",
        "status": "status",
        "note": "note|notes|comment|comments|nota|notas|remarque|notiz",
        "lang": "language|lang|idioma|langue|lingua|sprache",
        "year": "year|año|année|anno|jahr|ano",
        "month": "month|mes|mois|mese|monat",
        "day": "day|día|jour|giorno|tag",
        "end_year": "end year",
        "end_month": "end month",
        "end_day": "end day",
        "display": "display date",
        "type": "type",
    }.items()
}
_NO_EVENTS = ("title", "era")
_PARTS_OF_A_DATE = ("date", "year", "month", "day")
_ROWS_TO_TRY = 30


def _header_of(sheet: Sheet) -> Header | None:
    header = find_header(sheet.rows, _NAMES)
    if header is None:
        return None
    columns = dict(header.columns)
    if "month" in columns and "year" in columns and columns.get("date") == columns.get("day"):
        columns.pop("date", None)  # "Jour" and "Tag" are a date, or a day of the month.
    elif "date" in columns:
        columns = {f: at for f, at in columns.items() if f not in ("year", "month", "day")}
    elif "day" in columns and "year" not in columns:
        columns["date"] = columns.pop("day")
    if not columns.keys() & {"date", "year"}:
        return None
    if not columns.keys() & {"text", "headline"}:
        others = [at for at in range(len(sheet.rows[header.row])) if at not in columns.values()]
        if len(others) != 1:
            return None
        columns["text"] = others[0]
    return Header(header.row, columns)


def _without_header(sheet: Sheet, lang: str | None, warn: Warn) -> Header | None:
    """Two columns, a date and a text, which may stand under a title or names that we lack."""
    dates = Dates((), lang, day_first=True)
    for at, row in enumerate(sheet.rows[:_ROWS_TO_TRY]):
        filled = [column for column, cell in enumerate(row) if cell]
        if len(filled) < 2:
            continue
        try:
            is_dated = dates.find(row[filled[0]]) is not None
        except InputError:  # Reading the row will say what is wrong with it.
            is_dated = True
        if is_dated:
            columns = dict(zip(("date", "text"), filled, strict=False))
            return Header(at - 1, columns) if len(filled) == 2 else None
        warn(f"row {at + 1} has no date, and is taken for a header")
    return None


def sheet_rows(sheet: Sheet, lang: str | None, warn: Warn) -> dict[str, Fields] | None:
    """None if the sheet holds no timeline."""
    named = _header_of(sheet)
    if (header := named or _without_header(sheet, lang, warn)) is None:
        return None
    names = sheet.rows[header.row] if named else []
    body = sheet.rows[header.row + 1 :]
    used = set(header.columns.values())
    unused = sorted({at for row in body for at, cell in enumerate(row) if cell} - used)
    if unused:
        shown = [f"'{n[:30]}'" if (n := _cell(names, at)) else str(at + 1) for at in unused[:8]]
        warn(f"{counted(len(unused), 'column')} left out: {listed(shown)}")
    return dict(_rows(sheet, header, len(names), warn))


def _rows(sheet: Sheet, header: Header, width: int, warn: Warn) -> Iterator[tuple[str, Fields]]:
    above: dict[str, str] = {}
    empty, undated = [], []
    for number, row in enumerate(sheet.rows[header.row + 1 :], header.row + 2):
        fields = {field: unguarded(_cell(row, at)) for field, at in header.columns.items()}
        if sheet.name:
            fields = {field: unescaped_from_excel(cell) for field, cell in fields.items()}
        place = f"{sheet.name and f'sheet {sheet.name}, '}row {number}"
        is_timelinejs = "year" in fields and "headline" in fields
        if not any(row) or (is_timelinejs and fields.get("type", "").casefold() in _NO_EVENTS):
            continue
        if width and row[:width] == sheet.rows[header.row]:
            continue
        if not sheet.name and len(row) > max(width, *(at + 1 for at in header.columns.values())):
            raise InputError(f"{place} has too many cells; put text with a comma in quotes")
        if not any(fields.get(field) for field in ("text", "headline", "status")):
            empty.append(number)
            continue
        # A date may be written once for several rows, or merged over them.
        if any(dated := [fields.get(part, "") for part in _PARTS_OF_A_DATE]):
            above = {p: cell for p, cell in zip(_PARTS_OF_A_DATE, dated, strict=True) if cell}
        elif above:
            undated.append(number)
        yield place, fields | above
    _warn_of(undated, "took the date above", warn)
    _warn_of(empty, "with no text left out", warn)


def _warn_of(rows: Sequence[int], fate: str, warn: Warn) -> None:
    if rows:
        warn(f"{counted(len(rows), 'row')} {fate}, from row {rows[0]} on")


def _cell(row: Sequence[str], at: int) -> str:
    cell = row[at] if at < len(row) else ""
    return repaired(cell) if is_misread(cell) else cell
