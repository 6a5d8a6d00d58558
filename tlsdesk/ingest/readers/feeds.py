"""RSS and Atom feeds, saved or live."""

import io
import re
from contextlib import suppress
from datetime import date
from typing import Any
from urllib.parse import urljoin

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.clippings import Clipping
from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.ingest.parsers.records import date_language, record_day
from tlsdesk.text.decoding import decode, tidy
from tlsdesk.text.links import host

_DECLARATIONS = re.compile(r"<\?xml[^<>]*>|<!ENTITY[^<>]*>|<!DOCTYPE[^<>]*>")


def parse_feed(data: bytes, url: str = "", charset: str | None = None) -> list[Clipping]:
    """Each with its full text if the feed has it, else with its summary, else with none."""
    import feedparser

    text = _DECLARATIONS.sub("", decode(data, charset)).lstrip("\ufeff \t\r\n")
    # A stream, because feedparser takes bytes or a string for a path or an address to open.
    parsed = feedparser.parse(
        io.BytesIO(text.encode(errors="replace")), resolve_relative_uris=False, sanitize_html=False
    )
    if not parsed.get("version") and not parsed.entries:
        raise InputError("not an RSS or Atom feed")
    return [_item(entry, parsed.feed, url) for entry in parsed.entries]


def _item(entry: Any, feed: Any, url: str) -> Clipping:
    link = one_line(entry.get("link"))
    with suppress(ValueError):
        link = link and urljoin(url, link)
    lang = find_language(feed.get("language") or "")
    bodies = [*entry.get("content", []), entry.get("summary_detail")]
    outlet = entry.get("source", {}).get("title") or _text(feed.get("title_detail"))
    title, text = one_line(_text(entry.get("title_detail"))), max(map(_text, bodies), key=len)
    day = _day(entry, lang, text or title)
    return Clipping(title, text, day, one_line(outlet) or host(link), lang, link)


def _text(detail: Any) -> str:
    if not detail:
        return ""
    is_html = "html" in detail.get("type", "")
    return shown_text(parse_html(detail["value"])) if is_html else tidy(detail["value"])


def _day(entry: Any, lang: str | None, text: str) -> date | None:
    # feedparser's own parsed dates are in UTC, and it guesses at what it cannot read.
    for field in ("published", "created", "updated"):
        with suppress(InputError):
            written = dict.get(entry, field) or ""
            if day := record_day(written, date_language(written, None, text, lang)):
                return day
    return None
