"""Web archives. Each page, PDF or feed in one is a source, with its address and time of capture."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from email.message import Message
from typing import Any

from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.paths import printable
from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source
from tlsdesk.ingest.findings import Finding, Skipped

_NAMES = {
    "text/html": "page.html",
    "application/xhtml+xml": "page.html",
    "application/pdf": "document.pdf",
    "application/rss+xml": "feed.rss",
    "application/atom+xml": "feed.atom",
}


def read_warc(source: Source) -> Iterator[Finding | Source]:
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed

    size, count = source.size, 0
    allowance = source.as_archive()
    with source.open() as file:
        stream = source.unzipped(file)
        if not stream.read(100).lstrip().startswith(b"WARC/"):
            raise InputError("not a WARC file")
        stream.seek(0)
        records = ArchiveIterator(stream)
        records.INC_RECORD = ""  # Or it prints what it passes over, however long, to the terminal.
        try:
            for record in records:
                source.share_read = file.tell() / size
                allowance.spend(record.length or 0)
                if found := _record(source, record):
                    count += 1
                    if isinstance(found, Source):
                        allowance.spend(max(0, found.size - (record.length or 0)))
                    yield found
        except (ArchiveLoadFailed, AttributeError, ValueError) as error:
            raise InputError("a damaged WARC file") from error
    if records.err_count:
        cause = "a record is longer than it states, so its page may be cut short"
        yield Problem(source.name, cause)
    if not count:
        raise InputError("it holds no pages")


def _record(source: Source, record: Any) -> Finding | Source | None:
    if record.rec_type not in ("response", "resource", "conversion"):
        return None
    http, headers = record.http_headers, record.rec_headers
    kind = Message()
    kind["Content-Type"] = (http or headers).get_header("Content-Type", "image/unknown")
    is_extracted_text = record.rec_type == "conversion" and kind.get_content_type() == "text/plain"
    file_name = "page.txt" if is_extracted_text else _NAMES.get(kind.get_content_type())
    status = http.get_statuscode() if http else "200"
    if file_name is None or status.startswith("3"):
        return None
    url = printable(headers.get_header("WARC-Target-URI", "").strip("<>"))
    name = f"{source.name}, {url}"
    if status != "200":
        return Skipped(Problem(name, f"the site answered with status {printable(status)}"))
    data = record.content_stream().read(MAX_MARKUP_BYTES + 1)
    if (
        len(data) <= MAX_MARKUP_BYTES
        and record.raw_stream.read() == b""
        and record.raw_stream.limit
    ):
        return Problem(name, "the archive ends in the middle of it")
    page = source.inner(source.path.with_name(file_name), "", data)
    page.name, page.url, page.charset = name, url, kind.get_content_charset()
    page.place = source.place.undated()  # An archive is named for the day of the crawl.
    with suppress(ValueError):
        page.captured = datetime.fromisoformat(headers.get_header("WARC-Date", ""))
    return page
