"""The top of each table in a file."""

from tlsdesk.collect.formats import format_of
from tlsdesk.collect.readers.article_tables import preview_tables
from tlsdesk.collect.readers.text_files import json_sheets, read_json, read_table
from tlsdesk.collect.source import Source
from tlsdesk.collect.tables import read_sheets
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.imports import TablePreview

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".json")


def previews_of(source: Source) -> list[TablePreview]:
    found = format_of(source)
    try:
        if found and found.read is read_json:
            return list(preview_tables(source, json_sheets(source, source.lines())))
        if found and found.read is read_table:
            return list(preview_tables(source, read_sheets(source.read_bytes())))
    except (InputError, MemoryError):
        pass
    return []
