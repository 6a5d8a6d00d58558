"""A text file: one article, unless it is a database's export."""

import re
from collections.abc import Iterator

from tlsdesk.domain.corpus.documents import Document
from tlsdesk.ingest.files.source import (
    MAX_TEXT_FILE_BYTES,
    Source,
    check_size,
    checked_article_text,
)
from tlsdesk.ingest.findings import Finding, FoundArticle
from tlsdesk.ingest.parsers.clippings import Clipping, clipped_articles
from tlsdesk.ingest.parsers.date_lines import document_day
from tlsdesk.ingest.readers import factiva, nexis
from tlsdesk.text.decoding import tidy

_MARKS = (nexis.NUMBERED, nexis.CLOSING, factiva.CLOSING)
_MARK_WORD = ("ocument", "OCUMENT", "okument", "OKUMENT", "Документ", "文件")
_WRAPPED_WITHIN = 100
_GAP = re.compile(r"\n\n+")


def is_export(text: str) -> bool:
    if not any(word in text for word in _MARK_WORD):
        return False
    short = (line.strip() for line in text.splitlines() if len(line) < _WRAPPED_WITHIN)
    return any(mark.fullmatch(line) for line in short if line for mark in _MARKS)


def export_clippings(paragraphs: list[str]) -> list[Clipping]:
    """None at all if this is no export of Nexis or Factiva."""
    return nexis.nexis_clippings(paragraphs) or factiva.factiva_clippings(paragraphs)


def read_text_export(source: Source, data: bytes, text: str) -> Iterator[Finding]:
    lines = [" ".join(line.split()) for line in tidy(text).split("\n")]
    paragraphs = list(filter(None, lines))
    if any(map(nexis.NUMBERED.fullmatch, lines)) and lines.count("") > len(lines) / 10:
        # Nexis wraps its lines, and leaves an empty one between paragraphs.
        paragraphs = [block.replace("\n", " ") for block in _GAP.split("\n".join(lines))]
    if clippings := export_clippings(paragraphs):
        return clipped_articles(source, source.capture(data), clippings)
    return read_plain_text(source, data, text)


def read_plain_text(source: Source, data: bytes, text: str) -> Iterator[Finding]:
    check_size(len(data), MAX_TEXT_FILE_BYTES)
    capture, text = source.capture(data), checked_article_text(tidy(text))
    document = Document(
        text,
        source.name,
        capture.sha256,
        published=source.place.published or document_day(text, source.lang),
        lang=source.lang,
        folder_lang=source.place.lang,
        url=source.url,
        capture=capture,
    )
    yield FoundArticle(source.topic or source.place.topic, document)
