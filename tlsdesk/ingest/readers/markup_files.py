"""HTML and XML files, which are told apart by what they hold and not by their names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bs4 import BeautifulSoup

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source
from tlsdesk.ingest.findings import Finding, FoundArticle
from tlsdesk.ingest.parsers.clippings import Clipping, clipped_articles
from tlsdesk.ingest.parsers.compilations import check_one_article
from tlsdesk.ingest.parsers.markup import parse_html, parse_xml, shown_text
from tlsdesk.ingest.readers import factiva, iptc, nexis, proquest
from tlsdesk.ingest.readers.europresse import europresse_clippings
from tlsdesk.ingest.readers.feeds import parse_feed
from tlsdesk.ingest.readers.posts import read_posts, telegram_page_posts
from tlsdesk.ingest.readers.timeml import timeml_clipping
from tlsdesk.ingest.readers.web_page import page_document
from tlsdesk.text.decoding import decode

_PROLOGUE = re.compile(r"<!--.*?(?:-->|$)|<!DOCTYPE[^<>]*\[.*?(?:\]\s*>|$)", re.S)
_FIRST_TAG = re.compile(r"<(?:\w+:)?(\w+)")
_OPENING = 20_000
_NEXIS_MARKS = ("LXNComment", "<DOCFULL>", " DOCUMENTS<", "End of Document")


def read_markup(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_MARKUP_BYTES)
    text, capture = decode(data, source.charset), source.capture(data)
    if not text.strip():
        raise InputError("it is empty")
    first = _FIRST_TAG.search(_PROLOGUE.sub("", text[:_OPENING]))
    match first[1].casefold() if first else "":
        case "rss" | "feed" | "rdf":
            clippings = parse_feed(data, source.url, source.charset)
        case "timeml":
            clipping = timeml_clipping(parse_xml(text))
            clippings = [clipping._replace(published=clipping.published or source.place.published)]
        case "ppsresponse" | "ppsarticleresponse":
            clippings = factiva.factiva_xml_clippings(parse_xml(text))
        case tag if tag in iptc.ROOTS:
            clippings = iptc.iptc_clippings(parse_xml(text))
        case tag if tag != "html" and source.file_name.casefold().endswith(".xml"):
            raise InputError("XML that is not a feed, a Factiva export, NewsML, NITF or TimeML")
        case _:
            return read_html(source, text, capture)
    if not clippings:
        raise InputError("it holds no articles")
    return clipped_articles(source, capture, clippings)


def read_html(source: Source, text: str, capture: Capture) -> Iterator[Finding]:
    if 'class="message default' in text and 'class="page_header"' in text:
        yield from read_posts(source, telegram_page_posts(text), capture)
        return
    if clippings := _exported(text):
        yield from clipped_articles(source, capture, clippings)
        return
    page = page_document(text, capture, source.url)
    if not page.text:
        raise InputError("the page has no article text; it may be paywalled, or need scripts")
    if not page.url and not page.outlet:  # It was not saved from a news site.
        check_one_article(shown_text(parse_html(text)))
    document = replace(
        page,
        source=source.name,
        published=page.published or source.place.published,
        lang=source.lang,
        folder_lang=source.place.lang,
        capture=replace(capture, url=page.url),
    )
    yield FoundArticle(source.topic or source.place.topic, document)


def _exported(text: str) -> list[Clipping]:
    if "DocPublicationName" in text:
        return europresse_clippings(BeautifulSoup(text, "lxml"))
    if "articleParagraph" in text and (
        found := factiva.factiva_html_clippings(BeautifulSoup(text, "lxml"))
    ):
        return found
    if "ProQuest" in text and (
        found := proquest.proquest_clippings(shown_text(parse_html(text)).split("\n"))
    ):
        return found
    if any(mark in text for mark in _NEXIS_MARKS):
        # A line break within the date or the headline must not part them.
        joined = re.sub(r"(?i)<br>(?=[^<&\s])", " ", text)
        return nexis.nexis_clippings(shown_text(parse_html(joined)).split("\n"))
    return []
