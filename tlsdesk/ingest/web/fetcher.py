"""Fetch politely: one request at a time to a host, spaced, and as robots.txt and 429s ask."""

import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import responses
from urllib.parse import urljoin, urlsplit

import anyio
from protego import Protego

from tlsdesk.domain.corpus.collections import CONSENT, Outcome
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.web.addresses import checked_url, server_of
from tlsdesk.ingest.web.exchange import (
    AGENT,
    Answer,
    FetchError,
    Request,
    UnreachableError,
    exchange,
    new_client,
)
from tlsdesk.ingest.web.services import GOOGLE, Service

_MOST_REDIRECTS = 10
_ATTEMPTS = 3
_LONGEST_REST = 24 * 3600
_ROBOTS_BYTES = 512_000  # RFC 9309 asks for this much to be read.
_ROUTE = re.compile(r"(?<=/articles/).*|\?.*")
_CONSENT_PAGE = re.compile(r"https?://(?:consent\.|[^/]+/consent(?:[/?]|$))")
_CONSENT_FORM = re.compile(rb"""<form[^<>]{0,300}action=["']?https?://consent\.""")
_A_LINK = re.compile(rb"/read/|data-n-a-sg")
_REFUSALS = {
    **dict.fromkeys((401, 402), Outcome.PAYWALLED),
    **dict.fromkeys((403, 451), Outcome.BLOCKED),
}


@dataclass(frozen=True, slots=True)
class Manners:
    """In seconds."""

    spacing: float = 1
    service_spacing: float = 2
    back_off: float = 5
    longest_wait: float = 60
    silence: float = 20
    whole_answer: float = 60


MANNERS = Manners()


@dataclass(slots=True)
class _Host:
    turn: anyio.Lock = field(default_factory=anyio.Lock)
    robots_turn: anyio.Lock = field(default_factory=anyio.Lock)
    robots: dict[str, Protego] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)
    spacing: float = 0
    back_off: float = 1
    next_request: float = 0
    failures_in_a_row: int = 0
    given_up: FetchError | None = None


class Fetcher:
    def __init__(self, rests: dict[str, float]) -> None:
        """`rests` holds the time until which each host asked to be left alone, and is kept up."""
        self._rests = rests
        self._client = new_client(MANNERS.silence)
        self._hosts: dict[str, _Host] = defaultdict(_Host)

    async def get(self, url: str, named_by: str | None) -> Answer:
        return _successful(await self._follow(Request(url, named_by), heed_robots=True))

    async def ask_service(self, service: Service, request: Request) -> Answer:
        """Google's redirect to a publisher is handed back. What it refuses is asked only once."""
        server, route = server_of(request.url), _ROUTE.sub("", request.url)
        host = self._hosts[server]
        host.spacing = MANNERS.service_spacing * service.spacing
        host.back_off = service.back_off
        for _ in range(_MOST_REDIRECTS):
            if route in host.refusals:
                raise FetchError(Outcome.BLOCKED, host.refusals[route], may_retry=True)
            answer = await self._ask(request)
            moved = urlsplit(answer.moved_to or "")
            if moved.path.startswith("/sorry"):
                cause = f"{service.name} asks for proof of a human reader"
                host.given_up = FetchError(Outcome.BLOCKED, cause, may_retry=True)
                raise host.given_up
            if _CONSENT_PAGE.match(answer.moved_to or "") or _is_a_consent_form(answer):
                host.refusals[route] = CONSENT.replace(GOOGLE.name, service.name)
            elif answer.status == 403 and service == GOOGLE:
                host.refusals[route] = _answered(answer)
            elif answer.moved_to is None:
                return _successful(answer)
            elif moved.netloc != server and service == GOOGLE:
                return answer
            elif moved.netloc != server:
                cause = f"{service.name} redirects to {moved.hostname}"
                raise FetchError(Outcome.FAILED, cause, may_retry=True)
            else:
                request = Request(answer.moved_to, answer.server, request.headers)
        raise FetchError(Outcome.FAILED, "it redirects without end", may_retry=True)

    async def _follow(self, request: Request, *, heed_robots: bool) -> Answer:
        visited: list[str] = []
        # A page may send us round once, to set a cookie.
        while len(visited) <= _MOST_REDIRECTS and visited.count(request.url) < 2:
            visited.append(request.url)
            try:
                checked_url(request.url)
            except InputError as error:
                raise FetchError(Outcome.FAILED, str(error)) from error
            if heed_robots:
                await self._check_robots(request)
            answer = await self._ask(request)
            if answer.moved_to is None:
                return answer
            if heed_robots and _CONSENT_PAGE.match(answer.moved_to):
                cause = "the site shows no article, but asks for consent to cookies"
                raise FetchError(Outcome.BLOCKED, cause, may_retry=True)
            request = Request(answer.moved_to, answer.server)
        raise FetchError(Outcome.FAILED, "it redirects without end")

    async def _check_robots(self, request: Request) -> None:
        host, url = self._hosts[server_of(request.url)], urljoin(request.url, "/robots.txt")
        async with host.robots_turn:
            if url not in host.robots:
                rules = Protego.parse(await self._robots(host, replace(request, url=url)))
                host.robots[url] = rules
                host.spacing = max(host.spacing, min(rules.crawl_delay(AGENT) or 0, _LONGEST_REST))
        if not host.robots[url].can_fetch(request.url, AGENT):
            raise FetchError(Outcome.BLOCKED, "its robots.txt forbids it")

    async def _robots(self, host: _Host, request: Request) -> str:
        """RFC 9309: where there is none, all is allowed; while it cannot be read, nothing is."""
        try:
            answer = await self._follow(request, heed_robots=False)
        except FetchError as error:
            if error.may_retry or error.outcome == Outcome.BLOCKED:
                raise
            return ""
        if answer.status >= 500:
            cause = f"its robots.txt could not be read ({answer.status})"
            host.given_up = FetchError(Outcome.FAILED, cause, may_retry=True)
            raise host.given_up
        return answer.body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace")

    async def _ask(self, request: Request) -> Answer:
        server = server_of(request.url)
        host = self._hosts[server]
        async with host.turn:
            for attempt in range(_ATTEMPTS):
                await self._wait_for(server)
                answer = await self._exchange(host, request)
                if answer.status not in (429, 503):
                    return answer
                asked = seconds_to_wait(answer.headers.get("retry-after", ""), time.time())
                usual = min(MANNERS.back_off * host.back_off * 2**attempt, MANNERS.longest_wait)
                self._rests[server] = time.time() + (asked or usual)
            outcome = Outcome.BLOCKED if answer.status == 429 else Outcome.FAILED
            host.given_up = FetchError(outcome, _answered(answer), may_retry=True)
            raise host.given_up

    async def _wait_for(self, server: str) -> None:
        host = self._hosts[server]
        if host.given_up:
            cause = f"not asked, because earlier {host.given_up}"
            raise FetchError(host.given_up.outcome, cause, may_retry=True)
        until = max(host.next_request, self._rests.get(server, 0))
        if until - time.time() > MANNERS.longest_wait:
            cause = f"{server} asks to be left until {datetime.fromtimestamp(until):%d %b %H:%M}"
            raise FetchError(Outcome.BLOCKED, cause, may_retry=True)
        await anyio.sleep(max(0, until - time.time()))

    async def _exchange(self, host: _Host, request: Request) -> Answer:
        try:
            answer = await exchange(self._client, request, MANNERS.whole_answer)
        except UnreachableError as error:
            host.failures_in_a_row += 1
            if host.failures_in_a_row >= _ATTEMPTS:
                host.given_up = error
            raise
        finally:
            host.next_request = time.time() + max(host.spacing, MANNERS.spacing)
            if host.spacing > MANNERS.longest_wait:
                self._rests[server_of(request.url)] = host.next_request
        host.failures_in_a_row = 0
        return answer


def seconds_to_wait(retry_after: str, now: float) -> float:
    """The header gives seconds or a time. 0 if it gives neither."""
    seconds = 0.0
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdecimal():
            seconds = float(retry_after)
        else:
            when = parsedate_to_datetime(retry_after)
            seconds = when.replace(tzinfo=when.tzinfo or UTC).timestamp() - now
    return min(max(seconds, 0), _LONGEST_REST)


def _is_a_consent_form(answer: Answer) -> bool:
    return bool(_CONSENT_FORM.search(answer.body)) and not _A_LINK.search(answer.body)


def _answered(answer: Answer) -> str:
    return f"the server answered {answer.status} {responses.get(answer.status, '')}".strip()


def _successful(answer: Answer) -> Answer:
    if not 200 <= answer.status < 300:
        outcome = _REFUSALS.get(answer.status, Outcome.FAILED)
        may_retry = answer.status >= 500 or answer.status in (407, 408)
        raise FetchError(outcome, _answered(answer), may_retry=may_retry)
    return answer
