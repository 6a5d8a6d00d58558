"""The text of a page's article: what trafilatura finds, mended where it is known to slip."""

import re
from collections import Counter
from itertools import islice, takewhile

from lxml.html import HtmlElement

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.parsers.markup import shown_text
from tlsdesk.ingest.parsers.page_layout import (
    BESIDE,
    Layout,
    drop,
    is_named,
    key,
    kind,
    paragraphs,
    plain,
)
from tlsdesk.ingest.parsers.page_notices import is_paywall_notice
from tlsdesk.text.decoding import tidy
from tlsdesk.text.sentences import STOPS
from tlsdesk.text.words import terms

_STANDFIRST = re.compile(
    r"stand-?first|(?<![a-z])(?:lead|lede|dek|deck|intro|perex)(?![a-z])|chap[oô]|chapeau|vorspann"
    r"|sub-?(?:head|title|titulo)|summary|teaser|excerpt|abstract|entradilla|bajada|sommario|occhiello"
)
_CAPTION_OR_LINK = """ancestor::figure | ancestor::aside | ancestor::a | .//time
                    | self::*[.//a][normalize-space(.//a) = normalize-space()]"""
_STANDFIRST_LENGTHS = range(40, 700)
_BLOCKS_TRIED = 60
_OPENING = 40
_PAYWALL = re.compile(r"pay-?wall|reg-?wall")
_BODY = re.compile(r"(?:article|entry|post|story)[-_]*(?:body|content|text)")
_OFFER = re.compile(rf"{_PAYWALL.pattern}|subscri|premium|piano|paid|locked|abo|gate")
_MOST_OF_AN_INDEX = 0.8
_FEWEST_TEASERS, _LONGEST_TEASER_LINE = 3, 400


def extracted_lines(tree: HtmlElement) -> list[str]:
    import trafilatura

    try:
        return tidy(trafilatura.extract(tree, include_comments=False) or "").splitlines()
    except RecursionError as error:
        raise InputError("a page that is nested too deeply") from error


def drop_paywall_notices(layout: Layout) -> bool:
    """Whether the story had one. Such a class may also mark the paid text itself, which stays."""
    notices = [
        block
        for block in layout.tree.iter("div", "section", "aside", "p")
        if is_named(block, _OFFER) and block not in layout.around_headline and _is_a_notice(block)
    ]
    # Many sites hide one in every page, outside the story.
    parts = [part for part in (layout.heading, *layout.prose[:1]) if part is not None]
    story = {up for part in parts for up in part.xpath("(.. | ../..)[not(self::body)]")}
    is_in_story = any(notice.getparent() in story for notice in notices)
    drop(notices)
    return is_in_story


def _is_a_notice(block: HtmlElement) -> bool:
    if next(islice(block.iter(), _BLOCKS_TRIED, None), None) is not None:
        return False
    is_called_so = block.tag != "p" and is_named(block, _PAYWALL)
    parts = (block, *paragraphs(block)[:1])
    return all(is_paywall_notice(plain(part), is_called_so=is_called_so) for part in parts)


def is_index(layout: Layout, lines: list[str]) -> bool:
    """Whether the text is little but other stories' headlines and openings."""
    if sum(len(line) > _LONGEST_TEASER_LINE for line in lines) >= _FEWEST_TEASERS:
        return False
    teasers = [*layout.teasers(), *layout.linked_sections()]
    teased = key("".join(map(plain, teasers)))
    own = [key(line.removeprefix("- ")) for line in lines if line != layout.headline]
    size = sum(map(len, own))
    if len(teasers) < _FEWEST_TEASERS or len(teased) < _MOST_OF_AN_INDEX * size:
        return False
    pieces = {key(line) for teaser in teasers for line in shown_text(teaser).split("\n")}
    return sum(len(line) for line in own if line in pieces) >= _MOST_OF_AN_INDEX * size > 0


def with_lost_parts(layout: Layout, lines: list[str]) -> list[str]:
    """A body that pictures or advertisements split over containers of one kind, made whole."""
    place = {key(line): number for number, line in enumerate(lines)}
    prose = [(p, place.get(key(plain(p)))) for p in layout.prose]
    kept = Counter(p.getparent() for p, number in prose if number is not None)
    if not kept or (main := kept.most_common(1)[0][0]) is None or not main.get("class"):
        return lines
    after: dict[int, list[str]] = {}
    last, whole, twins = -1, key("".join(lines)), dict.fromkeys(kept, False)
    for paragraph, number in prose:
        last = last if number is None else number
        if (holder := paragraph.getparent()) not in twins:
            twins[holder] = _is_twin(holder, main) and key(plain(paragraph)) not in whole
        if twins[holder]:
            after.setdefault(last, []).append(shown_text(paragraph))
    mended = ([line, *after.get(number, [])] for number, line in enumerate(lines))
    return [*after.get(-1, []), *(line for part in mended for line in part)]


def _is_twin(one: HtmlElement | None, other: HtmlElement | None) -> bool:
    """Of one kind all the way up to where they meet, within one story."""
    if one is None or other is None or kind(one) != kind(other):
        return False
    is_a_body = is_named(one, _BODY) and len(paragraphs(one)) > 1
    while one is not None and other is not None and one.tag == other.tag:
        is_alike = kind(one) == kind(other) or (is_a_body and not is_named(one, BESIDE))
        if not is_alike or one.tag == "article" or one.xpath("h1 | h2/a | h3/a"):
            break
        if (one := one.getparent()) is (other := other.getparent()):
            return True
    return False


def standfirst(layout: Layout, lines: list[str], description: str, lang: str) -> list[str]:
    """The summary between the headline and the body, unless the body says all of it."""
    if layout.heading is None:
        return []
    whole = key("".join(lines))
    blocks = layout.heading.xpath(
        "following::*[self::p or self::div or self::h2 or self::h3"
        " or self::span[not(ancestor::p)]][position() < $most]",
        most=_BLOCKS_TRIED,
    )
    texts = ((block, plain(block)) for block in blocks if block.find(".//div") is None)
    fitting = ((block, text) for block, text in texts if len(text) in _STANDFIRST_LENGTHS)
    before_body = takewhile(lambda found: key(found[1])[:_OPENING] not in whole, fitting)
    for block, text in before_body:
        is_called_so = any(is_named(e, _STANDFIRST) for e in (block, *block.xpath("..")))
        is_described = len(description) >= _OPENING and text.startswith(description[:_OPENING])
        is_next = block is layout.heading.getnext() and text.endswith(tuple(STOPS))
        is_other = block.xpath(_CAPTION_OR_LINK) or text == layout.headline
        if (is_called_so or is_described or is_next) and not is_other:
            is_said = set(terms(text, lang)) <= set(terms("\n".join(lines), lang))
            return [] if is_said else shown_text(block).split("\n")
    return []
