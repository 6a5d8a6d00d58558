"""Text, JSON and table files, whose names do not always say which of these they hold."""

import re
from collections.abc import Iterator

from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source
from tlsdesk.ingest.findings import Finding
from tlsdesk.ingest.parsers.records import COLUMN_NAMES
from tlsdesk.ingest.parsers.tables import Sheet, named_columns, read_sheets
from tlsdesk.ingest.readers.article_tables import read_tables
from tlsdesk.ingest.readers.json_lines import read_json_lines
from tlsdesk.ingest.readers.json_tables import json_rows
from tlsdesk.ingest.readers.plain_text import is_export, read_plain_text, read_text_export
from tlsdesk.text.decoding import Lines, decode

_FIRST_LINE = re.compile(r"[\s\ufeff]*([^\r\n]*)")
_RECORD_ON_A_LINE = re.compile(r"[\s\ufeff]*\{[^\r\n]*\}[ \t]*[\r\n]\s*\S")
_LAID_OUT = re.compile(r"[\s\ufeff]*(?:[\[{] *[\r\n]|\[ *\{)")


def read_text(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_MARKUP_BYTES)
    text = decode(data, source.charset)
    if _is_table(text):
        return read_tables(source, read_sheets(data), source.capture(data))
    return (read_text_export if is_export(text) else read_plain_text)(source, data, text)


def _is_table(text: str) -> bool:
    """Excel saves a table as "Unicode text"."""
    cells = (found[1] if (found := _FIRST_LINE.match(text, 0, 5000)) else "").split("\t")
    named = named_columns(cells, COLUMN_NAMES) if len(cells) > 1 else {}
    return len(named) > 1 and "text" in named


def read_table(source: Source) -> Iterator[Finding]:
    data = source.read_bytes()
    return read_tables(source, read_sheets(data), source.capture(data))


def read_json(source: Source) -> Iterator[Finding]:
    text = source.lines()
    sheets = json_sheets(source, text)
    with text.opened() as file:
        capture = source.capture(file)
    if sheets:
        return read_tables(source, sheets, capture, "record")
    return read_json_lines(source, text, capture)


def json_sheets(source: Source, text: Lines) -> list[Sheet]:
    """None for JSON Lines."""
    opening = text.opening()
    if source.file_name.casefold().endswith(".json"):
        is_lines = _RECORD_ON_A_LINE.match(opening) or not opening
    else:
        is_lines = not _LAID_OUT.match(opening)
    return [] if is_lines else [Sheet("", json_rows("".join(text).removeprefix("\ufeff")))]
