"""News agencies' items in the IPTC's XML formats: NewsML 1, NewsML-G2 and NITF."""

import re
from contextlib import suppress
from datetime import date

from lxml import etree

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.clippings import Clipping
from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.ingest.parsers.records import record_day

ROOTS = ("newsml", "newsmessage", "newsitem", "nitf")
# Each field's places in the three formats, the best first. A later version keeps the first's day.
_PATHS = {
    "title": ".//HeadLine contentMeta/headline .//hl1 headline .//title",
    "date": """itemMeta/firstPublished .//pubdata/@date.publication .//FirstCreated
        itemMeta/firstCreated contentMeta/contentCreated itemMeta/versionCreated
        .//date.issue/@norm .//story.date/@norm .//date.release/@norm .//ThisRevisionCreated
        .//DateId @date""",
    "outlet": """.//Provider/Party/@FormalName itemMeta/provider/name itemMeta/provider/@literal
        .//pubdata/@name .//distributor .//doc.copyright/@holder .//ProviderId
        rightsInfo/copyrightHolder/name""",
    "lang": ".//Language/@FormalName contentMeta/language/@tag .//@xml:lang",
    "url": ".//pubdata/@ex-ref",
}
_BODIES = ".//body.content .//inlineXML//body .//inlineXML .//inlineData .//DataContent text"
_NOT_TEXT = ("media", "figure", "body.head", "body.end")
_IS_OF_TEXT = """not(itemMeta/itemClass[not(contains(@qcode, ':text') or contains(@qcode, ':comp'))]
    | itemMeta/pubStatus[contains(@qcode, 'canceled') or contains(@qcode, 'withheld')]
    | NewsManagement/Status[@FormalName = 'Canceled' or @FormalName = 'Withheld'])"""
_WRAP = re.compile(r"\n(?! {2,}|\t|\n)")


def iptc_clippings(root: etree.Element) -> list[Clipping]:
    """Not of pictures, nor of items that their agency has withdrawn."""
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    items = list(root.iter("NewsItem", "newsItem")) or list(root.iter("nitf", "newsitem"))
    return [_clipping(item) for item in items if item.xpath(_IS_OF_TEXT)]


def _clipping(item: etree.Element) -> Clipping:
    def values(field: str) -> list[str]:
        found = (one_line(item.xpath(f"string({path})")) for path in _PATHS[field].split())
        return [*filter(None, found), ""]

    title, outlet, lang, url = (values(field)[0] for field in ("title", "outlet", "lang", "url"))
    day = next(filter(None, map(_day, values("date"))), None)
    bodies = (body for path in _BODIES.split() for body in item.xpath(path))
    text = next(filter(None, map(_text, bodies)), "")
    return Clipping(title, text, day, outlet, find_language(lang), url)


def _day(written: str) -> date | None:
    with suppress(InputError):
        return record_day(written, None)
    return None


def _text(body: etree.Element) -> str:
    etree.strip_elements(body, *_NOT_TEXT, with_tail=False)
    # The New York Times gives the lead, and then the whole text with the lead in it.
    body = next(iter(body.xpath("block[@class = 'full_text']")), body)
    if len(body):
        for heading in body.iter("hl2"):
            heading.tag = "p"
        return shown_text(body)
    # Wire text is wrapped, and indents its paragraphs. It may be HTML too.
    text = (body.text or "").strip()
    if re.search(r"\n {2,}\S|\n\n", text):
        text = _WRAP.sub(" ", text)
    if re.search("</?(?:p|br|div)[ />]", text):
        return shown_text(parse_html(text.replace("\n", "<br>")))
    return "\n".join(filter(None, map(one_line, text.split("\n"))))
