"""What a run reads from a topic's articles."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple, Protocol

from tlsdesk.domain.corpus.analysis import Span
from tlsdesk.domain.corpus.articles import MentionKind


class ArticleFacts(NamedTuple):
    id: int
    lang: str
    published: date | None
    title: str
    duplicate_group: int
    vector: bytes
    outlet: str = ""


class DayReference(NamedTuple):
    """A sentence names a day of the story."""

    article_id: int
    position: int
    """Of the sentence among the article's sentences, from 0."""
    day: date
    kind: MentionKind
    offset: int
    """Of the date within the sentence; negative when it stands before it, as a heading."""
    length: int = 0


class PeriodReference(NamedTuple):
    """A sentence names a month or a year."""

    article_id: int
    position: int
    period: str
    """2011-02, or 2011."""
    offset: int


class Passage(NamedTuple):
    article_id: int
    position: int
    start: int
    text: str


class ArticleText(NamedTuple):
    passages: Sequence[Passage]
    references: Sequence[DayReference]
    headline_start: int | None
    """None where the text does not hold the title."""


class Corpus(Protocol):
    """One topic's articles. Excluded ones, and sentences that recur as furniture, are left out."""

    def articles(self) -> Sequence[ArticleFacts]: ...

    def references(self) -> Iterable[DayReference]:
        """Each article's in the order of its text."""

    def around(
        self, first: date, last: date, published_by: date
    ) -> tuple[Sequence[ArticleFacts], Sequence[DayReference]]:
        """The references to those days; and the articles that make them or were published then.

        It reads nothing of the other articles.
        """

    def sample(self, most: int) -> Sequence[ArticleFacts]:
        """A fair one, and the same each time."""

    def undated(self, most: int) -> list[ArticleFacts]: ...

    def listed(self, ids: Collection[int]) -> Sequence[ArticleFacts]: ...

    def texts(self, positions: Mapping[int, Collection[int]]) -> Mapping[int, ArticleText]:
        """As `passages`, with the days that they name."""

    def keyword_scores(self, keyword: str) -> Mapping[int, float]:
        """For each article that has the keyword, a positive score that grows with its use."""

    def passages(self, positions: Mapping[int, Collection[int]]) -> Sequence[Passage]:
        """From each listed article, the sentences at its positions."""

    def name_spans(self, article_ids: Collection[int]) -> Mapping[int, Sequence[Span]]:
        """What may be names in each article, in order."""

    def periods(self, article_ids: Collection[int]) -> Sequence[PeriodReference]:
        """Each article's in the order of its text."""
