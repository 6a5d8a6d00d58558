"""Europresse and Eureka exports, in their older and newer HTML."""

import re
from itertools import takewhile

from bs4 import BeautifulSoup, Tag

from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line
from tlsdesk.ingest.parsers.markup import text_of

_ISSUE = re.compile(r",? (?:no\.?|n°|vol\.) ?\d.*", re.I)
_END = re.compile(r"© ?\d{4}|Numéro de document|Document number")
_DOCUMENT_NUMBER = re.compile(r"\b(?:news|web)·(\d{4})(\d\d)(\d\d)·")
_LONGEST_BYLINE = 60


def europresse_clippings(page: BeautifulSoup) -> list[Clipping]:
    names = page.select(".DocPublicationName")
    holders = (name.find_parent(["article", "td"]) or name.parent or page for name in names)
    return [_clipping(holder) for holder in {id(holder): holder for holder in holders}.values()]


def _clipping(article: Tag) -> Clipping:
    def text(selector: str) -> str:
        return one_line(text_of(*article.select(selector)))

    title, whole = text(".titreArticleVisu, .TitreArticleVisu"), text_of(article)
    if article.section:
        body = text_of(article.section)
    else:
        lines = list(takewhile(lambda line: not _END.match(line), whole.split("\n")))
        lines = lines[lines.index(title) + 1 if title in lines else 2 :]
        is_signed = len(lines) > 1 and len(lines[0]) < _LONGEST_BYLINE and lines[0][-1].isalpha()
        body = "\n".join(lines[is_signed:])
    name = text(".DocPublicationName")
    number = _DOCUMENT_NUMBER.search(whole)
    written = [text(".DocHeader"), name, "-".join(number.groups()) if number else ""]
    day = next(filter(None, map(day_in_line, written)), None)
    outlet = text_of(*article.select(".DocPublicationName")).partition("\n")[0]
    return Clipping(title, body, day, _ISSUE.sub("", outlet))
