"""GDELT's bulk files, which have no header. They hold no text, but at most a page's headline."""

import re

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.parsers.tables import Sheet

_GRAPH_RECORD = re.compile(r"\d{14}-T?\d+\t\d{14}")
_EVENT = re.compile(r"\d+\t(\d{4})(\d\d)\d\d\t\1\2\t\1")
_TITLE = re.compile("<PAGE_TITLE>([^<]*)")


def with_header(sheet: Sheet) -> Sheet:
    """Any other table is left as it is."""
    first = next(row for row in sheet.rows if row)
    if _EVENT.fullmatch("\t".join(first[:4])) and len(first) > 50:
        raise InputError(
            "GDELT's events have codes and links but no text; to fetch their pages,"
            " give the file to Collect as a list of addresses"
        )
    if not _GRAPH_RECORD.fullmatch("\t".join(first[:2])):
        return sheet
    rows = [
        [*row[1:2], *row[3:5], *_TITLE.findall(row[-1])[:1]] if row else [] for row in sheet.rows
    ]
    return Sheet(sheet.name, [["date", "outlet", "url", "title"], *rows])
