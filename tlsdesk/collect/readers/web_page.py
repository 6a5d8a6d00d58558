"""The article in a news page."""

from datetime import date, datetime

from tlsdesk.collect.markup import host, one_line
from tlsdesk.collect.source import checked_article_text
from tlsdesk.domain.documents import Capture, Document
from tlsdesk.text.decoding import decode, tidy


def read_page(
    data: bytes, url: str = "", charset: str | None = None, captured: datetime | None = None
) -> Document:
    """The text is empty if the page has no body, and the date None if the page gives none."""
    import trafilatura

    found = trafilatura.bare_extraction(
        decode(data, charset), url or None, include_comments=False, with_metadata=True
    )
    capture = Capture.of(data, "page.html", url, captured)
    if found is None or isinstance(found, dict):
        return Document("", url, capture.sha256, url=url, outlet=host(url), capture=capture)
    return Document(
        checked_article_text(tidy(found.text or "")),
        url,
        capture.sha256,
        title=one_line(found.title),
        published=date.fromisoformat(found.date) if found.date else None,
        url=url or found.url or "",
        outlet=one_line(found.sitename) or host(url),
        capture=capture,
    )
