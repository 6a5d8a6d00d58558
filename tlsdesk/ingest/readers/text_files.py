"""Text, JSON and table files, whose names do not always say which of these they hold."""

import re
from collections.abc import Iterator
from typing import Any

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source
from tlsdesk.ingest.findings import Finding
from tlsdesk.ingest.parsers.clippings import clipped_articles
from tlsdesk.ingest.parsers.columns import COLUMN_NAMES
from tlsdesk.ingest.parsers.tables import Sheet, named_columns, read_sheets
from tlsdesk.ingest.readers.article_tables import read_tables
from tlsdesk.ingest.readers.json_lines import parse_json, read_json_lines
from tlsdesk.ingest.readers.json_tables import json_rows
from tlsdesk.ingest.readers.plain_text import read_plain_text
from tlsdesk.ingest.readers.posts import posts_in, read_posts
from tlsdesk.ingest.readers.ris import ris_clippings
from tlsdesk.text.decoding import Lines, decode, tidy

_FIRST_LINE = re.compile(r"[\s\ufeff]*([^\r\n]*)")
_RECORD_ON_A_LINE = re.compile(r"[\s\ufeff]*\{[^\r\n]*\}[ \t]*[\r\n]\s*\S")
_LAID_OUT = re.compile(r"[\s\ufeff]*(?:[\[{] *[\r\n]|\[ *\{)")


def read_text(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_MARKUP_BYTES)
    text = decode(data, source.charset)
    if _is_table(text):
        return read_tables(source, read_sheets(data), source.capture(data))
    return read_plain_text(source, data, text)


def read_ris(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_MARKUP_BYTES)
    if not (clippings := ris_clippings(tidy(decode(data)))):
        raise InputError("not an RIS file, in which each reference starts with 'TY  - '")
    return clipped_articles(source, source.capture(data), clippings)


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
    value = json_value(source, text)
    with text.opened() as file:
        capture = source.capture(file)
    if value is None:
        return read_json_lines(source, text, capture)
    if not source.choices.columns and (posts := posts_in(value)):
        return read_posts(source, posts, capture)
    return read_tables(source, [Sheet("", json_rows(value))], capture, "record")


def json_value(source: Source, text: Lines) -> Any:
    """None for JSON Lines."""
    opening, name = text.opening(), source.file_name.casefold()
    if name.endswith(".js"):  # X's archive assigns its JSON to a variable.
        return parse_json("".join(text).partition("=")[2]) or []
    if name.endswith(".json"):
        is_lines = _RECORD_ON_A_LINE.match(opening) or not opening
    else:
        is_lines = not _LAID_OUT.match(opening)
    return None if is_lines else parse_json("".join(text).removeprefix("\ufeff")) or []
