"""Find what a dead link held, in the Wayback Machine."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import urlencode

from tlsdesk.domain.corpus.collections import Outcome, Task, TaskKind
from tlsdesk.ingest.web.addresses import looks_public
from tlsdesk.ingest.web.exchange import FetchError, Request
from tlsdesk.ingest.web.fetcher import Fetcher
from tlsdesk.ingest.web.services import WAYBACK
from tlsdesk.text.links import host, public_link

_DEAD = re.compile(
    "(?:not asked, because earlier )?(?:the server answered 4(?:04|10)"
    "|the connection failed: (?:its name was not found|it was refused))"
)
_COPIES_TRIED, _MOST_PAGES = 3, 10
_LINE = re.compile(r"\S+ (\d{14}) (\S+) \S+ \S+ \S+ \S+")


class Copy(NamedTuple):
    taken: datetime
    original: str

    def url(self, mode: str = "") -> str:
        """With the mode "id_", it is the page as it was, without the archive's additions."""
        return f"{WAYBACK.url}/web/{self.taken:%Y%m%d%H%M%S}{mode}/{self.original}"


def for_archive(task: Task) -> Task | None:
    """A dead link, to be looked up. A public archive hears of no private address or reader."""
    link = public_link(task.url)
    is_dead = task.kind == TaskKind.PAGE and task.outcome == Outcome.FAILED
    may_be_told = looks_public(host(link)) or not looks_public(host(WAYBACK.url))
    if not (is_dead and _DEAD.match(task.detail) and link and may_be_told) or WAYBACK.serves(link):
        return None
    url = f"{WAYBACK.url}/web/*/{link}"
    return replace(task, url=url, outcome=Outcome.WAITING, detail="", may_retry=False)


def wanted_link(url: str) -> str:
    """Empty unless the address stands for a look-up."""
    return url.partition("/web/*/")[2] if WAYBACK.serves(url) else ""


async def earliest_copies(link: str, fetcher: Fetcher) -> list[Copy]:
    """Those nearest to publication, before a site was rebuilt or sold."""
    asked = {"url": link, "filter": "statuscode:200", "collapse": "digest"}
    asked |= {"limit": str(_COPIES_TRIED), "showResumeKey": "true"}
    for _ in range(_MOST_PAGES):
        request = Request(f"{WAYBACK.url}/cdx/search/cdx?{urlencode(asked)}", None)
        text = (await fetcher.ask_service(WAYBACK, request)).body.decode(errors="replace")
        if "AccessControlException" in text:
            raise FetchError(Outcome.BLOCKED, "the Wayback Machine withholds this site")
        listed, _, resume_key = f"\n{text}".partition("\n\n")
        if copies := [_copy(line) for line in listed.splitlines() if line]:
            return copies[:_COPIES_TRIED]
        if not resume_key.strip():
            raise FetchError(
                Outcome.FAILED, "the link is dead, and the Wayback Machine has no copy"
            )
        asked["resumeKey"] = resume_key.strip()
    raise FetchError(Outcome.FAILED, "the Wayback Machine's list has no end", may_retry=True)


def _copy(line: str) -> Copy:
    try:
        [(taken, original)] = _LINE.findall(line)
        return Copy(datetime.strptime(taken, "%Y%m%d%H%M%S").replace(tzinfo=UTC), original)
    except ValueError as error:
        cause = "the answer is not a list of copies; the Wayback Machine may have changed"
        raise FetchError(Outcome.FAILED, cause, may_retry=True) from error
