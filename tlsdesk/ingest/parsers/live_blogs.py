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
from tlsdesk.ingest.parsers.bylines import is_byline, lone_days
from tlsdesk.ingest.parsers.markup import shown_text
from tlsdesk.ingest.parsers.page_layout import Layout, is_named, kind, with_ancestors

_STAMP = re.compile(r"(?<![a-z])(?:time|date)")
_LIVE = re.compile(r"(?<![a-z])live(?![rs])")
_LONGEST_STAMP = 60
_CLOCK_OR_YEAR = re.compile(r"\d[:.h]\d\d|\d{4}")


class Post(NamedTuple):
    day: date
    moment: str
    lines: list[str]


def live_posts(layout: Layout, lang: str, body: list[str]) -> list[Post]:
    """Oldest first. Dated parts of one kind are posts if `body` draws on them, or they say so."""
    with_prose = with_ancestors(layout.prose)
    kinds: dict[tuple[str, str], dict[HtmlElement, HtmlElement]] = defaultdict(dict)
    for stamp in layout.tree.iter("time", "span", "div", "p"):
        if (stamp.tag == "time" or is_named(stamp, _STAMP)) and stamp not in with_prose:
            holder = next((a for a in stamp.iterancestors() if a in with_prose), None)
            if holder is not None and holder.tag not in ("p", "blockquote"):
                kinds[kind(holder)].setdefault(holder, stamp)
    found = max(kinds.values(), key=len, default={})
    holding = with_ancestors(up for holder in found if (up := holder.getparent()) is not None)
    holders = [h for h in found if h not in layout.around_headline and h not in holding]
    if len(holders) < 2:
        return []
    posts = [post for holder in holders if (post := _post(holder, found[holder], lang))]
    is_called_live = any(is_named(e, _LIVE) for e in (holders[0], *holders[0].xpath("..")))
    kept = {line for line in body if len(line) > _LONGEST_STAMP}
    is_in_body = any(line in kept for post in posts for line in post.lines)
    return sorted(posts) if len(posts) == len(holders) and (is_called_live or is_in_body) else []


def with_posts(body: list[str], posts: list[Post]) -> list[str]:
    """What introduces the blog, and then the posts."""
    posted = {line for post in posts for line in post.lines}
    introduction = takewhile(lambda line: line.removeprefix("- ") not in posted, body)
    prose = (line for line in introduction if not is_byline(line))
    return [*prose, *(line for post in posts for line in post.lines)]


def _post(holder: HtmlElement, stamp: HtmlElement, lang: str) -> Post | None:
    shown = " ".join(shown_text(stamp, spaced=True).split())[:_LONGEST_STAMP]
    moment = next((time.get("datetime", "") for time in stamp.iter("time")), "").strip()
    # The day that is shown is the publisher's; the attribute is often in UTC.
    days = [day for day, *_ in lone_days(shown, lang)]
    with suppress(ValueError):
        days.append(date.fromisoformat(moment[:10]))
    if not days or not is_news_year(days[0].year):
        return None
    blocks = holder.xpath(".//p | .//h2 | .//h3 | .//h4 | .//li[not(.//a)]")
    texts = (shown_text(b) for b in blocks if b is not stamp and stamp not in b.iter(stamp.tag))
    lines = dict.fromkeys(line for text in texts for line in text.split("\n") if line)
    heading = post_heading(days[0], shown if _CLOCK_OR_YEAR.search(shown) else "")
    return Post(days[0], moment, [heading, *lines])
