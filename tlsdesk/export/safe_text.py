"""What may leave the project: printable text, web addresses, and no local path."""

import re
from dataclasses import replace
from typing import TypeVar
from urllib.parse import quote, urlsplit

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.text.decoding import tidy

Header = TypeVar("Header", bound=ArticleHeader)

_BREAKS = re.compile(r"[ \t\n]+")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f]{1,2000}", re.IGNORECASE)
_LOCAL_PATH = re.compile(r"[/\\~]|\.\.?[/\\]|[a-z]:[/\\]|file:", re.IGNORECASE)
_UNSAFE_IN_A_LINK = re.compile(r"""["<>\\^`{|}]|[^\w!-~]""")


def one_line(text: str) -> str:
    """An override left open would turn round whatever a report sets after it."""
    return _BREAKS.sub(" ", _DIRECTION_OVERRIDES.sub("", tidy(text)))


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    start = text[: most - 1]
    return (start.rpartition(" ")[0] if " " in start[most // 2 :] else start).rstrip(",;:") + "…"


def web_address(url: str) -> str:
    """Empty for any other kind, such as `file:`. A user name and password in it are dropped."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    if not _WEB_ADDRESS.fullmatch(url) or not parts.hostname:
        return ""
    if "@" in parts.netloc:
        url = url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
    return _UNSAFE_IN_A_LINK.sub(lambda found: quote(found[0]), url)


def without_local_outlet(article: Header) -> Header:
    """A table's "source" column may hold a path, and a `file:` address names a machine."""
    if _LOCAL_PATH.match(article.outlet):
        return replace(article, outlet=file_name(article.outlet))
    is_machine = article.url.casefold().startswith(f"file://{article.outlet.casefold()}/")
    return replace(article, outlet="") if is_machine else article


def file_name(source: str) -> str:
    """Even the folder that was imported may be named after its owner."""
    return one_line(re.split(r"[/\\]", source)[-1])
