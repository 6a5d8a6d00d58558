"""The text of ODT files and the cells of ODS files."""

import re
import zipfile
from collections.abc import Iterator
from itertools import repeat

from lxml import etree

from tlsdesk.ingest.files.compression import check_expansion, office_file
from tlsdesk.ingest.files.source import MAX_FILE_BYTES, MAX_MARKUP_BYTES
from tlsdesk.ingest.parsers.markup import parse_xml

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)
# Comments and deleted text are someone's own.
_UNSEEN = ("annotation", "tracked-changes", "note", "ruby-text", "title", "desc", "binary-data")
_MARKS = {f"{_TEXT}line-break": "\n", f"{_TEXT}s": " ", f"{_TEXT}tab": " "}
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_BYTES_A_CELL = 8


def _content(data: bytes, kind: str) -> etree.Element:
    with office_file(data, kind, MAX_MARKUP_BYTES) as file:
        root = parse_xml(zipfile.ZipFile(file).read("content.xml").decode())
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _UNSEEN), with_tail=False)
    for mark in root.iter(*_MARKS):
        mark.text = _MARKS[mark.tag]
    for paragraph in root.iter(f"{_TEXT}p", f"{_TEXT}h"):
        paragraph.tail = "\n"
    return root


def odt_text(data: bytes) -> str:
    return "".join(_content(data, "ODT").itertext())


def ods_sheets(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Not by calamine, which unrolls repeated cells without limit, and then ends the process."""
    root = _content(data, "ODS")
    hidden = root.xpath("*/*[*/@*[local-name() = 'display'] = 'false']/@*[local-name() = 'name']")
    for table in root.iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}style-name") not in hidden:
            yield table.get(f"{_TABLE}name", ""), _rows(table, len(data))


def _rows(table: etree.Element, packed: int) -> Iterator[list[str]]:
    """Empty cells and rows run to the sheet's edge, so they are unrolled only before others."""
    empty_rows = unpacked = 0
    for row in table.iter(f"{_TABLE}table-row"):
        times, cells, empty = _repeats(row, "rows"), list[str](), 0
        for cell in row.iterchildren(*_CELLS):
            count = _repeats(cell, "columns")
            if text := _cell(cell):
                unpacked += times * (count * len(text) + (count + empty) * _BYTES_A_CELL)
                check_expansion(packed, unpacked, MAX_FILE_BYTES)
                cells += [*repeat("", empty), *repeat(text, count)]
            empty = 0 if text else empty + count
        if cells:
            yield from repeat([], empty_rows)
            yield from repeat(cells, times)
        empty_rows = 0 if cells else empty_rows + times


def _repeats(element: etree.Element, unit: str) -> int:
    return min(2**31, max(1, int(element.get(f"{_TABLE}number-{unit}-repeated", 1))))


def _cell(cell: etree.Element) -> str:
    shown, moment = "".join(cell.itertext()).strip(), cell.get(f"{_OFFICE}date-value", "")
    # "March 2011" is kept as the first day, and shown without it.
    is_month = moment[8:] == "01" and moment[2:4] in shown and len(re.findall(r"\w+", shown)) == 2
    if moment:
        return str(moment[:7] if is_month else moment.replace("T", " ").removesuffix(" 00:00:00"))
    return str(cell.get(f"{_OFFICE}value") or shown)
