"""Which reader reads a file, and which readers are slow enough to belong in a worker process."""

from collections.abc import Iterator
from dataclasses import replace
from pkgutil import resolve_name
from typing import NamedTuple

from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.compression import MAX_NESTING
from tlsdesk.ingest.files.paths import is_reference
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, FoundArticle, Skipped, failure
from tlsdesk.ingest.parsers.mail_threads import looks_like_mail


class Format(NamedTuple):
    reader: str
    """Within `ingest`. It is imported when a file needs it, with the libraries that it uses."""
    endings: str = ""
    is_slow: bool = False

    def read(self, source: Source) -> Iterator[Finding | Source]:
        """A `Source` that it gives is a file within this one."""
        yield from resolve_name(f"tlsdesk.ingest.{self.reader}")(source)


_MARKUP = ".html .htm .xhtml .shtml .xml .rss .atom .rdf .tml .timeml"
_FORMATS = (
    Format("readers.news_tls:read_keywords", "keywords.json"),
    Format("readers.news_tls:read_timelines", "/timelines.jsonl"),
    Format("readers.text_files:read_text", ".txt .text"),
    Format("readers.text_files:read_json", ".json .jsonl .ndjson"),
    Format("readers.text_files:read_table", ".csv .tsv .tab"),
    Format("readers.text_files:read_table", ".xlsx .xlsm", is_slow=True),
    Format("readers.markup_files:read_markup", _MARKUP, is_slow=True),
    Format("readers.documents:read_pdf", ".pdf", is_slow=True),
    Format("readers.documents:read_docx", ".docx", is_slow=True),
    Format("readers.documents:read_rtf", ".rtf", is_slow=True),
    Format("readers.mail:read_mhtml", ".mhtml .mht", is_slow=True),
    Format("readers.mail:read_mail", ".eml", is_slow=True),
    Format("readers.mail:read_mailbox", ".mbox"),
    Format("readers.warc:read_warc", ".warc .wet"),
    Format("readers.archives:read_zip", ".zip"),
    Format("readers.archives:read_tar", ".tar .tgz"),
)
_MAIL_HEADERS_WITHIN = 3000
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
    name = f"/{source.file_name.casefold()}"
    if name.endswith(".txt") and is_reference(source.path):
        return Format("timelines.timeline17:read_timeline17")
    if _is_reference_table(source) and not name.endswith("keywords.json"):
        return None
    return next((each for each in _FORMATS if name.endswith(tuple(each.endings.split()))), None)


def unknown_format(source: Source) -> Problem:
    if _is_reference_table(source):
        return Problem(source.name, "a table in a reference folder; import it as a ground truth")
    advice = filter(None, ["not a format that tlsdesk reads", _ADVICE.get(_suffix(source))])
    return Problem(source.name, "; ".join(advice))


def _is_saved_mail(document: Document) -> bool:
    return not document.held and looks_like_mail(document.text[:_MAIL_HEADERS_WITHIN])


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
            elif isinstance(found, FoundArticle) and _is_saved_mail(found.document):
                held = "it has the headers of an e-mail, and so may hold a note"
                yield replace(found, document=replace(found.document, held=held))
            else:
                yield found
    except InputError as error:
        yield from failure(source.name, source.name, error)
    except MemoryError:
        yield Problem(source.name, "there is not enough memory to read it; split it")
