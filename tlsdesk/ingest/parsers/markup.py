"""HTML and XML, parsed without expanding entities or fetching anything."""

import re
from typing import TYPE_CHECKING

from lxml import etree, html

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.text.decoding import tidy

if TYPE_CHECKING:
    from bs4 import Tag

_BLOCKS = frozenset(
    """address article blockquote br dd div dt figcaption footer h1 h2 h3 h4 h5 h6 header hr li p
       pre section table tr""".split()  # noqa: SIM905
)
_UNSEEN = frozenset(("head", "script", "style", "template"))
_SPACES = re.compile(r"[ \t\r\n]+")
# Word's line break is one. lxml reads them, but refuses to write them back, as trafilatura does.
_CONTROL_SPACES = bytes.maketrans(b"\x0b\x0c\x1c\x1d\x1e\x1f", b" " * 6)
_ESCAPED_CONTROL_SPACE = re.compile(rb"&#(?:0*(?:1[12]|2[89]|3[01])|[xX]0*(?:[bcBC]|1[c-fC-F]));")
_OPENS_AS_HTML = re.compile(r"\s*<(?:p|div|article|section|figure|html|h\d|!doctype)[ >]", re.I)


def parse_html(text: str) -> html.HtmlElement:
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # lxml.html would call back into Python for each element, only to tell the parts of forms.
    parser.set_element_class_lookup(etree.ElementDefaultClassLookup(html.HtmlElement))
    data = text.encode(errors="replace").translate(_CONTROL_SPACES)
    try:
        tree = html.document_fromstring(_ESCAPED_CONTROL_SPACE.sub(b" ", data), parser)
    except etree.ParserError:
        return html.Element("html")
    # libxml2 stops there, and gives what it has read so far.
    if any("depth" in problem.message for problem in parser.error_log.filter_from_fatals()):
        raise InputError("its tags are nested deeper than the limit of 2,048")
    return tree


def parse_xml(text: str) -> etree.Element:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(tidy(text).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"not valid XML ({one_line(error.msg)})") from error
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def shown_text(element: etree.Element, *, spaced: bool = False) -> str:
    """What a browser would show, a block a line. `spaced` parts spans, as a style sheet may."""
    parts = []
    apart = ("td", "th", "span", "time", "a") if spaced else ("td", "th")
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, node in walk:
        parts.append("\n" if node.tag in _BLOCKS else " " if node.tag in apart else "")
        if event == "end":
            parts.append(_SPACES.sub(" ", node.tail or "") if node is not element else "")
        elif node.tag in _UNSEEN:
            walk.skip_subtree()
        else:
            parts.append(
                node.text or "" if node.tag == "pre" else _SPACES.sub(" ", node.text or "")
            )
    lines = filter(None, map(str.split, "".join(parts).split("\n")))
    return tidy("\n".join(map(" ".join, lines)))


def text_of(*tags: "Tag") -> str:
    """What a browser would show of parts of a page that BeautifulSoup found."""
    return shown_text(parse_html("".join(f"<div>{tag.decode_contents()}</div>" for tag in tags)))


def without_tags(text: str) -> str:
    """For a field that may hold either text or HTML. A text that only quotes a tag keeps it."""
    is_html = _OPENS_AS_HTML.match(text) and text.rstrip().endswith(">")
    return shown_text(parse_html(text)) if is_html else tidy(text)
