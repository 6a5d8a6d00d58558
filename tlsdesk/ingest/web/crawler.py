"""Work through tasks on a thread of their own: hosts side by side, and each host's in turn."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

import anyio
from anyio.from_thread import BlockingPortal, start_blocking_portal

from tlsdesk.analysis.batches import MOST_WORKERS
from tlsdesk.domain.corpus.collections import Outcome, SearchSource, Task, TaskKind
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.ingest.web import gdelt, google_links, google_news, pages, wayback
from tlsdesk.ingest.web.addresses import server_of, tidied
from tlsdesk.ingest.web.exchange import Answer, FetchError, Request
from tlsdesk.ingest.web.fetcher import Fetcher
from tlsdesk.ingest.web.results import Result, ended
from tlsdesk.ingest.web.services import GDELT, GOOGLE, WAYBACK
from tlsdesk.system.processes import Processes

Value = TypeVar("Value")

MOST_HOSTS_AT_ONCE = 32
# Below these, worker processes would take longer to start than the reading takes.
_MANY_TASKS = 60
_LARGE_BODY = 2_000_000
_SERVICES = {SearchSource.GOOGLE: GOOGLE, SearchSource.GDELT: GDELT}


@contextmanager
def crawling(rests: dict[str, float]) -> Iterator["Crawler"]:
    """Leaving by an exception drops every request at once."""
    with Processes(MOST_WORKERS, lambda: None) as processes, start_blocking_portal() as portal:
        yield Crawler(portal, _Errands(Fetcher(rests), processes))


class Crawler:
    def __init__(self, portal: BlockingPortal, errands: "_Errands") -> None:
        self._portal, self._errands = portal, errands
        self._lines: dict[str, deque[Task]] = {}
        self._idle_hosts: deque[str] = deque()
        self._running: dict[Future[Result], str] = {}
        self.pending = 0

    def add(self, task: Task) -> None:
        host = server_of(_SERVICES[task.source].url if task.kind == TaskKind.SEARCH else task.url)
        if host not in self._lines:
            self._lines[host] = deque()
            self._idle_hosts.append(host)
        self._lines[host].append(task)
        self.pending += 1
        self._errands.is_large_job |= self.pending >= _MANY_TASKS

    def results(self, seconds: float) -> list[Result]:
        """Those that are ready, waiting this long for the first."""
        while self._idle_hosts and len(self._running) < MOST_HOSTS_AT_ONCE:
            host = self._idle_hosts.popleft()
            future = self._portal.start_task_soon(self._errands.run, self._lines[host].popleft())
            self._running[future] = host
        wait(self._running, seconds, FIRST_COMPLETED)
        ready = [future for future in self._running if future.done()]
        self.pending -= len(ready)
        for host in map(self._running.pop, ready):
            if self._lines[host]:
                self._idle_hosts.append(host)
            else:
                del self._lines[host]
        return [future.result() for future in ready]


class _Errands:
    """What each kind of task takes. It runs in the event loop, and keeps slow work off it."""

    def __init__(self, fetcher: Fetcher, processes: Processes) -> None:
        self._fetcher, self._processes = fetcher, processes
        self._one_thread = anyio.Lock()
        self.is_large_job = False

    async def run(self, task: Task) -> Result:
        try:
            return await self._attempt(task)
        except FetchError as error:
            is_unresolved = not task.url or google_links.link_id(task.url)
            outcome = Outcome.HEADLINE_ONLY if is_unresolved and task.has_text else error.outcome
            failure = ended(task, outcome, str(error), may_retry=error.may_retry)
        except TlsdeskError:
            raise
        except Exception as error:  # One odd page must not stop the queue for good.
            failure = ended(task, Outcome.FAILED, f"it could not be read: {error!r}")
        if task.has_text:
            return await self._aside(pages.with_headline, failure)
        return failure

    async def _attempt(self, task: Task) -> Result:
        fetcher = self._fetcher
        if task.kind == TaskKind.SEARCH and task.source == SearchSource.GDELT:
            answer = await fetcher.ask_service(GDELT, gdelt.search_request(task))
            return await self._aside(gdelt.read_results, task, answer)
        if task.kind == TaskKind.SEARCH:
            return await self._search_google(task)
        if dead := wayback.wanted_link(task.url):
            return await self._from_archive(task, dead)
        if not task.url:
            raise FetchError(Outcome.FAILED, "the feed gives no link")
        if link := google_links.link_id(task.url):
            url = tidied(await google_links.resolve(link, fetcher))
            if google_links.link_id(url):
                raise FetchError(Outcome.FAILED, "Google's link leads only to another")
            return Result(replace(task, url=url, named_by=task.named_by or "Google News"))
        if task.url.startswith(f"{GOOGLE.url}/rss") and task.named_by is None:
            answer = await fetcher.ask_service(GOOGLE, Request(task.url, None))
        else:
            answer = await fetcher.get(task.url, task.named_by)
        return await self._read(task, answer)

    async def _search_google(self, search: Task) -> Result:
        """Its page of results, or its feed where that fails or shows none."""
        try:
            request = await self._aside(google_news.search_request, search)
            answer = await self._fetcher.ask_service(GOOGLE, request)
            if result := await self._aside(google_news.read_page, search, answer):
                return result
            why = "its page showed no results"
        except FetchError as error:
            why = str(error)
        request = await self._aside(google_news.search_request, search, "/rss")
        try:
            answer = await self._fetcher.ask_service(GOOGLE, request)
        except FetchError as error:
            if why in str(error):
                return ended(search, error.outcome, why, may_retry=True)
            return ended(search, error.outcome, f"{why}; for its feed, {error}", may_retry=True)
        task, hits, _ = await self._aside(google_news.read_feed, search, answer)
        return Result(replace(task, detail=f"{task.detail} (Google's feed, as {why})"), hits)

    async def _from_archive(self, task: Task, link: str) -> Result:
        for copy in await wayback.earliest_copies(link, self._fetcher):
            answer = await self._fetcher.ask_service(WAYBACK, Request(copy.url("id_"), None))
            if (result := await self._read(task, answer, copy)).task.outcome == Outcome.ADDED:
                break
        return result._replace(task=replace(result.task, may_retry=False))

    async def _read(self, task: Task, answer: Answer, copy: wayback.Copy | None = None) -> Result:
        # PDFium must not run on two threads, and an import may be using it.
        apart = len(answer.body) > _LARGE_BODY or pages.is_pdf(answer)
        return await self._aside(pages.read_answer, task, answer, copy, apart=apart)

    async def _aside(
        self, work: Callable[..., Value], *arguments: object, apart: bool = False
    ) -> Value:
        if apart or self.is_large_job:
            future = self._processes.submit(work, *arguments)
            return await anyio.to_thread.run_sync(
                self._processes.result, future, abandon_on_cancel=True
            )
        async with self._one_thread:
            return await anyio.to_thread.run_sync(work, *arguments, abandon_on_cancel=True)
