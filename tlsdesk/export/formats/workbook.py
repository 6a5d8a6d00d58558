"""A timeline's rows as an Excel workbook."""

import io
import re
from collections.abc import Callable
from datetime import date
from typing import cast

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
from openpyxl.utils import get_column_letter

from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.timeline.tables import escaped_for_excel, guarded
from tlsdesk.export.formats.table import fields_of, rows_of
from tlsdesk.export.report.content import title_of
from tlsdesk.export.report.report import Report
from tlsdesk.export.safe_text import inline
from tlsdesk.text.links import public_link

_LONGEST_CELL = 32_767
_DAY_THAT_EXCEL_HOLDS = re.compile(r"(?!1[0-8]|0|1900)\d{4}-\d\d-\d\d")
_WIDTHS = {"date": 13, "text": 80, "note": 40, "quote": 80, "source_title": 45, "url": 40}
_UNWRAPPED = ("url", "sha256")


def write_xlsx(report: Report) -> bytes:
    book, fields = Workbook(), fields_of(report)
    _add_styles(book)
    book.properties.title = title_of(report)
    book.properties.creator = inline(report.options.author)
    sheet = book.worksheets[0]
    sheet.title = "Timeline"
    names, *rows = rows_of(report)
    top, cell_at = 1, cast("Callable[[int, int], Cell]", sheet.cell)  # No cell is merged.
    if handling := inline(report.options.handling):
        _put_text(cell_at(1, 1), handling, "Handling")
        top = 2
    for column, (field, name) in enumerate(zip(fields, names, strict=True), 1):
        _put_text(cell_at(top, column), name, "Column name")
        sheet.column_dimensions[get_column_letter(column)].width = _WIDTHS.get(field, 19)
    for number, row in enumerate(rows, top + 1):
        for column, (field, text) in enumerate(zip(fields, row, strict=True), 1):
            if len(text) > _LONGEST_CELL:
                raise ExportError(f"The entry of {row[0]} is too long for Excel; export it as CSV")
            if text:
                _put(cell_at(number, column), field, text)
    sheet.freeze_panes = f"B{top + 1}"
    sheet.auto_filter.ref = f"A{top}:{get_column_letter(len(fields))}{top + len(rows)}"
    sheet.print_title_rows = f"1:{top}"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _add_styles(book: Workbook) -> None:
    font, top = Font(name="Calibri", size=11), Alignment(horizontal="left", vertical="top")
    wrapped = Alignment(vertical="top", wrap_text=True)
    for style in (
        NamedStyle("Handling", Font(name="Calibri", bold=True, color="A8231B")),
        NamedStyle(
            "Column name",
            Font(name="Calibri", bold=True, color="FFFFFF"),
            PatternFill("solid", "14365E"),
        ),
        NamedStyle("Prose", font, alignment=wrapped, number_format="@"),
        NamedStyle("Plain", font, alignment=top, number_format="@"),
        NamedStyle("Day", font, alignment=top, number_format="yyyy-mm-dd"),
        NamedStyle("Share", font, alignment=top),
    ):
        book.add_named_style(style)


def _put(cell: Cell, field: str, text: str) -> None:
    if field in ("date", "published") and _DAY_THAT_EXCEL_HOLDS.fullmatch(text):
        cell.value, cell.style = date.fromisoformat(text), "Day"
    elif field == "importance":
        cell.value, cell.style = float(text), "Share"
    else:
        _put_text(cell, text, "Plain" if field in _UNWRAPPED else "Prose")
        if field == "url" and public_link(text):
            cell.hyperlink = text


def _put_text(cell: Cell, text: str, style: str) -> None:
    # A text cell needs no guard. But import removes one, so what looks like one is doubled.
    cell.value = escaped_for_excel(guarded(text) if text.startswith("'") else text)
    cell.data_type, cell.style = "s", style
    if guarded(text) != text:
        cell.quotePrefix = True  # So that it stays text when the cell is edited.
