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
from dataclasses import replace
from datetime import date, timedelta
from types import FunctionType, SimpleNamespace
from typing import Any

from tlsdesk.domain.corpus.collections import Outcome, Task, TaskKind
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.ingest.web.exchange import Answer, Request
from tlsdesk.ingest.web.google_links import REAL_SERVICE, service
from tlsdesk.ingest.web.results import Result, ended

FULL_PAGE = 90
"""Google gives about 100 results at most, so a page with this many probably hides more."""

_RESULT = {"data-node-index": re.compile("^1;")}
_ARTICLE_LINK = re.compile("/(?:read|articles)/")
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


def search_request(search: Task) -> Request:
    news = _run_package(search, b"<html></html>")
    return Request(service() + news.url.removeprefix(REAL_SERVICE), None, news.headers)


def read_results(search: Task, answer: Answer) -> Result:
    news = _run_package(search, answer.body)
    # The package's own dates are guessed from phrases such as "3 days ago", and mostly missing.
    elements = news.content.find_all("c-wiz", attrs=_RESULT)
    hits = {
        link: Task(
            TaskKind.PAGE,
            service() + link.removeprefix(REAL_SERVICE).partition("?")[0],
            search.lang,
            day := _day(element),
            day,
            one_line(result["title"]),
            one_line(result["media"]),
            named_by=answer.server,
            outcome=Outcome.SPARE,
        )
        for result, element in zip(news.results(), elements, strict=True)
        if _ARTICLE_LINK.search(link := result["link"] or "")
    }
    if not hits and (news.content.find(href=_ARTICLE_LINK) or not news.content.find("c-wiz")):
        cause = "the answer is not a page of results as tlsdesk knows it; Google may have changed"
        return ended(search, Outcome.FAILED, cause, may_retry=True)
    return _within_window(search, list(hits.values()))


def _within_window(search: Task, hits: list[Task]) -> Result:
    first, last = search.first or date.min, search.last or date.max
    kept = [hit for hit in hits if first <= (hit.first or first) <= last]
    detail = counted(len(kept), "result")
    if len(kept) < len(hits):
        detail += f", and {len(hits) - len(kept)} of other days"
    if len(hits) >= FULL_PAGE:
        outcome = Outcome.CAPPED if kept else Outcome.FAILED
        detail += "; Google gives no more for one query"
    else:
        outcome = Outcome.LISTED if kept else Outcome.NO_NEWS
    return Result(replace(search, outcome=outcome, detail=detail), kept)


def _day(element: Any) -> date | None:
    if time := element.find("time", datetime=True):
        with suppress(ValueError):
            return date.fromisoformat(time["datetime"][:10])
    return None
