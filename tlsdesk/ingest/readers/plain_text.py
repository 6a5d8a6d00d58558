"""A text file, or a document's paragraphs: one article, unless it is a database's export."""

import re
from collections.abc import Container, Iterator

from tlsdesk.domain.corpus.documents import Document
from tlsdesk.ingest.files.source import (
    MAX_TEXT_FILE_BYTES,
    Source,
    check_size,
    checked_article_text,
)
from tlsdesk.ingest.findings import Finding, FoundArticle
from tlsdesk.ingest.parsers.clippings import Clipping, clipped_articles
from tlsdesk.ingest.parsers.compilations import check_one_article
from tlsdesk.ingest.parsers.date_lines import document_day
from tlsdesk.ingest.readers import apa, factiva, nexis, proquest, ris
from tlsdesk.text.decoding import tidy
from tlsdesk.text.repair import tidy_for_repair

_MARKS = (nexis.NUMBERED, nexis.CLOSING, nexis.LOADED, factiva.CLOSING, proquest.ID, apa.OPENING)
_MARK_WORD = ("cument", "CUMENT", "kument", "KUMENT", "Документ", "文件", "DATE")
_WRAPPED_WITHIN = 130
_CENTRED = " " * 6
_GAP = re.compile(r"\n\n+")
# The outlet may follow it with no empty line.
_COPYRIGHT_LINE = re.compile(r"^ {10,}+Copyright .*\n(?= {6,}+(?!All Rights|Rights)\S)", re.M)


def export_clippings(paragraphs: list[str], bold: Container[str] = ()) -> list[Clipping]:
    """None at all if this is no export of a database that we know."""
    return (
        proquest.proquest_clippings(paragraphs)
        or nexis.nexis_clippings(paragraphs)
        or factiva.factiva_clippings(paragraphs)
        or apa.apa_clippings(paragraphs, bold)
    )


def read_plain_text(source: Source, data: bytes, text: str) -> Iterator[Finding]:
    if clippings := _text_clippings(text):
        return clipped_articles(source, source.capture(data), clippings)
    check_size(len(data), MAX_TEXT_FILE_BYTES)
    return iter([one_article(source, data, tidy_for_repair(text))])


def _text_clippings(text: str) -> list[Clipping]:
    if "TY  - " in text[:1000] and "\nER  -" in text.replace("\r", "\n"):
        return ris.ris_clippings(tidy(text))
    if not any(word in text for word in _MARK_WORD) and not apa.OPENING.search(text, 0, 2000):
        return []
    short = (" ".join(line.split()) for line in text.splitlines() if len(line) < _WRAPPED_WITHIN)
    if not any(mark.fullmatch(line.strip("\ufeff")) for line in short if line for mark in _MARKS):
        return []
    text = tidy(text)
    lines = [" ".join(line.split()) for line in text.split("\n")]
    if lines.count("") > len(lines) / 10 and not any(map(proquest.ID.fullmatch, lines)):
        # Nexis wraps its lines, and leaves an empty one between paragraphs.
        parted = _COPYRIGHT_LINE.sub("\\g<0>\n", text)
        blocks = [(" ".join(block.split()), block) for block in _GAP.split(parted)]
        centred = {line for line, block in blocks if _is_centred(block)}
        if clippings := nexis.nexis_clippings([line for line, _ in blocks], centred):
            return clippings
    return export_clippings(list(filter(None, lines)))


def _is_centred(block: str) -> bool:
    last = block.rpartition("\n")[2]
    return last.startswith(_CENTRED) and 76 <= len(last) + len(last) - len(last.lstrip()) <= 82


def one_article(source: Source, data: bytes, text: str, outlet: str = "") -> FoundArticle:
    check_one_article(checked_article_text(text))
    capture = source.capture(data)
    document = Document(
        text,
        source.name,
        capture.sha256,
        # A file's own properties say when it was saved or printed, not when it was published.
        published=source.place.published or document_day(text, source.lang),
        lang=source.lang,
        folder_lang=source.place.lang,
        url=source.url,
        outlet=outlet,
        capture=capture,
    )
    return FoundArticle(source.topic or source.place.topic, document)
