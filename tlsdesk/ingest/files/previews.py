"""The top of each table in a file."""

from tlsdesk.domain.corpus.imports import TablePreview
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.formats import format_of
from tlsdesk.ingest.parsers.tables import read_sheets
from tlsdesk.ingest.readers.article_tables import preview_tables
from tlsdesk.ingest.readers.text_files import json_sheets

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".json")


def previews_of(source: Source) -> list[TablePreview]:
    found = format_of(source)
    try:
        if found and found.reader.endswith(":read_json"):
            return list(preview_tables(source, json_sheets(source, source.lines())))
        if found and found.reader.endswith(":read_table"):
            return list(preview_tables(source, read_sheets(source.read_bytes())))
    except (InputError, MemoryError):
        pass
    return []
