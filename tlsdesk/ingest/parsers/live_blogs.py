"""The posts of a live blog, each under its own day."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from tlsdesk.dates.arithmetic import is_news_year
from tlsdesk.dates.posts import post_heading
from tlsdesk.ingest.parsers.bylines import has_year, is_byline, lone_days
from tlsdesk.ingest.parsers.markup import shown_text
from tlsdesk.ingest.parsers.page_layout import Layout, is_named, key, kind, plain, with_ancestors

_STAMP = re.compile(r"(?<![a-z])(?:time|date)")
_LIVE = re.compile(r"(?<![a-z])live(?![rs])")
_POST = re.compile(r"(?:post|entry|update)(?![-_a-z])")
_LONGEST_STAMP, _ENDING = 60, 30
_CLOCK = re.compile(r"(?<![\d.])\d\d?[:.h]\d\d(?![\d.])")
_HEADINGS = ("h2", "h3", "h4")
_FEWEST_POSTS = 2


class Post(NamedTuple):
    day: date
    moment: str
    lines: list[str]


_Parts = dict[HtmlElement, list[HtmlElement]]
"""For each stamp, the elements that make up its post."""


def live_posts(layout: Layout, lang: str, body: list[str]) -> list[Post]:
    """Oldest first. Dated parts of one kind are posts if `body` draws on them, or they say so."""
    with_prose = with_ancestors(layout.prose)
    stamps: dict[HtmlElement, list[HtmlElement]] = defaultdict(list)
    for stamp in layout.tree.iter("time", "span", "div", "p", *_HEADINGS):
        if stamp not in with_prose and _is_a_stamp(stamp):
            holder = next((up for up in stamp.iterancestors() if up in with_prose), None)
            if holder is not None and not _is_in_a_sentence(stamp, holder):
                stamps[holder].append(stamp)
    parts = max(_in_holders(stamps, layout), _in_a_row(stamps, with_prose), key=len)
    if len(parts) < _FEWEST_POSTS:
        return []
    posts = [post for stamp in parts if (post := _post(stamp, parts[stamp], lang))]
    if len(posts) < len(parts):
        return []
    around = next(iter(parts.values()))[0].xpath(". | ..")
    whole = key("".join(body))
    openings = (key(line) for post in posts for line in post.lines[1:2] + post.lines[-1:])
    is_in_body = any(line in whole for line in openings if len(line) > _ENDING)
    # An article may well show its date twice.
    are_posts = len(posts) > _FEWEST_POSTS or around[-1].tag in ("article", "li")
    are_posts |= is_named(around[-1], _POST)
    is_live = (is_in_body and are_posts) or any(is_named(e, _LIVE) for e in around)
    return sorted(posts) if is_live else []


def _is_a_stamp(element: HtmlElement) -> bool:
    if element.tag in _HEADINGS:
        return bool(_CLOCK.search(text := plain(element))) and has_year(text)
    return element.tag == "time" or is_named(element, _STAMP)


def _is_in_a_sentence(stamp: HtmlElement, holder: HtmlElement) -> bool:
    if holder.tag != "p":
        return bool(holder.tag == "blockquote")
    return not (_CLOCK.search(shown := plain(stamp)) and plain(holder).startswith(shown))


def _in_holders(stamps: _Parts, layout: Layout) -> _Parts:
    kinds: dict[tuple[str, str], list[HtmlElement]] = defaultdict(list)
    for holder in stamps:
        if holder not in layout.around_headline:
            kinds[kind(holder)].append(holder)
    commonest: list[HtmlElement] = max(kinds.values(), key=len, default=[])
    holders = set(commonest)
    holders -= with_ancestors(up for holder in holders for up in holder.xpath(".."))
    return {found[0]: [holder] for holder, found in stamps.items() if holder in holders}


def _in_a_row(stamps: _Parts, with_prose: set[HtmlElement]) -> _Parts:
    """Where one element holds stamps and paragraphs by turns."""
    row = max(stamps.values(), key=len, default=[])
    ends = set(row)
    parts = {stamp: list(takewhile(lambda e: e not in ends, stamp.itersiblings())) for stamp in row}
    return {stamp: own for stamp, own in parts.items() if with_prose.intersection(own)}


def with_posts(body: list[str], posts: list[Post]) -> list[str]:
    """The body's own prose, which introduces the blog, and then the posts."""
    posted = {key(line)[-_ENDING:] for post in posts for line in post.lines}
    prose = (line for line in body if key(line)[-_ENDING:] not in posted and not is_byline(line))
    return [*prose, *(line for post in posts for line in post.lines)]


def _post(stamp: HtmlElement, parts: list[HtmlElement], lang: str) -> Post | None:
    shown = " ".join(shown_text(stamp, spaced=True).split())[:_LONGEST_STAMP]
    moment = next((time.get("datetime", "") for time in stamp.iter("time")), "").strip()
    # The day that is shown is the publisher's; the attribute is often in UTC.
    days = [day for day, *_ in lone_days(shown, lang)]
    with suppress(ValueError):
        days.append(date.fromisoformat(moment[:10]))
    if not days or not is_news_year(days[0].year):
        return None
    blocks = (block for part in parts for block in part.iter("p", "li", *_HEADINGS))
    texts = (shown_text(b) for b in blocks if b.tag != "li" or not b.xpath(".//a | .//p"))
    lines = (line.removeprefix(shown).strip() for text in texts for line in text.split("\n"))
    heading = post_heading(days[0], shown if _CLOCK.search(shown) or has_year(shown) else "")
    clock = _CLOCK.search(shown)
    order = moment or (clock[0].zfill(5) if clock else "")
    return Post(days[0], order, [heading, *dict.fromkeys(filter(None, lines))])
