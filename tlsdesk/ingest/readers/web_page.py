"""The article in a news page."""

import re
from datetime import datetime

from tlsdesk.domain.corpus.documents import Capture, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.source import checked_article_text
from tlsdesk.ingest.parsers.markup import parse_html
from tlsdesk.ingest.parsers.publication_date import page_day
from tlsdesk.text.decoding import decode, tidy
from tlsdesk.text.language import identify_language
from tlsdesk.text.links import host

MAX_PAGE_TAGS = 100_000
# As browsers, and the SingleFile extension, note it.
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\n url: )(https?://\S+)")
# Lines that carry another story's headline, or a photograph's credit.
_ASIDE = re.compile(
    r"^(?:- )?(?:read (?:also|more|next)|also read|see also|related|[àa] (?:lire|voir) aussi"
    r"|le[ea] (?:también|además|más)|[lt]e puede interesar|leggi anche|lesen sie auch"
    r"|lire aussi|mehr zum thema"
    r"|leia (?:também|mais)|читайте также|اقرأ أيضا\w?|crédits? photos?|photo credits?)"
    r" ?[:»>|–-].{0,200}\n?",
    re.IGNORECASE | re.MULTILINE,
)
# Pictures within the page. trafilatura stops reading at one of over 10 MB.
_EMBEDDED = re.compile(r";base64,[A-Za-z0-9+/=]+")
_LONGEST_OUTLET = 40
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
    markup = _EMBEDDED.sub("", markup)
    tree = parse_html(markup)
    saved_from = _SAVED_FROM.search(markup, 0, 2000)
    url = url or (saved_from[1] if saved_from else "")
    try:
        about = trafilatura.extract_metadata(tree, url or None, _NO_DATE_SEARCH)
        text = tidy(_ASIDE.sub("", trafilatura.extract(markup, include_comments=False) or ""))
    except RecursionError as error:
        raise InputError("a page that is nested too deeply") from error
    url = url or (about.url if about.url and re.match("https?://", about.url) else "")
    title = one_line(about.title)
    named = tree.xpath('//meta[@property="og:site_name"]/@content')
    outlets = map(one_line, [*named[:1], about.sitename])
    return Document(
        checked_article_text(text),
        url,
        capture.sha256,
        title=title,
        published=page_day(tree, url, title, identify_language(text or title)),
        url=one_line(url),
        outlet=next(
            (n for n in outlets if 0 < len(n) <= _LONGEST_OUTLET and "//" not in n), host(url)
        ),
        capture=capture,
    )
