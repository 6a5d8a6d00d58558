"""What may leave the project: printable text, public links, and no local path."""

import re
from dataclasses import replace
from typing import TypeVar

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.wording import one_line
from tlsdesk.text.links import EMAIL_ADDRESS, host, public_link, with_public_links

Header = TypeVar("Header", bound=ArticleHeader)

_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LOCAL_PATH = re.compile(r"[/\\~]|\.\.?[/\\]|[a-z]:[/\\]|file:", re.IGNORECASE)
_MESSAGE = re.compile(r".*\.eml(?:\.gz)?", re.IGNORECASE)


def inline(text: str) -> str:
    """An override left open would turn round whatever a report sets after it."""
    return one_line(_DIRECTION_OVERRIDES.sub("", text))


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    start = text[: most - 1]
    return (start.rpartition(" ")[0] if " " in start[most // 2 :] else start).rstrip(",;:") + "…"


def public(article: Header) -> Header:
    """With nothing in its fields that tells who read it, or where it is kept."""
    url, outlet = public_link(article.url), article.outlet
    if outlet and outlet.casefold() == host(article.url):  # It may be a proxy, or this machine.
        outlet = host(url)
    elif _LOCAL_PATH.match(outlet):  # A table's "source" column may hold anything.
        outlet = _file_name(outlet)
    return replace(
        article,
        url=url,
        title=with_public_links(article.title),
        outlet=EMAIL_ADDRESS.sub(lambda m: m[0].partition("@")[2], with_public_links(outlet)),
        source=_file_name(article.source),
    )


def _file_name(source: str) -> str:
    """A folder may be named after its owner, and a saved message after the subject they typed."""
    name = re.split(r"[/\\]", re.sub(r"(?i)(?:, )?https?://.*", "", source))[-1]
    return "e-mail" if _MESSAGE.fullmatch(name) else inline(name)
