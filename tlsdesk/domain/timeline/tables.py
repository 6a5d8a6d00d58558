"""What the writer and the reader of a timeline's spreadsheet must agree on."""

import re
from zlib import crc32

COLUMNS = {
    "date": "Date",
    "text": "Text",
    "status": "Status",
    "note": "Note",
    "lang": "Language",
    "translated_from": "Translated from",
    "translated_by": "Translated by",
    "fault": "Translation fault",
    "review": "Review",
    "importance": "Importance",
    "reported_in": "Reported in",
    "quote": "Quote",
    "source_title": "Source title",
    "outlet": "Source outlet",
    "published": "Source date",
    "url": "Source link",
    "sha256": "Source SHA-256",
    "span": "Source span",
    "precision": "Precision",
    "shortened": "Shortened",
    "written_by": "Machine-written by",
}
"""From "Quote" to "Source span", a cell has a line for each citation."""

BLANK = "–"
"""Holds the place of one citation among several."""
LOST = "lost"

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_EXCEL_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED_EXCEL_CODE = re.compile("_x005F_(?=x[0-9A-Fa-f]{4}_)")


def checksum(quote: str) -> str:
    """Stands in for a quote that is withheld, so that import can tell that it has found it."""
    return f"{crc32(quote.encode()):08x}"


def guarded(cell: str) -> str:
    """A spreadsheet would run the cell. One that looks guarded already is guarded again."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def escaped_for_excel(cell: str) -> str:
    """Excel reads `_x0041_` as "A". openpyxl neither adds this escape nor takes it off."""
    return _EXCEL_CODE.sub("_x005F_", cell)


def unescaped_from_excel(cell: str) -> str:
    return _ESCAPED_EXCEL_CODE.sub("_", cell)
