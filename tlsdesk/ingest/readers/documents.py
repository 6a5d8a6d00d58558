"""PDF, Word, ODT and RTF files: one article, unless the file is a database's export."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import closing
from statistics import quantiles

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
from tlsdesk.ingest.readers.plain_text import export_clippings, one_article
from tlsdesk.text.decoding import decode, tidy
from tlsdesk.text.links import host

MAX_PDF_PAGES = 10_000
_FEWEST_LETTERS_A_PAGE = 20
_MARGIN_LINES = 2
_FULL_LINE = 0.8
_SHORTEST_FULL_LINE = 25
_SENTENCE_END = re.compile(r"[.!?。؟][\"”»’)]?$")
_STRUCTURAL = re.compile(r"Body$|End of Document|Document \w{20,}")
_PAGE_NUMBER = re.compile(r"(?:[Pp]age )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?")
_BOLD = re.compile(r"\\b(?![a-z\d]) ?")
_BOLD_MARK = "\ufdd0"  # No text holds it.
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {f"{_WORD}tab": " ", f"{_WORD}br": "\n", f"{_WORD}noBreakHyphen": "-"}


def read_pdf(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_FILE_BYTES)
    pages = _pdf_pages(data)
    if sum(map(len, map("".join, pages))) < _FEWEST_LETTERS_A_PAGE * max(1, len(pages)):
        raise InputError("it has no text; if it is a scan, run OCR on it first")
    return _articles(source, data, _paragraphs(_without_margins(pages)))


def _pdf_pages(data: bytes) -> list[list[str]]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PDF_PAGES:
                raise InputError(f"longer than the limit of {MAX_PDF_PAGES:,} pages; split it")
            pages = []
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as text:
                    # PDFium marks a hyphen that it took from a line's end, and `tidy` drops it.
                    pages.append(_lines(text.get_text_bounded()))
            return pages
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError("it needs a password; save a copy without one") from error
        raise InputError("a damaged PDF file, or not one at all") from error


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Leaves out page numbers, and running heads and feet."""

    def margins(page: list[str]) -> dict[int, str]:
        places = [at for at in range(len(page)) if min(at, len(page) - 1 - at) < _MARGIN_LINES]
        return {at: re.sub(r"\d+", "#", page[at]) for at in places}

    seen = Counter(shape for page in pages for shape in set(margins(page).values()))
    is_export = any(_STRUCTURAL.match(line) for page in pages for line in page)
    lines: list[str] = []
    for page in pages:
        dropped = {
            at
            for at, shape in margins(page).items()
            if _PAGE_NUMBER.fullmatch(page[at])
            or (not is_export and seen[shape] > max(1, len(pages) / 2) and (lines or "#" in shape))
        }
        lines += [line for at, line in enumerate(page) if at not in dropped]
    return lines


def _paragraphs(lines: list[str]) -> list[str]:
    """A PDF has only lines. One that is full, or that the next carries on, is not the last."""
    if len(lines) < 2:
        return lines
    full = max(
        _SHORTEST_FULL_LINE, _FULL_LINE * quantiles(map(len, lines), n=10, method="inclusive")[-1]
    )
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_open = len(line) >= full or (
            following[:1].islower() and len(line) >= _SHORTEST_FULL_LINE
        )
        goes_on = is_open and not _SENTENCE_END.search(line) and not _STRUCTURAL.match(following)
        parts += [line, " " if goes_on else "\n"]
    return _lines("".join(parts))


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
    return _articles(source, data, _lines("".join(parts)))


def read_odt(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_FILE_BYTES)
    return _articles(source, data, _lines(odt_text(data)))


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
    return _articles(source, data, _lines(text.replace(_BOLD_MARK, "")), headings)


def _lines(text: str) -> list[str]:
    return list(filter(None, map(one_line, tidy(text).split("\n"))))


def _articles(
    source: Source, data: bytes, paragraphs: list[str], bold: Container[str] = ()
) -> Iterator[Finding]:
    if clippings := export_clippings(paragraphs, bold):
        return clipped_articles(source, source.capture(data), clippings)
    return iter([one_article(source, data, "\n".join(paragraphs), host(source.url))])
