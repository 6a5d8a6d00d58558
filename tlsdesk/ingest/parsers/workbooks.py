"""The visible sheets of XLSX, XLS and ODS files, as rows of text. A date is given in ISO 8601."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import datetime
from typing import Any

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.compression import OLD_OFFICE_MARK, office_file
from tlsdesk.ingest.files.source import MAX_FILE_BYTES
from tlsdesk.ingest.parsers.open_document import ods_sheets

Rows = list[list[str]]
Collect = Callable[[Iterable[list[str]]], Rows]

# What a spreadsheet makes of a typed "March 2011": the first day, shown without it.
_MONTH_FORMAT = re.compile(r"(?:\[[^]]*\])?(?:m+\W+y+|y+\W+m+)(?:;@)?", re.IGNORECASE)


def workbook_sheets(data: bytes, collect: Collect) -> list[tuple[str, Rows]]:
    """`collect` takes each sheet's rows as they are read, and may refuse too many."""
    if data.startswith(OLD_OFFICE_MARK):
        return _xls(data, collect)
    with office_file(data, "XLSX or ODS", MAX_FILE_BYTES) as file:
        is_ods = "content.xml" in zipfile.ZipFile(file).namelist()
        return [(name, collect(rows)) for name, rows in (ods_sheets if is_ods else _xlsx)(data)]


def _xlsx(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        file = io.BytesIO(data)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Many programs state them wrongly.
                    yield sheet.title, ([*map(_xlsx_cell, row)] for row in sheet.iter_rows())


def _xlsx_cell(cell: Any) -> str:
    return _text(cell.value, cell.number_format if isinstance(cell.value, datetime) else "")


def _xls(data: bytes, collect: Collect) -> list[tuple[str, Rows]]:
    """Not by calamine, which ends the process when a damaged file states too many cells."""
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype != xlrd.XL_CELL_DATE:
            return "" if cell.ctype == xlrd.XL_CELL_ERROR else _text(cell.value, "")
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        shown = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return _text(moment if cell.value >= 1 else moment.time(), shown)

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
        visible = (sheet for sheet in book.sheets() if not sheet.visibility)
        return [(s.name, collect([*map(text, row)] for row in s.get_rows())) for s in visible]
    except (InputError, MemoryError):
        raise
    except Exception as error:  # xlrd checks a file by asserting, indexing and unpacking.
        raise InputError("a damaged workbook, or one with a password; save it as CSV") from error


def _text(value: Any, number_format: str) -> str:
    if isinstance(value, datetime) and _MONTH_FORMAT.fullmatch(number_format):
        return value.isoformat()[: len("2011-03")]
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("_x000D_", "")
