"""The one model that every timeline format draws on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Protocol

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.drawings import Place
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.tables import checksum
from tlsdesk.domain.timeline.timelines import Citation, Entry, Timeline, TimelineKind


@dataclass(frozen=True, slots=True)
class WithheldCitation(Citation):
    """Its quote holds words that were edited out, and is empty."""

    checksum: str = ""

    @classmethod
    def of(cls, cited: Citation) -> "WithheldCitation":
        span = cited.article_id, cited.start, cited.end
        return cls(*span, "", cited.lang, cited.lost, checksum(cited.quote))


class Corpus(NamedTuple):
    sizes: Mapping[str, int]
    """Articles by language, the largest first."""
    coverage: Mapping[str, Mapping[date, int]]


class Background(Protocol):
    """What the project knows around a timeline. Some of it is slow: ask only for what is shown."""

    def articles(self, ids: Sequence[int]) -> Mapping[int, ArticleHeader]: ...

    def corpus(self) -> Corpus: ...

    def briefing(self) -> Sequence[Entry]: ...

    def places(self) -> Sequence[Place]:
        """That the entries name, the commonest first, labelled in the timeline's language."""

    def reporting(self) -> Mapping[int, Reporting]:
        """By entry id."""

    def translated(self, quotes: Sequence[Citation]) -> Mapping[Citation, Entry]:
        """Each as a line of the timeline, in its language where a translator is installed."""

    def headlines(self, articles: Sequence[ArticleHeader]) -> Mapping[int, Entry]:
        """By the article's id, the titles that translate soundly into the timeline's language."""

    def originals(self) -> Mapping[str, str]:
        """By each translated entry's text, what the translator was given, where that is known."""

    def made_with(self) -> str:
        """The version of tlsdesk that drafted or imported the timeline."""

    def translators(self, entries: Sequence[Entry]) -> Sequence[str]:
        """The models that translated these, with their versions."""


@dataclass(frozen=True)
class Report:
    timeline: Timeline
    """Already without notes, rejected entries and what was edited out, unless asked for."""
    options: ReportOptions
    background: Background
    whole_length: int
    """How many entries the timeline has, where this is an extract of it."""
    progress: Progress

    def cited(self) -> list[ArticleHeader]:
        """In the order of first citation."""
        entries = self.timeline.entries
        ids = list(dict.fromkeys(c.article_id for entry in entries for c in entry.citations))
        return list(map(self.background.articles(ids).__getitem__, ids))

    @property
    def is_briefing(self) -> bool:
        return self.timeline.kind == TimelineKind.BRIEFING

    def is_dated(self, entry: Entry) -> bool:
        """A briefing may quote an article that has no date."""
        return not (self.is_briefing and entry.day == date.max)

    def period(self) -> tuple[date, date]:
        entries = [e for e in self.timeline.entries if self.is_dated(e)] or self.timeline.entries
        return min(e.day for e in entries), max(e.when.last_day for e in entries)
