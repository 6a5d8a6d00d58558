"""Scans and screenshots."""

import io
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace

from PIL import Image, ImageOps

from tlsdesk.domain.corpus.documents import OCR_MARK, Document
from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.source import MAX_FILE_BYTES, READING_A_SCAN, Source
from tlsdesk.ingest.findings import Finding, FoundArticle, Skipped
from tlsdesk.ingest.parsers.date_lines import document_day, likely_day
from tlsdesk.ingest.parsers.ocr import MAX_PIXELS, MAX_SCANNED_PAGES, Reading, read_picture
from tlsdesk.ingest.parsers.printed_lines import printed_paragraphs
from tlsdesk.ingest.readers.documents import document_articles

NOT_LEGIBLE = "it has no legible text; if it is a scan, state its language, or scan it at 300 dpi"
_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP")
_LONGEST_HEADLINE = 160
_SCREEN_PIXELS = 2_500_000


def read_picture_file(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_FILE_BYTES)
    try:
        readings = read_scans(source, _pages(data))
        if not any(reading.text for reading in readings):
            raise InputError(NOT_LEGIBLE)
    except InputError as error:
        if "/" not in source.name:
            raise
        # In a folder, it is likelier a photograph that lay beside the articles.
        return iter([Skipped(Problem(source.name, str(error)))])
    return scanned_articles(source, data, [reading.text for reading in readings], readings)


def _pages(data: bytes) -> Iterator[Image.Image]:
    too_large = InputError(f"larger than the limit of {MAX_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=_FORMATS)
            count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
        check_scanned_pages(count)
        for number in range(count):
            with warnings.catch_warnings(action="ignore"):
                file.seek(number)
                if file.width * file.height > MAX_PIXELS:
                    raise too_large
                upright = ImageOps.exif_transpose(file)
                page = upright.convert("L")
                if upright.has_transparency_data:
                    page = Image.new("L", upright.size, "white")
                    page.paste(upright.convert("L"), mask=upright.convert("LA").getchannel("A"))
            # Tesseract wants letters twice the size that a screen shows.
            yield ImageOps.scale(page, 2) if page.width * page.height < _SCREEN_PIXELS else page
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, EOFError, SyntaxError, TypeError, ValueError, LookupError) as error:
        raise InputError("a damaged picture, or not one at all") from error


def check_scanned_pages(count: int) -> None:
    if count > MAX_SCANNED_PAGES:
        raise InputError(f"more than the limit of {MAX_SCANNED_PAGES:,} scanned pages; split it")


def read_scans(source: Source, pages: Iterable[Image.Image]) -> list[Reading]:
    readings, lang = [], source.lang or source.place.lang
    for page in pages:
        source.progress(READING_A_SCAN, 0, 0)
        readings.append(read_picture(page, lang, is_stated=bool(source.lang)))
        lang = source.lang or readings[-1].lang or lang
    return readings


def scanned_articles(
    source: Source, data: bytes, pages: list[str], readings: list[Reading]
) -> Iterator[Finding]:
    """A date that may be misread is left to be proposed."""
    marked = replace(source, name=source.name + OCR_MARK)
    doubted = {
        likely_day(line, reading.lang or "en")
        for reading in readings
        for line in reading.doubtful.splitlines()
    }
    for found in document_articles(marked, data, printed_paragraphs(pages)):
        if not isinstance(found, FoundArticle):
            yield found
            continue
        document = found.document
        if document.published in doubted:
            document = replace(document, published=source.place.published)
        yield replace(
            found, document=replace(document, title=document.title or _headline(document))
        )


def _headline(document: Document) -> str:
    """What stands alone above the date line."""
    first, _, rest = document.text.partition("\n")
    is_dated = document.published and document_day(rest.partition("\n")[0], document.lang)
    return first if is_dated and len(first) <= _LONGEST_HEADLINE else ""
