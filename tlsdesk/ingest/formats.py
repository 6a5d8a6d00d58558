"""Which reader reads a file, and which readers are slow enough to belong in a worker process."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pkgutil import resolve_name
from typing import NamedTuple

from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.compression import MAX_NESTING
from tlsdesk.ingest.files.paths import is_reference
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, FoundArticle, Skipped, failure
from tlsdesk.ingest.parsers.mail_threads import looks_like_mail
from tlsdesk.text.decoding import tidy
from tlsdesk.text.repair import repaired


class Format(NamedTuple):
    reader: str
    """Within `ingest`. It is imported when a file needs it, with the libraries that it uses."""
    endings: str = ""
    is_slow: bool = False

    def read(self, source: Source) -> Iterator[Finding | Source]:
        """A `Source` that it gives is a file within this one."""
        yield from resolve_name(f"tlsdesk.ingest.{self.reader}")(source)


_MARKUP = ".html .htm .xhtml .shtml .xml .rss .atom .rdf .tml .timeml .nitf .newsml"
_PICTURES = ".png .jpg .jpeg .tif .tiff .webp .bmp"
_MAILBOX = Format("readers.mail:read_mailbox", ".mbox .mbx /mbox")
# The other scripts of X's archive hold direct messages and the account's details.
_TWEETS = re.compile(r"/tweets?(?:-part\d+)?\.js")
_FORMATS = (
    Format("readers.news_tls:read_keywords", "keywords.json"),
    Format("readers.news_tls:read_timelines", "/timelines.jsonl"),
    Format("readers.text_files:read_text", ".txt .text"),
    Format("readers.text_files:read_ris", ".ris"),
    Format("readers.text_files:read_json", ".json .jsonl .ndjson"),
    Format("readers.posts:read_bluesky_repository", ".car", is_slow=True),
    Format("readers.text_files:read_table", ".csv .tsv .tab"),
    Format("readers.text_files:read_table", ".xlsx .xlsm .xls .ods", is_slow=True),
    Format("readers.markup_files:read_markup", _MARKUP, is_slow=True),
    Format("readers.pdf:read_pdf", ".pdf", is_slow=True),
    Format("readers.pictures:read_picture_file", _PICTURES, is_slow=True),
    Format("readers.documents:read_docx", ".docx", is_slow=True),
    Format("readers.documents:read_odt", ".odt", is_slow=True),
    Format("readers.documents:read_rtf", ".rtf", is_slow=True),
    Format("readers.mail:read_mhtml", ".mhtml .mht", is_slow=True),
    Format("readers.mail:read_mail", ".eml", is_slow=True),
    _MAILBOX,
    Format("readers.warc:read_warc", ".warc .wet"),
    Format("readers.archives:read_zip", ".zip"),
    Format("readers.archives:read_tar", ".tar .tgz"),
)
_MAIL_HEADERS_WITHIN = 3000
_ADVICE = {
    **dict.fromkeys(("doc", "pages"), "save it as DOCX"),
    "numbers": "save it as XLSX or CSV",
    **dict.fromkeys(("7z", "rar", "bz2", "xz"), "unpack it first"),
    **dict.fromkeys(("heic", "gif", "avif"), "save it as PNG or JPEG"),
    "msg": "save it as EML",
    "webarchive": "save the page as HTML",
    "tlsdesk": "to merge a project, import that file by itself",
}


def _suffix(source: Source) -> str:
    return source.file_name.rpartition(".")[2].casefold()


def _is_reference_table(source: Source) -> bool:
    return _suffix(source) in ("csv", "tsv", "xlsx", "xls", "ods", "json") and is_reference(
        source.path
    )


def _opens_as_mailbox(source: Source) -> bool:
    """Thunderbird names a mailbox only after its folder."""
    with suppress(InputError), source.open() as file:
        return bool(re.match(rb"From .*\n[\w-]+:", file.read(300)))
    return False


def format_of(source: Source) -> Format | None:
    name = f"/{source.file_name.casefold()}"
    if name.endswith(".txt") and is_reference(source.path):
        return Format("timelines.timeline17:read_timeline17")
    if _is_reference_table(source) and not name.endswith("keywords.json"):
        return None
    if _TWEETS.fullmatch(name):
        return Format("readers.text_files:read_json")
    if "." not in name and _opens_as_mailbox(source):
        return _MAILBOX
    return next((each for each in _FORMATS if name.endswith(tuple(each.endings.split()))), None)


def unknown_format(source: Source) -> Problem:
    if _is_reference_table(source):
        return Problem(source.name, "a table in a reference folder; import it as a ground truth")
    advice = filter(None, ["not a format that tlsdesk reads", _ADVICE.get(_suffix(source))])
    return Problem(source.name, "; ".join(advice))


def _finished(found: FoundArticle) -> Finding:
    document = given = found.document
    text, title = repaired(given.text), repaired(given.title)
    if not text:  # Scrapers leave empty articles behind. Nothing failed to arrive.
        return Skipped(Problem(document.source, "it has no text"))
    if (text, title) != (given.text, given.title):
        as_given = given.as_given or (tidy(given.text), one_line(given.title))
        document = replace(document, text=text, title=one_line(title), as_given=as_given)
    if not document.held and looks_like_mail(text[:_MAIL_HEADERS_WITHIN]):
        document = replace(document, held="it has the headers of an e-mail, and so may hold a note")
    return found if document is given else replace(found, document=document)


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
            else:
                yield _finished(found) if isinstance(found, FoundArticle) else found
    except InputError as error:
        yield from failure(source.name, source.name, error)
    except MemoryError:
        yield Problem(source.name, "there is not enough memory to read it; split it")
