"""Posts on X, Bluesky and Telegram, as their exports and services give them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source
from tlsdesk.ingest.findings import Finding, failure
from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.ingest.parsers.records import facts_by_name, record_article

_PRIVATE = "it is from a chat that may be private"
_BLUESKY_POST = "app.bsky.feed.post"
_BLUESKY_ADDRESS = re.compile(r"at://([\w:.-]+)/app\.bsky\.feed\.post/(\w+)")
_NESTING = 4
_CLASS = "*[contains(concat(' ', @class, ' '), ' {} ')]".format


class Post(NamedTuple):
    """Its fields hold whatever the file has."""

    text: Any = ""
    published: Any = ""
    outlet: Any = ""
    url: Any = ""
    held: str = ""


def posts_in(value: Any, depth: int = _NESTING) -> list[Post]:
    """None at all if it is of none of these services. One that is no message has no text."""
    match value:
        case {"messages": list(messages), "type": str(kind)}:
            held = "" if kind.startswith("public_") else _PRIVATE
            return [_telegram(message, value.get("name"), held) for message in messages]
        case {"data": [dict(first), *_] as tweets} if _is_tweet(first, value):
            includes = _part(value, "includes")
            users, others = (_by_id(includes.get(name)) for name in ("users", "tweets"))
            return [_tweet(tweet, users, others) for tweet in tweets]
        case dict() if _is_tweet(value, {}):
            return [_tweet(value, {}, {})]
        case {"record": {"text": _, "createdAt": _}} | {"value": {"text": _, "createdAt": _}}:
            return [_bluesky(value, value.get("record") or value["value"])]
        case {"$type": "app.bsky.feed.post"}:
            return [_bluesky({}, value)]
        case list() if depth and any(posts_in(item, depth - 1) for item in value[:3]):
            return [post for item in value for post in posts_in(item, depth - 1) or [Post()]]
        case dict() if depth:
            holders = ("chats", "list", "statuses", "tweet", "feed", "posts", "post", "records")
            inner = next((value[key] for key in (*holders, "commit") if key in value), None)
            return posts_in(inner, depth - 1) if inner else []
    return []


def _part(record: Any, name: str) -> dict[str, Any]:
    found = record.get(name) if isinstance(record, dict) else None
    return found if isinstance(found, dict) else {}


def _by_id(records: Any) -> dict[str, dict[str, Any]]:
    listed = records if isinstance(records, list) else []
    return {str(record.get("id")): record for record in listed if isinstance(record, dict)}


def _is_tweet(record: dict[str, Any], page: dict[str, Any]) -> bool:
    if "edit_history_tweet_ids" in record or ("author_id" in record and "includes" in page):
        return True
    return "id_str" in record and ("text" in record or "full_text" in record)


def _tweet(tweet: Any, users: dict[str, Any], others: dict[str, Any]) -> Post:
    """A repost is cut short, so it is given as the post that it repeats, with that one's day."""
    if not isinstance(tweet, dict):
        return Post()
    repeated = (
        others.get(number) or each
        for number, each in _by_id(tweet.get("referenced_tweets")).items()
        if each.get("type") == "retweeted"
    )
    original = _part(tweet, "retweeted_status") or next(repeated, {})
    tweet = original if "created_at" in original else tweet
    user = _part(tweet, "user") or _part(tweet, "author") or users.get(str(tweet.get("author_id")))
    name = user and (user.get("screen_name") or user.get("username"))
    whole = _part(tweet, "note_tweet") or _part(tweet, "extended_tweet") or tweet
    number = tweet.get("id_str") or tweet.get("id")
    return Post(
        whole.get("full_text") or whole.get("text"),
        tweet.get("created_at"),
        name and f"@{name}",
        number and f"https://x.com/{name or 'i'}/status/{number}",
        "it is from a protected account" if user and user.get("protected") else "",
    )


def _bluesky(post: dict[str, Any], record: Any) -> Post:
    handle, found = (
        _part(post, "author").get("handle"),
        _BLUESKY_ADDRESS.match(str(post.get("uri"))),
    )
    url = found and f"https://bsky.app/profile/{handle or found[1]}/post/{found[2]}"
    if not isinstance(record, dict):
        return Post()
    return Post(record.get("text"), record.get("createdAt"), handle and f"@{handle}", url)


def _telegram(message: Any, chat: Any, held: str) -> Post:
    if not isinstance(message, dict) or message.get("type") == "service":
        return Post()
    parts = message["text"] if isinstance(message.get("text"), list) else [message.get("text")]
    text = "".join(str((p.get("text") if isinstance(p, dict) else p) or "") for p in parts)
    return Post(text, message.get("date"), message.get("forwarded_from") or chat, held=held)


def telegram_page_posts(markup: str) -> list[Post]:
    """Its HTML does not say what kind of chat it is, but in a channel only the channel writes."""
    page = parse_html(markup)
    chat = one_line(page.xpath(f"string(//{_CLASS('page_header')}//{_CLASS('text')})"))
    bodies = page.xpath(f"//{_CLASS('message')}/*[@class = 'body']")
    writers = {one_line(n.text) for body in bodies for n in body.xpath(_CLASS("from_name"))}
    held = "" if writers == {chat} else _PRIVATE
    return [
        Post(
            "\n".join(map(shown_text, body.xpath(".//*[@class = 'text']"))),
            "-".join(body.xpath(f"string({_CLASS('date')}/@title)")[:10].split(".")[::-1]),
            chat,
            held=held,
        )
        for body in bodies
    ]


def read_bluesky_repository(source: Source) -> Iterator[Finding]:
    import libipld

    data = source.read_bytes(MAX_MARKUP_BYTES)
    try:
        _, blocks = libipld.decode_car(data)
    except (ValueError, RecursionError) as error:
        raise InputError("a damaged Bluesky export, or not one at all") from error
    records = (block for block in blocks.values() if isinstance(block, dict))
    posts = [_bluesky({}, record) for record in records if record.get("$type") == _BLUESKY_POST]
    return read_posts(source, posts, source.capture(data))


def read_posts(source: Source, posts: list[Post], capture: Capture) -> Iterator[Finding]:
    if not any(post.text for post in posts):
        raise InputError("it holds no posts with text")
    yield from post_articles(source, source.name, capture, posts)


def post_articles(
    source: Source, within: str, capture: Capture, posts: list[Post], *, is_line: bool = False
) -> Iterator[Finding]:
    """The language that a service guessed is not used."""
    place = facts_by_name(source)
    for number, (*values, held) in enumerate(posts, 1):
        name = within if is_line and len(posts) == 1 else f"{within}, post {number}"
        fields = dict(zip(Post._fields, (str(value or "") for value in values), strict=False))
        fields |= dict.fromkeys(("title", "lang", "topic"), "")
        source.share_read = source.share_read if is_line else number / len(posts)
        try:
            if fields["text"]:
                found = record_article(source, name, capture, place, fields, source.day_first)
                yield replace(found, document=replace(found.document, held=held))
        except InputError as error:
            yield from failure(source.name, name, error)
