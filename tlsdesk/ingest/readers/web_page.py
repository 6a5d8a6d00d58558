"""The article in a news page."""

import re
from datetime import datetime

from lxml.etree import strip_elements, strip_tags

from tlsdesk.domain.corpus.articles import CUT_OFF
from tlsdesk.domain.corpus.documents import Capture, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.source import checked_article_text
from tlsdesk.ingest.parsers.live_blogs import live_posts, with_posts
from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.ingest.parsers.page_body import (
    drop_paywall_notices,
    extracted_lines,
    is_index,
    standfirst,
    with_lost_parts,
)
from tlsdesk.ingest.parsers.page_layout import Layout, drop
from tlsdesk.ingest.parsers.page_notices import before_paywall, wall
from tlsdesk.ingest.parsers.publication_date import page_day
from tlsdesk.text.decoding import decode
from tlsdesk.text.language import identify_language
from tlsdesk.text.links import host

MAX_PAGE_TAGS = 100_000
# As browsers, and the SingleFile extension, note it.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\n url: )(https?://\S+)")
# Pictures within the page. trafilatura stops reading at one of over 10 MB.
_EMBEDDED = re.compile(r";base64,[A-Za-z0-9+/=]+")
_LONGEST_OUTLET = 40
# htmldate would otherwise search at length for a date that we do not use.
_NO_DATE_SEARCH = {"extensive_search": False, "outputformat": "none"}
_DATED_ARTICLE = '//meta[@property="article:published_time"]'
_ACCESS = """//script[@type="application/ld+json"]/text()
           | //meta[@property="article:content_tier" or @itemprop="isAccessibleForFree"]/@content"""
_PAID = re.compile(r"""isAccessibleForFree\\?"\s*:\s*\\?"?false|^(?:locked|false)$""", re.I | re.M)
# Many pages that are marked as paid for hold their whole text, and hide it with a script.
_LONGEST_OPENING = 1200


class WallError(InputError):
    """The page stands in the article's place, and may give way another time."""


class PaywallError(InputError):
    pass


def read_page(
    data: bytes, url: str = "", charset: str | None = None, captured: datetime | None = None
) -> Document:
    """The text is empty if the page has no body, and the date None if the page gives none."""
    return page_document(decode(data, charset), Capture.of(data, "page.html", url, captured), url)


def page_document(markup: str, capture: Capture, url: str) -> Document:
    import trafilatura

    if markup.count("<") - markup.count("</") > MAX_PAGE_TAGS:
        raise InputError(f"a page of more than the limit of {MAX_PAGE_TAGS:,} tags")
    markup = _EMBEDDED.sub("", markup)
    tree = parse_html(markup)
    saved_from = _SAVED_FROM.search(markup, 0, 2000)
    url = url or (saved_from[1] if saved_from else "")
    strip_elements(tree, "rt", "rp", "svg", "style", with_tail=False)  # rt and rp: ruby readings.
    strip_tags(tree, "ruby", "rb")
    about = trafilatura.extract_metadata(tree, url or None, _NO_DATE_SEARCH)
    url = url or (about.url if about.url and re.match("https?://", about.url) else "")
    title = one_line(about.title)
    named = tree.xpath('//meta[@property="og:site_name"]/@content')
    outlets = map(one_line, [*named[:1], about.sitename])
    layout = Layout(tree, title)
    text, lang = _article(layout, title, one_line(about.description))
    return Document(
        checked_article_text(text),
        url,
        capture.sha256,
        title=title,
        published=page_day(layout, url, lang),
        url=one_line(url),
        outlet=next(
            (n for n in outlets if 0 < len(n) <= _LONGEST_OUTLET and "//" not in n), host(url)
        ),
        capture=capture,
    )


def _article(layout: Layout, title: str, description: str) -> tuple[str, str]:
    """Its text and language. What is not its own is taken out of the page."""
    has_notice = drop_paywall_notices(layout)
    drop(layout.other_stories())
    lines = extracted_lines(layout.tree)
    if demand := wall("\n".join(lines) or shown_text(layout.tree)):
        raise WallError(f"the site shows no article, but asks for {demand}")
    if not layout.tree.xpath(_DATED_ARTICLE) and is_index(layout, lines):
        raise InputError("the page lists other stories, and is no article itself")
    lang = identify_language("\n".join(lines) or title)
    lines = layout.without_comments(lines)
    if lines[1:] and (lines[0] in title or lines[0] == layout.headline):
        del lines[0]
    posts = live_posts(layout, lang, lines)
    lines = with_posts(lines, posts) if posts else with_lost_parts(layout, lines)
    free = before_paywall(lines)
    text = "\n".join([*standfirst(layout, lines, description, lang), *free])
    is_marked = has_notice or _PAID.search("\n".join(layout.tree.xpath(_ACCESS)))
    is_cut_off = free != lines or (is_marked and len(text) < _LONGEST_OPENING)
    if is_cut_off and text in ("", layout.headline):
        raise PaywallError("the page shows no article, but asks for a subscription")
    return (text + CUT_OFF if is_cut_off else text), lang
