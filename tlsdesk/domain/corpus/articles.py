"""Articles, and what import finds in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from tlsdesk.domain.corpus.names import NameMention
from tlsdesk.domain.days import check_period, settle_days
from tlsdesk.domain.wording import counted


@dataclass(frozen=True, slots=True)
class ArticleHeader:
    id: int
    title: str
    published: date | None
    lang: str
    url: str
    outlet: str
    source: str
    sha256: str
    """Of the bytes that it was read from."""
    starred: bool
    excluded: bool
    """Kept in the project, but left out of every run and count."""
    corrected: bool


@dataclass(frozen=True, slots=True)
class Article(ArticleHeader):
    text: str


@dataclass(frozen=True, slots=True)
class ArticleTranslation:
    article_id: int
    lang: str
    title: str
    text: str
    route: str
    faults: list[tuple[int, int, str]]
    """Spans of `text` that look wrong, each with the end of "The translation…"."""


class Precision(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


class MentionKind(StrEnum):
    EXPLICIT = "explicit"
    WEEKDAY = "weekday"
    RELATIVE = "relative"
    TIME = "time"
    DATELINE = "dateline"
    STAMP = "stamp"


CUT_OFF = "\n[…]"
"""How the text of an article ends if a paywall cut it off."""

CORRECTED_BY_HAND = "corrected by hand"
"""The explanation of a mention that the analyst has dated."""


class Mention(NamedTuple):
    """A span of an article that names a date."""

    start: int
    end: int
    value: str
    """ISO 8601 at the mention's own precision: 2011-02-17, 2011-W07, 2011-02 or 2011."""
    precision: Precision
    kind: MentionKind
    explanation: str
    part: str = ""
    """START, MID or END, for "early March" and the like."""

    @property
    def story_day(self) -> date | None:
        """The day that this says something happened on. A time of day only borrows its day."""
        if self.precision != Precision.DAY or self.kind not in STORY_KINDS:
            return None
        return date.fromisoformat(self.value)


HEADING_GAP = 8
"""The most characters between a chronology's date and the sentence that it heads."""

STORY_KINDS = (MentionKind.EXPLICIT, MentionKind.WEEKDAY, MentionKind.RELATIVE)


class Sentence(NamedTuple):
    """A span of an article that reads as prose."""

    start: int
    end: int
    fingerprint: int


class ArticleOrder(StrEnum):
    PUBLISHED = "published"
    LANG = "lang"
    TITLE = "title"
    OUTLET = "outlet"
    FLAGS = "flags"
    """Starred first, and excluded last."""


class ArticleFlag(StrEnum):
    STARRED = "starred"
    EXCLUDED = "excluded"
    INCLUDED = "included"
    """Excluded neither by hand nor by a keyword."""
    RULED_OUT = "ruled-out"
    """It holds one of the topic's exclusions."""
    UNMATCHED = "unmatched"
    """It holds none of the topic's keywords."""
    UNDATED = "undated"
    CORRECTED = "corrected"
    CITED = "cited"
    DUPLICATE = "duplicate"
    """An article with the same text was imported before it."""
    UNFILED = "unfiled"
    """It is in no topic."""


KEYWORD_FLAGS = frozenset((ArticleFlag.RULED_OUT, ArticleFlag.UNMATCHED))
"""They mean something only within a topic."""


@dataclass(frozen=True, slots=True)
class ArticleFilter:
    """An article must meet all that is given."""

    langs: tuple[str, ...] = ()
    start: date | None = None
    end: date | None = None
    outlet: str | None = None
    flags: tuple[ArticleFlag, ...] = ()
    ids: tuple[int, ...] | None = None
    import_id: int | None = None
    """The import, collection or merge that first brought it."""

    def __post_init__(self) -> None:
        settle_days(self, "start", "end")
        check_period(self.start, self.end)


ANY_ARTICLE = ArticleFilter()


@dataclass(frozen=True, slots=True)
class Correction:
    """What to change in an article. Whatever is left out stays."""

    title: str | None = None
    published: date | Literal["undated"] | None = None
    lang: str | None = None
    outlet: str | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        if self.published != "undated":
            settle_days(self, "published")


class ErasurePlan(NamedTuple):
    titles: list[str]
    lines: list[str]
    """Entries that go too, since they are in the articles' words."""
    uncited: int
    """Entries in the analyst's own words, which only lose a citation."""
    sharing_originals: int
    """Other articles that were read from the same files, and lose their originals."""
    copies: list[int]
    """Other articles with the same text, or nearly. They stay."""

    def __str__(self) -> str:
        lines, copies = len(self.lines), counted(len(self.copies), "other article")
        numbers = ", ".join(map(str, self.copies[:10])) + "…" * (len(self.copies) > 10)
        sharing = counted(self.sharing_originals, "other article")
        parts = [
            (True, f"This erases {counted(len(self.titles), 'article')} for good."),
            (lines, f"Timelines lose {counted(lines, 'line')} taken from them."),
            (self.uncited, f"Citations are taken from {counted(self.uncited, 'other line')}."),
            (self.sharing_originals, f"The original file goes too, also for {sharing}."),
            (self.copies, f"The same text stays in {copies}: {numbers}."),
            (True, "Neither this nor any earlier edit can be undone afterwards."),
            (True, "Backups, exports and other copies of the project still hold them."),
        ]
        return " ".join(text for is_said, text in parts if is_said)


class Highlights(NamedTuple):
    """Spans of an article's text."""

    keywords: list[tuple[int, int]]
    exclusions: list[tuple[int, int]]
    searched: list[tuple[int, int]]
    names: list[NameMention]


class Snippet(NamedTuple):
    text: str
    marks: list[tuple[int, int]]
    """Where `text` holds what was searched for."""


@dataclass(frozen=True, slots=True)
class Topic:
    id: int
    name: str
    articles_by_language: dict[str, int]
    """The largest first."""
    has_outlets: bool

    @property
    def article_count(self) -> int:
        return sum(self.articles_by_language.values())


MOST_ARTICLES_WAITED_FOR = 2000


def are_quickly_named(topics: Iterable[Topic]) -> bool:
    """Whether finding their names takes so few seconds that a search may wait for it."""
    return sum(topic.article_count for topic in topics) <= MOST_ARTICLES_WAITED_FOR
