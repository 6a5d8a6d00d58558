"""A file of timelines, to score or to import as ground truth, in whichever format it is."""

from pathlib import Path

from tlsdesk.domain.corpus.imports import AmbiguousDateError
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.timelines import MAX_DATES, Entry
from tlsdesk.ingest.files.paths import is_reference, reference_facts
from tlsdesk.ingest.files.source import MAX_TEXT_FILE_BYTES, Source
from tlsdesk.ingest.findings import FoundGroundTruth
from tlsdesk.ingest.parsers.tables import read_sheets
from tlsdesk.ingest.readers.json_lines import parse_json
from tlsdesk.ingest.readers.news_tls import read_timelines
from tlsdesk.ingest.timelines.entries import ReadEntry, TimelineFile, Warn, read_entries
from tlsdesk.ingest.timelines.json_file import json_rows
from tlsdesk.ingest.timelines.table import sheet_rows
from tlsdesk.ingest.timelines.timeline17 import read_timeline17

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_LINES_TO_LOOK_AT = 30
_MOST_TIMELINES = 1000


def read_timeline_file(path: Path, lang: str) -> list[list[Entry]]:
    found = read_ground_truths(path, lang, None, lambda _: None)
    return [[read.entry for read in timeline.entries] for timeline in found]


def read_ground_truths(
    path: Path, lang: str | None, day_first: bool | None, warn: Warn
) -> list[TimelineFile]:
    source = Source(path.absolute(), path.name, None, lang, day_first=day_first)
    try:
        if not path.exists():
            raise InputError("no such file")
        found = timelines_in(source, warn)
        if len(found) > _MOST_TIMELINES:
            raise InputError(f"more than the limit of {_MOST_TIMELINES:,} timelines")
        if any(len({read.entry.day for read in each.entries}) > MAX_DATES for each in found):
            raise InputError(f"more than the limit of {MAX_DATES:,} dates")
    except InputError as error:
        if isinstance(error.__cause__, AmbiguousDateError):
            raise AmbiguousDateError(f"{path}: {error}", error.__cause__.example) from error
        raise InputError(f"{path}: {error}") from error
    return found


def timelines_in(source: Source, warn: Warn) -> list[TimelineFile]:
    name = Path(source.file_name)
    if name.suffix.casefold() in _TABLES:
        return _tables(source, warn)
    text = source.read_text().lstrip("\ufeff \t\r\n")
    if text.startswith("{") or (name.suffix.casefold() == ".json" and not text.startswith("[")):
        rows = json_rows(parse_json(text))
        read = read_entries(rows, source.lang, source.day_first, warn)
        return [TimelineFile(_topic(source), name.stem, *read)]
    is_news_tls = name.suffix.casefold() in (".json", ".jsonl", ".ndjson") or text.startswith("[[")
    early = [line.strip() for line in text.splitlines()[:_LINES_TO_LOOK_AT] if line.strip()]
    if not is_news_tls and sum("\t" in line for line in early) > len(early) / 2:
        return _tables(source, warn)  # As a spreadsheet saves "text".
    timelines = []
    for found in (read_timelines if is_news_tls else read_timeline17)(source):
        if not isinstance(found, FoundGroundTruth):
            raise InputError(str(found).removeprefix(f"{source.name}, "))
        entries = list(map(ReadEntry, found.entries))
        timelines.append(TimelineFile(found.topic, name.stem, found.lang, entries))
    if len(timelines) == 1:
        return timelines
    return [each._replace(name=f"{each.name} {n}") for n, each in enumerate(timelines, 1)]


def _topic(source: Source) -> str:
    if is_reference(source.path):
        return reference_facts(source.path).topic
    return source.file_name.partition(".")[0] or source.file_name


def _tables(source: Source, warn: Warn) -> list[TimelineFile]:
    sheets = read_sheets(source.read_bytes(MAX_TEXT_FILE_BYTES))
    timelines = []
    for sheet in sheets:
        if (rows := sheet_rows(sheet, source.lang, warn)) is None:
            warn(f"the sheet '{sheet.name}' is left out, since it has no dates beside texts")
            continue
        name = sheet.name if len(sheets) > 1 else Path(source.file_name).stem
        read = read_entries(rows, source.lang, source.day_first, warn)
        timelines.append(TimelineFile(_topic(source), name, *read))
    if not timelines:
        raise InputError("it needs a column named Date and one named Text")
    return timelines
