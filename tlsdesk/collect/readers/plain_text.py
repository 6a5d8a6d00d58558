"""One article in a text file."""

from collections.abc import Iterator

from tlsdesk.collect.findings import Finding, FoundArticle
from tlsdesk.collect.places import Place
from tlsdesk.collect.source import MAX_TEXT_FILE_BYTES, Source, checked_article_text
from tlsdesk.domain.documents import Document
from tlsdesk.text.decoding import tidy


def read_plain_text(source: Source, place: Place) -> Iterator[Finding]:
    text, sha256 = source.read(MAX_TEXT_FILE_BYTES)
    document = Document(
        checked_article_text(tidy(text)),
        source.name,
        sha256,
        published=place.published,
        lang=source.lang,
        folder_lang=place.lang,
    )
    yield FoundArticle(source.topic or place.topic, document)
