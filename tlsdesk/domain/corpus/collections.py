"""What the analyst asks to collect from the web, and what comes of it."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from tlsdesk.domain.days import settle_days
from tlsdesk.domain.wording import counted

MOST_BUDGET = 20_000
UNDATED = "it gives no date"
CONSENT = "Google asks for consent, which tlsdesk does not give for you"


class SearchSource(StrEnum):
    GOOGLE = "google"
    GDELT = "gdelt"

    @property
    def label(self) -> str:
        return "GDELT" if self == SearchSource.GDELT else "Google News"


class Outcome(StrEnum):
    WAITING = "waiting"
    SPARE = "spare"
    """A search's result that the budget has not reached."""
    LISTED = "listed"
    """A search or a feed gave its links."""
    SPLIT = "split"
    """A search's page was full, so each half of its window is searched."""
    ADDED = "added"
    DUPLICATE = "duplicate"
    NO_NEWS = "no news"
    BLOCKED = "blocked"
    CAPPED = "capped"
    PAYWALLED = "paywalled"
    FAILED = "failed"
    HEADLINE_ONLY = "headline only"


SHORTFALLS = (
    Outcome.BLOCKED,
    Outcome.CAPPED,
    Outcome.PAYWALLED,
    Outcome.FAILED,
    Outcome.HEADLINE_ONLY,
)
"""There is news that the project does not hold in full, or there may be."""


@dataclass(frozen=True, slots=True, order=True)
class Gap:
    """Days on which a language's coverage is thin, and why."""

    lang: str
    first: date
    last: date
    outcome: Outcome
    """NO_NEWS, or one of SHORTFALLS."""
    count: int
    """How many articles are known to be affected; 0 where nobody can tell."""


@dataclass(frozen=True, slots=True)
class NewsSearch:
    """What is left out comes from the topic."""

    keywords: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By language, or under "" for all. A language with none uses the topic's. "-x" excludes x."""
    first: date | None = None
    last: date | None = None
    budget: int | None = None
    """The most articles for each language."""
    match_any: bool | None = None
    source: SearchSource = SearchSource.GOOGLE

    def __post_init__(self) -> None:
        settle_days(self, "first", "last")


@dataclass(frozen=True, slots=True)
class CollectRequest:
    search: NewsSearch | None = None
    feeds: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    wayback: bool = False
    """Look dead links up in the Wayback Machine. Alone, it takes those in the topic's log."""


class UrlList(NamedTuple):
    urls: tuple[str, ...]
    unread: tuple[str, ...]
    """Why, for each line that gave no usable address."""


def new_search(source: SearchSource, lang: str, first: date, last: date, words: str) -> "Task":
    return Task(TaskKind.SEARCH, "", lang, first, last, words, source.label)


class Query(NamedTuple):
    lang: str
    first: date
    last: date
    words: str


@dataclass(frozen=True, slots=True)
class CollectPlan:
    """All that will be sent, short of the links that the answers give."""

    topic: str
    request: CollectRequest
    """With nothing left out."""
    queries: tuple[Query, ...]
    dead_links: tuple[str, ...] = ()
    retries: int = 0
    """What a repeat takes up from earlier collections."""

    def __str__(self) -> str:
        search, feeds, urls = self.request.search, self.request.feeds, self.request.urls
        parts = [counted(len(feeds), "feed")] if feeds else []
        if urls:
            parts.append(counted(len(urls), "page"))
        if search:
            queries = "1 query" if len(self.queries) == 1 else f"{len(self.queries):,} queries"
            budget = counted(search.budget or 0, "article")
            source = search.source.label
            parts.insert(0, f"{queries} to {source}, for up to {budget} in each language")
        if self.request.wayback:
            dead = counted(len(self.dead_links), "dead link") if self.dead_links else "dead links"
            parts.append(f"{dead} to the Wayback Machine")
        if self.retries:
            parts.append(f"{counted(self.retries, 'item')} from before")
        return "; ".join(parts)


class TaskKind(StrEnum):
    SEARCH = "search"
    FEED = "feed"
    PAGE = "page"


@dataclass(frozen=True, slots=True)
class Task:
    """One request in the queue, and afterwards its line in the log."""

    kind: TaskKind
    url: str
    """Empty for a search."""
    lang: str = ""
    first: date | None = None
    last: date | None = None
    """A search's window. For a page, both are the day that its search or feed gave."""
    title: str = ""
    """A search's words, or a page's headline."""
    outlet: str = ""
    """For a search, the label of its source."""
    summary: str = ""
    named_by: str | None = None
    """The server that gave this address, or None if the analyst did."""
    outcome: Outcome = Outcome.WAITING
    detail: str = ""
    may_retry: bool = False
    article_id: int | None = None
    finished: str = ""
    id: int = 0
    collection_id: int = 0

    @property
    def has_text(self) -> bool:
        """Whether something is left to keep if the page cannot be had."""
        return self.kind == TaskKind.PAGE and bool(self.title or self.summary)

    @property
    def source(self) -> SearchSource:
        """Of a search."""
        is_gdelt = self.outlet == SearchSource.GDELT.label
        return SearchSource.GDELT if is_gdelt else SearchSource.GOOGLE

    @property
    def can_resume(self) -> bool:
        return self.may_retry or self.outcome == Outcome.WAITING

    @property
    def days(self) -> str:
        return " to ".join(str(day) for day in dict.fromkeys((self.first, self.last)) if day)


@dataclass
class CollectReport:
    topic: str
    pages: Counter[Outcome] = field(default_factory=Counter)
    listings: Counter[Outcome] = field(default_factory=Counter)
    """Of searches and feeds."""
    undated: int = 0
    resumable: int = 0
    needs_consent: bool = False
    """Whether Google kept articles back behind its consent page, as it does in the EU."""

    @property
    def added(self) -> int:
        return self.pages[Outcome.ADDED]

    @property
    def has_failures(self) -> bool:
        both = self.pages + self.listings
        return bool(both[Outcome.BLOCKED] or both[Outcome.FAILED] or self.resumable)

    def __str__(self) -> str:
        counts = [
            (self.undated, "of them undated"),
            (self.pages[Outcome.DUPLICATE], "already present"),
            *((self.pages[outcome], outcome) for outcome in (*SHORTFALLS, Outcome.WAITING)),
        ]
        said = ", ".join(
            [counted(self.added, "article") + " added", *(f"{n:,} {s}" for n, s in counts if n)]
        )
        listings = ", ".join(
            f"{count:,} {'with ' * (outcome == Outcome.NO_NEWS)}{outcome}"
            for outcome in (Outcome.NO_NEWS, *SHORTFALLS, Outcome.WAITING)
            if (count := self.listings[outcome])
        )
        said = f"{said}. Searches and feeds: {listings}" if listings else said
        kept = ", so only its feed's headlines are kept" * bool(self.pages[Outcome.HEADLINE_ONLY])
        return f"{said}. {CONSENT}{kept}" if self.needs_consent else said
