"""PDF files, with text or scanned."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from PIL.Image import Image

from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.ingest.files.source import MAX_FILE_BYTES, Source
from tlsdesk.ingest.findings import Finding
from tlsdesk.ingest.parsers.glyphs import glyph_lines, needs_glyphs
from tlsdesk.ingest.parsers.ocr import MAX_PIXELS, Reading
from tlsdesk.ingest.parsers.printed_lines import printed_paragraphs
from tlsdesk.ingest.parsers.tesseract import LacksPackageError
from tlsdesk.ingest.readers.documents import document_articles
from tlsdesk.ingest.readers.pictures import (
    NOT_LEGIBLE,
    check_scanned_pages,
    read_scans,
    scanned_articles,
)
from tlsdesk.text.folding import fold

MAX_PDF_PAGES = 10_000
_FEWEST_LETTERS = 20
_LONGEST_STAMP = 300
_SCAN_COVERS = 0.3
_SCALE = 300 / 72
_GARBLED = (
    "its font does not say which letters it draws; save its pages as pictures, and import those"
)
_MOST_SYMBOLS, _MOST_ODD_WORDS, _FEWEST_VOWELS = 0.12, 0.5, 0.25
_LEADERS = re.compile(r"(\W)\1{3,}|[\r\n\t\x02]")
_LATIN_WORD = re.compile(r"[!-~]*[A-Za-z][!-~]*")
_ODD = re.compile(r"[a-z][A-Z]|[A-Za-z][^\w'./-]+\w|[A-Za-z]\d+[A-Za-z]|^[^AEIOUYaeiouy]{5,}$")


def read_pdf(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_FILE_BYTES)
    readings: list[Reading] = []
    lost: dict[str, list[int]] = {}
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > MAX_PDF_PAGES:
                raise InputError(f"longer than the limit of {MAX_PDF_PAGES:,} pages; split it")
            pages, scans = _pages(pdf, lost)
            check_scanned_pages(len(scans))
            try:
                readings = read_scans(source, (_picture(pdf[at]) for at in scans))
            except LacksPackageError as error:
                lost[str(error)] = scans
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError("it needs a password; save a copy without one") from error
        raise InputError("a damaged PDF file, or not one at all") from error
    is_scanned = False
    for at, reading in zip(scans, readings, strict=False):
        # Of a page that is only a photograph with its caption, the PDF has the better text.
        if len(reading.text) > 1.5 * len(pages[at]):
            pages[at], is_scanned = reading.text, True
    # A library's stamp on each scanned page is not the article.
    read = (page for at, page in enumerate(pages) if not any(at in each for each in lost.values()))
    if sum(len(page.strip()) for page in read) < _FEWEST_LETTERS:
        raise InputError(next(iter(lost), NOT_LEGIBLE))
    for cause, numbers in lost.items():
        which = f"{counted(len(numbers), 'page')} left out, from page {numbers[0] + 1} on"
        yield Problem(source.name, f"{which}: {cause}")
    if is_scanned:
        yield from scanned_articles(source, data, pages, readings)
    else:
        yield from document_articles(source, data, printed_paragraphs(pages))


def _pages(pdf: Any, lost: dict[str, list[int]]) -> tuple[list[str], list[int]]:
    """Each page's text, and the pages that may be scans."""
    pages, scans = [], []
    for at, page in enumerate(pdf):
        with closing(page):
            with closing(page.get_textpage()) as text_page:
                # PDFium marks a hyphen that it took from a line's end, and `tidy` drops it.
                text = text_page.get_text_bounded()
            if _is_garbled(text):
                lost.setdefault(_GARBLED, []).append(at)
                text = ""
            elif len(text) < _LONGEST_STAMP and _is_picture(page, is_blank=not text.strip()):
                scans.append(at)
            elif needs_glyphs(text):
                text = "\n".join(glyph_lines(page)) or text
            pages.append(text)
    return pages, scans


def _is_garbled(text: str) -> bool:
    """A font's own codes, taken for letters, are symbols, or words that no language has."""
    text = _LEADERS.sub(" ", text[:3000]).strip()
    if len(text) < 2 * _FEWEST_LETTERS:
        return False
    kinds = Counter(map(unicodedata.category, text))
    symbols = sum(kinds[kind] for kind in ("Cc", "Co", "Cn", "So", "Sk")) + len(
        re.findall(r"[{}~\\^]", text)
    )
    words = [
        word for word in _LATIN_WORD.findall(text) if "://" not in word and "@" not in word[1:-1]
    ]
    odd = sum(len(word) for word in words if _ODD.search(word))
    letters = re.findall("[a-z]", fold(" ".join(words)))
    vowels = sum(letter in "aeiouy" for letter in letters)
    is_cipher = len(letters) > max(100, len(text) / 2) and vowels < _FEWEST_VOWELS * len(letters)
    return is_cipher or symbols > _MOST_SYMBOLS * len(text) or odd > _MOST_ODD_WORDS * len(text)


def _is_picture(page: Any, *, is_blank: bool) -> bool:
    """With no text at all, its letters may also be drawn as outlines."""
    if is_blank:
        return any(True for _ in page.get_objects())
    bounds = (each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(covered > _SCAN_COVERS * page.get_width() * page.get_height())


def _picture(page: Any) -> Image:
    with closing(page):
        area = max(1, page.get_width() * page.get_height())
        # Programs that make a PDF of a picture often give each pixel a point.
        scale = min(_SCALE, (MAX_PIXELS / 4 / area) ** 0.5)
        picture: Image = page.render(scale, grayscale=True).to_pil().copy()
        return picture
