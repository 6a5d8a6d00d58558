"""Lists of addresses, as people paste or save them: bare, numbered, in prose or in a table."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tlsdesk.domain.corpus.collections import UrlList
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.compression import OLD_OFFICE_MARK, ZIP_MARK
from tlsdesk.ingest.parsers.tables import Sheet, find_header, read_sheets
from tlsdesk.ingest.web.addresses import checked_url
from tlsdesk.text.decoding import decode, tidy

MAX_LIST_BYTES = 20_000_000

_COLUMN = {"url": ("url", "link", "address", "article url", "lien", "enlace", "indirizzo")}
_TABLE_SUFFIXES = (".csv", ".tsv")
_URL = re.compile(r"https?://(?:(?![,;|]https?://|\]\()[^\s\"<>“”«»])+", re.IGNORECASE)
_OTHER_SCHEME = re.compile(r"[a-z]{2,12}://", re.IGNORECASE)
_BARE = re.compile(r"(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}(?::\d+)?(?:/\S*)?")


def read_url_file(path: Path) -> UrlList:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES + 1)
        _check_size(len(data))
        if data.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
            return _among(cell for sheet in read_sheets(data) for cell in _cells(sheet))
        return read_urls(decode(data), is_table=path.suffix.casefold() in _TABLE_SUFFIXES)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_urls(text: str, *, is_table: bool = False) -> UrlList:
    """Addresses may hold commas, so text is a table only if its header or its shape says so."""
    _check_size(len(text))
    text, sheets = tidy(text), []
    with suppress(InputError):
        sheets = read_sheets(f"\ufeff{text}".encode())
    for sheet in sheets:
        header = find_header(sheet.rows, _COLUMN)
        if (header and len(sheet.rows[header.row]) > 1) or (is_table and _has_columns(sheet)):
            return _among(_cells(sheet))
    return _among(text.split("\n"))


def _has_columns(sheet: Sheet) -> bool:
    rows = [row for row in sheet.rows if any(map(_URL.search, row))]
    return len(set(map(len, rows))) == 1 or any(" " in cell for row in rows for cell in row)


def _check_size(size: int) -> None:
    if size > MAX_LIST_BYTES:
        raise InputError(f"the list is larger than the limit of {MAX_LIST_BYTES // 10**6} MB")


def _cells(sheet: Sheet) -> Iterator[str]:
    """One for each row."""
    header = find_header(sheet.rows, _COLUMN)
    column = header.columns["url"] if header else 0
    for row in sheet.rows[header.row + 1 :] if header else sheet.rows:
        named = row[column] if header and column < len(row) else ""
        yield named or " ".join(row)


def _among(lines: Iterable[str]) -> UrlList:
    urls, unread = [], []
    for line in map(str.strip, lines):
        line = line.strip("\u200b\u200e\u200f")
        if line.startswith("#") or not any(map(str.isalnum, line)):
            continue
        found = [_without_punctuation(url) for url in _URL.findall(line)]
        if not found and _BARE.fullmatch(bare := line.strip("\"',; \t")):
            found = [f"https://{bare}"]
        for url in found or ([line] if _OTHER_SCHEME.match(line) else []):
            try:
                urls.append(checked_url(url))
            except InputError as error:
                unread.append(str(error))
        if not found and not _OTHER_SCHEME.match(line):
            unread.append(f"'{line[:80]}' holds no address")
    return UrlList(tuple(dict.fromkeys(urls)), tuple(unread))


def _without_punctuation(url: str) -> str:
    """That of the sentence around it. A bracket that the address itself opened stays."""
    url = url.rstrip(".,;|'’")
    for opening, closing in ("()", "[]"):
        if url.endswith(closing) and url.count(closing) > url.count(opening):
            url = url[:-1].rstrip(".,;")
    return url
