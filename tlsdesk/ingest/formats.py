"""Which reader reads a file, and which readers are slow enough to belong in a worker process."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.compression import MAX_NESTING
from tlsdesk.ingest.files.paths import is_reference
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, FoundArticle, Skipped, failure
from tlsdesk.ingest.readers.archives import read_tar, read_zip
from tlsdesk.ingest.readers.documents import read_docx, read_pdf, read_rtf
from tlsdesk.ingest.readers.mail import read_mail, read_mailbox, read_mhtml
from tlsdesk.ingest.readers.markup_files import read_markup
from tlsdesk.ingest.readers.news_tls import read_keywords, read_timelines
from tlsdesk.ingest.readers.text_files import read_json, read_table, read_text
from tlsdesk.ingest.readers.warc import read_warc
from tlsdesk.ingest.timelines.timeline17 import read_timeline17


class Format(NamedTuple):
    read: Callable[[Source], Iterator[Finding | Source]]
    """A `Source` that it gives is a file within this one."""
    is_slow: bool = False


_FORMATS = {
    **dict.fromkeys(("txt", "text"), Format(read_text)),
    **dict.fromkeys(("json", "jsonl", "ndjson"), Format(read_json)),
    **dict.fromkeys(("csv", "tsv", "tab"), Format(read_table)),
    **dict.fromkeys(("xlsx", "xlsm"), Format(read_table, is_slow=True)),
    **dict.fromkeys(
        ("html", "htm", "xhtml", "shtml", "xml", "rss", "atom", "rdf", "tml", "timeml"),
        Format(read_markup, is_slow=True),
    ),
    **dict.fromkeys(("mhtml", "mht"), Format(read_mhtml, is_slow=True)),
    "pdf": Format(read_pdf, is_slow=True),
    "docx": Format(read_docx, is_slow=True),
    "rtf": Format(read_rtf, is_slow=True),
    "eml": Format(read_mail, is_slow=True),
    "mbox": Format(read_mailbox),
    **dict.fromkeys(("warc", "wet"), Format(read_warc)),
    "zip": Format(read_zip),
    **dict.fromkeys(("tar", "tgz"), Format(read_tar)),
}
_ADVICE = {
    **dict.fromkeys(("doc", "odt", "pages"), "save it as DOCX"),
    **dict.fromkeys(("xls", "ods", "numbers"), "save it as XLSX or CSV"),
    **dict.fromkeys(("7z", "rar", "bz2", "xz"), "unpack it first"),
    "msg": "save it as EML",
    "webarchive": "save the page as HTML",
    "tlsdesk": "to merge a project, import that file by itself",
}


def _suffix(source: Source) -> str:
    return source.file_name.rpartition(".")[2].casefold()


def _is_reference_table(source: Source) -> bool:
    return _suffix(source) in ("csv", "tsv", "xlsx", "json") and is_reference(source.path)


def format_of(source: Source) -> Format | None:
    name = source.file_name.casefold()
    if name.endswith("keywords.json"):
        return Format(read_keywords)
    if name == "timelines.jsonl":
        return Format(read_timelines)
    if name.endswith(".txt") and is_reference(source.path):
        return Format(read_timeline17)
    if _is_reference_table(source):
        return None
    return _FORMATS.get(_suffix(source)) if "." in name else None


def unknown_format(source: Source) -> Problem:
    if _is_reference_table(source):
        return Problem(source.name, "a table in a reference folder; import it as a ground truth")
    advice = filter(None, ["not a format that tlsdesk reads", _ADVICE.get(_suffix(source))])
    return Problem(source.name, "; ".join(advice))


def read_source(source: Source, *, slow_too: bool = True) -> Iterator[Finding | Source]:
    """All that a file holds, at any depth. Unless `slow_too`, slow files are given back unread."""
    found_format = format_of(source)
    if found_format is None:
        yield Skipped(unknown_format(source))
        return
    if found_format.is_slow and not slow_too:
        yield source
        return
    try:
        for found in found_format.read(source):
            if isinstance(found, Source):
                if found.depth > MAX_NESTING:
                    raise InputError(f"its files are nested deeper than the limit of {MAX_NESTING}")
                yield from read_source(found, slow_too=slow_too)
            elif isinstance(found, FoundArticle) and not found.document.text:
                # Scrapers leave empty articles behind. Nothing failed to arrive.
                yield Skipped(Problem(found.document.source, "it has no text"))
            else:
                yield found
    except InputError as error:
        yield from failure(source.name, source.name, error)
    except MemoryError:
        yield Problem(source.name, "there is not enough memory to read it; split it")
