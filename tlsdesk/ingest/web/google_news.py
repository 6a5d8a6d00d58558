"""Search Google News through the GoogleNews package, which writes the query and reads the page.

The package would also fetch the page, with no timeout, cancel or offline switch. So it is run
twice without a network: once for its request, and once on the answer that we fetched.
"""

import io
import re
import urllib.parse
import urllib.request
import warnings
from contextlib import suppress
from datetime import date, timedelta
from types import FunctionType, SimpleNamespace
from typing import Any

from babel.core import get_global

from tlsdesk.domain.corpus.collections import Outcome, Task
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.readers.feeds import parse_feed
from tlsdesk.ingest.web.addresses import tidied
from tlsdesk.ingest.web.exchange import Answer, Request
from tlsdesk.ingest.web.results import Result, ended, found_by, hit
from tlsdesk.ingest.web.services import GOOGLE

FULL_PAGE = 90
"""Google gives about 100 results at most, so a page with this many probably hides more."""

_RESULT = {"data-node-index": re.compile("^1;")}
_ARTICLE_LINK = re.compile(r"/(?:read|articles)/([\w-]+)")
_EMPTY_FEED = re.compile(rb"\A(?!.*/(?:read|articles)/).*</rss>\s*\Z", re.S)
_EDITION_LANGUAGES = {"pt": ("pt-BR", "pt-419"), "zh": ("zh-CN", "zh-Hans"), "nb": ("no", "no")}
_MARGIN = timedelta(1)  # "after:" and "before:" may leave out their own day, in any time zone.


def _run_package(search: Task, page: bytes) -> Any:
    from GoogleNews import GoogleNews

    assert search.first
    assert search.last
    start, end = (f"{day:%m/%d/%Y}" for day in (search.first - _MARGIN, search.last + _MARGIN))
    news = GoogleNews(lang=search.lang, start=start, end=end)
    news.enableException()
    request = SimpleNamespace(
        Request=urllib.request.Request, quote=urllib.parse.quote, urlopen=lambda _: io.BytesIO(page)
    )
    # A copy of the method with other globals, so that nothing changes for anyone else.
    method = GoogleNews.get_news
    scope = {"urllib": SimpleNamespace(request=request), "print": lambda _: None}
    get_news = FunctionType(method.__code__, method.__globals__ | scope, None, method.__defaults__)
    # It calls `findAll`. Were that warning an error, it would drop every title in silence.
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="GoogleNews")
    get_news(news, search.title)
    return news


def edition(lang: str) -> dict[str, str]:
    """That of the country where the language is most used. Without one, Google redirects."""
    lang, code = _EDITION_LANGUAGES.get(lang, (lang, lang))
    country = get_global("likely_subtags").get(lang.partition("-")[0], "US").rpartition("_")[2]
    return {"hl": lang, "gl": country, "ceid": f"{country}:{code}"}


def search_request(search: Task, path: str = "") -> Request:
    """For the page of results, or with the path "/rss" for the same search as a feed."""
    news = _run_package(search, b"<html></html>")
    query = news.url.removeprefix(GOOGLE.real_url).rpartition("&hl=")[0]
    named = urllib.parse.urlencode(edition(search.lang), safe=":")
    return Request(f"{GOOGLE.url}{path}{query}&{named}", None, news.headers)


def read_page(search: Task, answer: Answer) -> Result | None:
    """None if it shows no results, since an empty page cannot be told from a new design."""
    news = _run_package(search, answer.body)
    # The package's own dates are guessed from phrases such as "3 days ago", and mostly missing.
    elements = news.content.find_all("c-wiz", attrs=_RESULT)
    hits = [
        hit(search, link, _day(element), result["title"], result["media"], answer.server)
        for result, element in zip(news.results(), elements, strict=True)
        if (link := _link(result["link"] or "")) and one_line(result["title"])
    ]
    return _found(search, hits) if hits and 2 * len(hits) >= len(elements) else None


def read_feed(search: Task, answer: Answer) -> Result:
    try:
        items = parse_feed(answer.body, answer.url, answer.charset)
    except InputError:
        items = None
    hits = [
        hit(search, link, item.published, title, item.outlet, answer.server)
        for item in items or ()
        for title in [item.title.removesuffix(f" - {item.outlet}")]
        if (link := _link(item.url) or tidied(item.url))
    ]
    if not hits and not (items == [] and _EMPTY_FEED.search(answer.body)):
        cause = "the answer is not a list of results as tlsdesk knows it; Google may have changed"
        return ended(search, Outcome.FAILED, cause, may_retry=True)
    return _found(search, hits)


def _link(url: str) -> str:
    """The same for a result of the page and of the feed."""
    found = _ARTICLE_LINK.search(url)
    is_googles = url.startswith(GOOGLE.real_url) or GOOGLE.serves(url)
    return f"{GOOGLE.url}/read/{found[1]}" if found and is_googles else ""


def _found(search: Task, hits: list[Task]) -> Result:
    return found_by(search, hits, GOOGLE.name, is_full=len(hits) >= FULL_PAGE)


def _day(element: Any) -> date | None:
    if time := element.find("time", datetime=True):
        with suppress(ValueError):
            return date.fromisoformat(time["datetime"][:10])
    return None
