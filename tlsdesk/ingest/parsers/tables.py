"""CSV files and workbooks as rows of text, and the row that names their columns."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.compression import OLD_OFFICE_MARK, ZIP_MARK
from tlsdesk.ingest.parsers.workbooks import workbook_sheets
from tlsdesk.text.decoding import decode
from tlsdesk.text.folding import fold
from tlsdesk.text.repair import tidy_for_repair

MAX_CELLS = 20_000_000
MAX_COLUMNS = 16_384
TOO_MANY_CELLS = f"more than the limit of {MAX_CELLS:,} cells; split it"
_LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r\n?|\n)?")
_NAME = re.compile(r'[^,;|\t"\n]{1,60}')
_CELLS_A_ROW_COSTS = 9
_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.I)
_SAMPLE_CHARACTERS = 1_000_000
_SAMPLE_ROWS = 200
_HEADER_WITHIN = 30
_LONGEST_NAME = 60
_NOT_OF_A_NAME = re.compile(r"\([^()]*\)|[\W_]")


class Sheet(NamedTuple):
    name: str
    """Empty for a CSV file."""
    rows: list[list[str]]
    """Empty rows stay, so that `rows[0]` is a spreadsheet's row 1. Rows differ in length."""


class Header(NamedTuple):
    row: int
    columns: dict[str, int]
    """For each field that was recognised."""


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that are not empty. A date cell is given in ISO 8601."""
    if data.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
        sheets = [Sheet(*sheet) for sheet in workbook_sheets(data, _rows)]
    else:
        sheets = [Sheet("", _separated(decode(data).removeprefix("\ufeff")))]
    return [sheet for sheet in sheets if any(sheet.rows)]


def find_header(
    rows: Sequence[Sequence[str]], names: Mapping[str, Collection[str]]
) -> Header | None:
    """The early row that names the most fields. `names` lists each field's names, the best first.

    Case, accents, spaces, punctuation and anything in brackets are ignored.
    """
    early = islice(((at, row) for at, row in enumerate(rows) if any(row)), _HEADER_WITHIN)
    found = [Header(at, named_columns(row, names)) for at, row in early]
    best = max(found, key=lambda h: (len(h.columns), len(rows[h.row]) > 1), default=None)
    return best if best and best.columns else None


def named_columns(row: Sequence[str], names: Mapping[str, Collection[str]]) -> dict[str, int]:
    cells = [column_key(cell) if 0 < len(cell) <= _LONGEST_NAME else "" for cell in row]
    columns = {}
    for field, spellings in names.items():
        if key := next((key for key in map(column_key, spellings) if key in cells), None):
            columns[field] = cells.index(key)
    return columns


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"more than the limit of {MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise InputError(TOO_MANY_CELLS)


def column_key(name: str) -> str:
    return _NOT_OF_A_NAME.sub("", fold(name))


def _separated(text: str) -> list[list[str]]:
    csv.field_size_limit(2**31 - 1)
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _regularity(text[:_SAMPLE_CHARACTERS], each))
    if text.count(separator) > MAX_CELLS:
        raise InputError(TOO_MANY_CELLS)
    try:
        return _rows(_records(text, separator))
    except InputError:
        if separator != "\t" or '\t"' in text[:_SAMPLE_CHARACTERS].partition("\n")[0]:
            raise
        # Many programs write tabs with no quoting at all.
        return _rows(line[0].split("\t") for line in _LINE.finditer(text))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Strictly, since a quotation mark that is left open would swallow the rows below it."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for found in _LINE.finditer(text):
            taken.append(found[0])
            yield found[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        taken.clear()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(taken) > 1 or taken[0].count('"') % 2:
                line = reader.line_num - len(taken) + 1
                cause = f"line {line:,}: a quotation mark is not closed, or not doubled"
                raise InputError(cause) from error
            # Typed by hand: "Enough", he said.
            yield (
                taken[0].split("\t")
                if separator == "\t"
                else next(csv.reader(taken, delimiter=separator))
            )


def _regularity(sample: str, separator: str) -> tuple[int, int]:
    """How well the rows fit a likely header, and how wide that is.

    `csv.Sniffer` is misled by a title above the header and by prose in the cells.
    """
    lines = (found[0] for found in _LINE.finditer(sample))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = [row for row in islice(reader, _SAMPLE_ROWS) if any(row)]
    widths = list(map(len, rows))
    headers = [at for at, row in enumerate(rows[:_HEADER_WITHIN]) if _is_mostly_names(row)]
    fits = [(widths[at:].count(widths[at]), widths[at]) for at in headers]
    fitting, width = max(fits, default=(sum(width > 1 for width in widths) // 2, 0))
    # A wrong separator leaves stray quotation marks in the cells.
    broken = sum(any(cell.count('"') % 2 for cell in row) for row in rows)
    return 3 * fitting - len(rows) - broken, width


def _is_mostly_names(row: list[str]) -> bool:
    return sum(map(bool, map(_NAME.fullmatch, row))) > max(1, len(row) / 2)


def _rows(given: Iterable[list[str]]) -> list[list[str]]:
    rows, cells = [], 0
    for row in given:
        cells += len(row) + _CELLS_A_ROW_COSTS
        if cells > MAX_CELLS:
            raise InputError(TOO_MANY_CELLS)
        row = [cell and tidy_for_repair(cell) for cell in row]
        while row and not row[-1]:
            row.pop()
        check_shape(1, len(row))
        rows.append(row or [])
    return rows
