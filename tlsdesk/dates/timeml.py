"""An article and its dates as TimeML."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from tlsdesk.domain.corpus.articles import Article, Mention, MentionKind


def timex_type(mention: Mention) -> str:
    return "TIME" if mention.kind == MentionKind.TIME else "DATE"


def to_timeml(article: Article, mentions: Sequence[Mention]) -> bytes:
    root = Element("TimeML")
    SubElement(root, "DOCID").text = str(article.id)
    if article.published:
        day = article.published.isoformat()
        SubElement(
            SubElement(root, "DCT"),
            "TIMEX3",
            tid="t0",
            type="DATE",
            value=day,
            functionInDocument="PUBLICATION_TIME",
        ).text = day
    SubElement(root, "TITLE").text = article.title
    body = SubElement(root, "TEXT")
    starts = [*(mention.start for mention in mentions), len(article.text)]
    body.text = article.text[: starts[0]]
    for number, mention in enumerate(mentions, 1):
        timex = SubElement(
            body, "TIMEX3", tid=f"t{number}", type=timex_type(mention), value=mention.value
        )
        if mention.part:
            timex.set("mod", mention.part)
        timex.text = article.text[mention.start : mention.end]
        timex.tail = article.text[mention.end : starts[number]]
    written: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return written
