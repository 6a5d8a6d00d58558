"""The article in a news page."""

import re
from datetime import datetime

from lxml.html import HtmlElement

from tlsdesk.collect.markup import host, one_line, parse_html, shown_text
from tlsdesk.collect.publication import page_day
from tlsdesk.collect.source import checked_article_text
from tlsdesk.domain.documents import Capture, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.text.decoding import decode, tidy
from tlsdesk.text.language import identify_language

MAX_PAGE_TAGS = 100_000
# As browsers, and the SingleFile extension, note it.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\n url: )(https?://\S+)")
_LONGEST_OUTLET = 40
_SHORTEST_HEADLINE = 8
# htmldate would otherwise search at length for a date that we do not use.
_NO_DATE_SEARCH = {"extensive_search": False, "outputformat": "none"}


def read_page(
    data: bytes, url: str = "", charset: str | None = None, captured: datetime | None = None
) -> Document:
    """The text is empty if the page has no body, and the date None if the page gives none."""
    return page_document(decode(data, charset), Capture.of(data, "page.html", url, captured), url)


def page_document(markup: str, capture: Capture, url: str) -> Document:
    import trafilatura

    if markup.count("<") - markup.count("</") > MAX_PAGE_TAGS:
        raise InputError(f"a page of more than the limit of {MAX_PAGE_TAGS:,} tags")
    tree = parse_html(markup)
    saved_from = _SAVED_FROM.search(markup, 0, 2000)
    url = url or (saved_from[1] if saved_from else "")
    try:
        about = trafilatura.extract_metadata(tree, url or None, _NO_DATE_SEARCH)
        text = tidy(trafilatura.extract(markup, include_comments=False) or "")
    except RecursionError as error:
        raise InputError("a page that is nested too deeply") from error
    url = url or (about.url if about.url and re.match("https?://", about.url) else "")
    title = one_line(about.title)
    shown, headline = shown_text(tree), _headline(tree, title)
    named = tree.xpath('//meta[@property="og:site_name"]/@content')
    outlets = map(one_line, [*named[:1], about.sitename])
    return Document(
        checked_article_text(text),
        url,
        capture.sha256,
        title=title,
        published=page_day(tree, url, shown, headline, identify_language(text or title)),
        url=one_line(url),
        outlet=next(
            (n for n in outlets if 0 < len(n) <= _LONGEST_OUTLET and "//" not in n), host(url)
        ),
        capture=capture,
    )


def _headline(tree: HtmlElement, title: str) -> str:
    """The line that shows the title, which may be worded otherwise."""
    wanted = set(title.casefold().split())

    def likeness(line: str) -> float:
        words = set(line.casefold().split())
        return (
            1
            if line in title and 2 * len(line) > len(title)
            else len(words & wanted) / len(words | wanted)
        )

    for tags, least in ((("h1",), 0.3), (("h2", "h3"), 0.6), (("h1",), 0)):
        lines = [line for h in tree.iter(*tags) for line in shown_text(h).split("\n")]
        lines = [line for line in lines if len(line) >= _SHORTEST_HEADLINE]
        if lines and likeness(best := max(lines, key=likeness)) >= least:
            return best
    return title
