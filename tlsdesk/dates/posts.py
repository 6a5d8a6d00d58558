"""A live blog is one text, in which each post counts "today" from the day that heads it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from tlsdesk.domain.corpus.articles import Mention, MentionKind, Precision

_HEADING = re.compile(r"^◆ (\d{4}-\d\d-\d\d)(?: · .{1,60})?$", re.M)


def post_heading(day: date, shown: str) -> str:
    return f"◆ {day} · {shown}".rstrip(" ·.")


def tag_by_post(
    text: str, published: date | None, tag: Callable[[str, date | None], list[Mention]]
) -> list[Mention]:
    headings = list(_headings(text))
    ends = [*(heading.start() for heading, _ in headings), len(text)]
    mentions = tag(text[: ends[0]], published)
    for (heading, day), end in zip(headings, ends[1:], strict=True):
        at = heading.end()
        own = tag(post := text[at:end], day)
        # It dates the post's opening, unless that tells of another time.
        opening = len(post) - len(post.lstrip("\n").partition("\n")[2])
        is_of_its_day = all(m.value[:10] == str(day) for m in own if m.start < opening)
        kind = MentionKind.EXPLICIT if is_of_its_day else MentionKind.STAMP
        why = f"'{text[heading.start(1) : at]}', the day of this post"
        mentions.append(Mention(heading.start(1), at, str(day), Precision.DAY, kind, why))
        mentions += (m._replace(start=m.start + at, end=m.end + at) for m in own)
    return mentions


def _headings(text: str) -> Iterator[tuple[re.Match[str], date]]:
    for heading in _HEADING.finditer(text) if "◆" in text else ():
        with suppress(ValueError):
            yield heading, date.fromisoformat(heading[1])
