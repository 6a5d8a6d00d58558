"""Word, ODT and RTF files: one article, unless the file is a database's export."""

import re
from collections.abc import Container, Iterator

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.compression import office_file
from tlsdesk.ingest.files.source import (
    MAX_FILE_BYTES,
    MAX_MARKUP_BYTES,
    Source,
)
from tlsdesk.ingest.findings import Finding
from tlsdesk.ingest.parsers.clippings import clipped_articles
from tlsdesk.ingest.parsers.open_document import odt_text
from tlsdesk.ingest.parsers.printed_lines import text_lines
from tlsdesk.ingest.readers.plain_text import export_clippings, one_article
from tlsdesk.text.decoding import decode
from tlsdesk.text.links import host

_BOLD = re.compile(r"\\b(?![a-z\d]) ?")
_BOLD_MARK = "\ufdd0"  # No text holds it.
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {f"{_WORD}tab": " ", f"{_WORD}br": "\n", f"{_WORD}noBreakHyphen": "-"}


def read_docx(source: Source) -> Iterator[Finding]:
    import docx

    data = source.read_bytes(MAX_FILE_BYTES)
    with office_file(data, "DOCX", MAX_MARKUP_BYTES) as file:
        body = docx.Document(file).element.body
    # Not `paragraphs`, which leaves out tables, content controls and tracked insertions.
    parts = (
        node.text or "" if node.tag == f"{_WORD}t" else _WORD_MARKS.get(node.tag, "\n")
        for node in body.iter(f"{_WORD}t", f"{_WORD}p", *_WORD_MARKS)
    )
    return document_articles(source, data, text_lines("".join(parts)))


def read_odt(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_FILE_BYTES)
    return document_articles(source, data, text_lines(odt_text(data)))


def read_rtf(source: Source) -> Iterator[Finding]:
    from striprtf.striprtf import rtf_to_text

    data = source.read_bytes(MAX_MARKUP_BYTES)
    # Without the space, striprtf knows a link, and writes its target into the text.
    marked = _BOLD.sub(rf"\\b {_BOLD_MARK}", decode(data).replace(r"\fldinst{", r"\fldinst {"))
    try:
        text = rtf_to_text(marked, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, ValueError) as error:
        raise InputError("a damaged RTF file") from error
    # Table cells come out with bars between them.
    text = re.sub(rf"\|{_BOLD_MARK}*(?=\n|$)", "", text).replace("|", " ")
    bold = (line for line in text.split("\n") if line.startswith(_BOLD_MARK))
    headings = {one_line(line.replace(_BOLD_MARK, "")) for line in bold}
    return document_articles(source, data, text_lines(text.replace(_BOLD_MARK, "")), headings)


def document_articles(
    source: Source, data: bytes, paragraphs: list[str], bold: Container[str] = ()
) -> Iterator[Finding]:
    if clippings := export_clippings(paragraphs, bold):
        return clipped_articles(source, source.capture(data), clippings)
    return iter([one_article(source, data, "\n".join(paragraphs), host(source.url))])
