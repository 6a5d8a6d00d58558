"""How the tables among some files would be read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tlsdesk.domain.corpus.imports import Choices, TablePreview
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.files.walk import FileSet
from tlsdesk.ingest.formats import format_of
from tlsdesk.ingest.parsers.tables import Sheet, read_sheets
from tlsdesk.ingest.readers.article_tables import preview_tables
from tlsdesk.ingest.readers.json_tables import json_rows
from tlsdesk.ingest.readers.posts import posts_in
from tlsdesk.ingest.readers.text_files import json_value
from tlsdesk.system.processes import Processes

_SMALL_BYTES = 300_000
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json")


def table_previews(
    paths: Sequence[Path], choices: Choices, progress: Progress
) -> list[TablePreview]:
    """One for each different header. What is wrong with a file is left for import to report."""
    found: dict[tuple[str, ...], TablePreview] = {}

    def report_progress() -> None:
        progress("Looking for tables", 0, 0)

    with Processes(1, report_progress) as processes:
        for source in FileSet(paths, choices).sources(_TABLE_SUFFIXES):
            report_progress()
            if not isinstance(source, Source):
                continue
            if source.path.is_file() and source.size > _SMALL_BYTES:
                previews = processes.result(processes.submit(_previews_of, source))
            else:
                previews = _previews_of(source)
            for preview in previews:
                if (first := found.setdefault(preview.names, preview)) is not preview:
                    count = first.row_count + preview.row_count
                    found[first.names] = replace(first, row_count=count, tables=first.tables + 1)
    return list(found.values())


def _previews_of(source: Source) -> list[TablePreview]:
    found = format_of(source)
    try:
        if found and found.reader.endswith(":read_json"):
            value = json_value(source, source.lines())
            is_table = value is not None and not posts_in(value)
            return list(preview_tables(source, [Sheet("", json_rows(value))] if is_table else []))
        if found and found.reader.endswith(":read_table"):
            return list(preview_tables(source, read_sheets(source.read_bytes())))
    except (InputError, MemoryError):
        pass
    return []
