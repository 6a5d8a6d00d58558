"""Articles, and what import finds in them."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple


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
