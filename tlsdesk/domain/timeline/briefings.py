"""A briefing: a short, cited summary of many articles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.days import settle_days
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.methods import SUMMARIZERS, TF_IDF, check_choice
from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineKind

BRIEFING_SUMMARIZERS = tuple(name for name, each in SUMMARIZERS.items() if each.takes != "events")
DEFAULT_SUMMARIZER = "coverage"
DEFAULT_WORDS, MAX_WORDS = 250, 5000


@dataclass(frozen=True, slots=True)
class BriefingSettings:
    lang: str
    words: int = DEFAULT_WORDS
    summarizer: str = DEFAULT_SUMMARIZER
    encoder: str = TF_IDF
    start: date | None = None
    end: date | None = None
    article_ids: Sequence[int] | None = None

    def __post_init__(self) -> None:
        settle_days(self, "start", "end")
        check_choice("summarizer", self.summarizer, BRIEFING_SUMMARIZERS)
        if not 1 <= self.words <= MAX_WORDS:
            raise InputError(f"The number of words must be between 1 and {MAX_WORDS}")


@dataclass(frozen=True, slots=True)
class Briefing:
    lang: str
    entries: Sequence[Entry]
    sources: Sequence[ArticleHeader]
    """In the order of first citation."""
    notices: Sequence[str]
    topic: str = ""

    def as_timeline(self) -> Timeline:
        """To export it without keeping it. Its entries have ids that no stored one has."""
        entries = tuple(replace(entry, id=-number) for number, entry in enumerate(self.entries, 1))
        days, kind = len({entry.day for entry in entries}), TimelineKind.BRIEFING
        return Timeline(0, self.topic, kind, self.lang, "", days, entries, None, (*self.notices,))

    def number_of(self, entry: Entry) -> int:
        return 1 + [source.id for source in self.sources].index(entry.citations[0].article_id)

    def source_lines(self) -> list[str]:
        lines = []
        for number, source in enumerate(self.sources, 1):
            cited = (e for e in self.entries if e.citations[0].article_id == source.id)
            route = next(
                (f"machine translation by {e.translated_by}" for e in cited if e.translated_by), ""
            )
            details = (
                source.title,
                source.outlet,
                source.published,
                source.url or source.source,
                route,
            )
            lines.append(f"[{number}] {', '.join(map(str, filter(None, details)))}")
        return lines

    def __str__(self) -> str:
        cited = (f"{entry.text} [{self.number_of(entry)}]" for entry in self.entries)
        return "\n".join([*cited, "", *self.source_lines()])
