"""Europresse and Eureka exports, in their older and newer HTML."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line
from tlsdesk.ingest.parsers.markup import shown_text

_ISSUE = re.compile(r",? (?:no\.?|n°|vol\.) ?\d.*", re.I)
_END = re.compile(r"© ?\d{4}|Numéro de document|Document number")
_DOCUMENT_NUMBER = re.compile(r"\b(?:news|web)·(\d{4})(\d\d)(\d\d)·")
_LONGEST_BYLINE = 60


def europresse_clippings(tree: HtmlElement) -> list[Clipping]:
    names = tree.find_class("DocPublicationName")
    holders = (next(name.iterancestors("article", "td"), name.getparent()) for name in names)
    return [_clipping(holder) for holder in dict.fromkeys(holders)]


def _clipping(article: HtmlElement) -> Clipping:
    def text(*classes: str) -> str:
        found = (element for name in classes for element in article.find_class(name))
        return one_line(" ".join(map(shown_text, found)))

    title, whole = text("titreArticleVisu", "TitreArticleVisu"), shown_text(article)
    if sections := article.findall(".//section"):
        body = shown_text(sections[0])
    else:
        lines = list(takewhile(lambda line: not _END.match(line), whole.split("\n")))
        lines = lines[lines.index(title) + 1 if title in lines else 2 :]
        is_signed = len(lines) > 1 and len(lines[0]) < _LONGEST_BYLINE and lines[0][-1].isalpha()
        body = "\n".join(lines[is_signed:])
    name = text("DocPublicationName")
    number = _DOCUMENT_NUMBER.search(whole)
    written = [text("DocHeader"), name, "-".join(number.groups()) if number else ""]
    day = next(filter(None, map(day_in_line, written)), None)
    outlet = shown_text(article.find_class("DocPublicationName")[0]).partition("\n")[0]
    return Clipping(title, body, day, _ISSUE.sub("", outlet))
