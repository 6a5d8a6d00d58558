"""Timelines, and the settings that draft them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from itertools import groupby

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.days import check_period, settle_days
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.cuts import is_cut_of
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.wording import comma_separated, one_line

LONGEST_NAME = 100
MAX_DATES = 5000
MAX_SENTENCES = 50
MAX_QUESTION_CHARACTERS = 300
MAX_ENTRY_CHARACTERS = 20_000
MANY_TRANSLATIONS = 200
"""A run that must translate more sentences than this says so first."""


@dataclass(frozen=True, slots=True)
class RunSettings:
    """What to draft. Whatever is left out comes from the corpus."""

    target: str
    sources: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    start: date | None = None
    end: date | None = None
    dates: int | None = None
    sentences: int = 1
    ratio: float | None = None
    """Instead of `dates`: one date for so many that the articles name or were published on."""
    translator: str = "auto"
    method: Method | None = None
    """By default, the topic's own."""
    about: str = field(default="", kw_only=True)
    """A person, a place, an organisation or a theme, in any language."""
    verbatim: bool = field(default=False, kw_only=True)
    """Leave sentences whole. The papers' methods always do."""

    def __post_init__(self) -> None:
        settle_days(self, "start", "end")
        check_period(self.start, self.end)
        if len(self.about) > MAX_QUESTION_CHARACTERS:
            raise InputError(
                f"Say what it is about in at most {MAX_QUESTION_CHARACTERS} characters"
            )
        if self.dates is not None and not 1 <= self.dates <= MAX_DATES:
            raise InputError(f"The number of dates must be between 1 and {MAX_DATES}")
        if self.ratio is not None and (self.dates or not self.ratio >= 1):
            raise InputError("Give either a number of dates, or a compression ratio of 1 or more")
        if not 1 <= self.sentences <= MAX_SENTENCES:
            raise InputError(f"The sentences per date must be between 1 and {MAX_SENTENCES}")


@dataclass(frozen=True, slots=True)
class Citation:
    """`quote` is the article's `text[start:end]`."""

    article_id: int
    start: int
    end: int
    quote: str
    lang: str
    lost: bool = False
    """The article was corrected and no longer holds the quote, so the span means nothing."""


class Status(StrEnum):
    PROPOSED = "proposed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    DISPUTED = "disputed"


class Novelty(StrEnum):
    """How an entry stands to the draft before its own."""

    NONE = ""
    NEW = "new"
    CHANGED = "changed"
    # These say what an import added. They mark the lines of an update, and are never stored.
    EVENT = "new_event"
    SOURCES = "new_sources"
    FIGURE = "changed_figure"


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a timeline. A day may have several."""

    day: date
    text: str
    lang: str
    citations: tuple[Citation, ...] = ()
    translated_by: str = ""
    """The engine and route, when `text` is a machine translation."""
    fault: str = ""
    """What looks wrong with the translation, as the end of "The translation…"."""
    importance: float = 1.0
    """Of its day, from 0 to 1, where the timeline's most important day has 1."""
    status: Status = Status.PROPOSED
    id: int = field(default=0, compare=False)
    precision: Precision = Precision.DAY
    """For a month or a year, `day` is its first day."""
    until: date | None = None
    """For a range, the first day of its last day, month or year."""
    approximate: bool = False
    note: str = ""
    """Private: it is exported only on request."""
    edited: bool = False
    """The analyst wrote or changed the text, so it may not be the quote."""
    translated_from: str = ""
    unreviewed: bool = False
    """Translated from another ground truth, and not yet accepted or edited."""
    novelty: Novelty = field(default=Novelty.NONE, compare=False)
    drafted_day: date | None = None
    """Where the machine had put it, once the analyst has moved it or swapped its sentence."""
    origin: int = field(default=0, compare=False)
    """Shared by an entry and its copies in later drafts, once the analyst has touched it."""
    revised: int = field(default=0, compare=False)
    """Among those, the one that was touched last has the highest."""
    uid: int = field(default=0, compare=False, repr=False)
    """The same on every desk."""
    in_conflict: bool = field(default=False, compare=False)
    """Another desk changed or deleted it too, and no version has been picked."""
    shortened: str = field(default="", kw_only=True)
    """Its sentence as the machine cut it, before any translation or edit. One a line, if merged."""
    tags: tuple[str, ...] = field(default=(), kw_only=True)
    """The analyst's own labels, which are never exported."""
    written_by: str = ""
    """The language model, when `text` is machine-written."""

    def __post_init__(self) -> None:
        settle_days(self, "day", "until")

    @property
    def is_touched(self) -> bool:
        marks = self.edited, self.note, self.tags, self.drafted_day
        return self.status != Status.PROPOSED or any(marks)

    @property
    def proposal(self) -> tuple[date, str]:
        """The day and the sentence that it stands on, though translated, edited or moved."""
        quote = self.citations[0].quote if self.citations else self.text
        return self.drafted_day or self.day, quote

    def as_drafted(self, quote: str) -> str:
        """A cited sentence, as far as the analyst was shown it."""
        return next((line for line in self.shortened.split("\n") if is_cut_of(line, quote)), quote)

    @property
    def is_shortened(self) -> bool:
        """Its text is what the machine left of its sentence, or a translation of that."""
        quote = self.proposal[1]
        is_reworded = self.edited or self.written_by
        return bool(self.citations) and not is_reworded and self.as_drafted(quote) != quote

    @property
    def is_redated(self) -> bool:
        """Only a draft's first day is kept, so a month that begins on it counts as the draft's."""
        if self.drafted_day is None:
            return False
        is_month = self.precision == Precision.MONTH and not self.approximate
        return self.day != self.drafted_day or not (is_month or self.when == EntryDate(self.day))

    @property
    def when(self) -> EntryDate:
        return EntryDate(self.day, self.precision, self.until, self.approximate)

    def dated(self, when: EntryDate) -> "Entry":
        return replace(self, **when._asdict())


FOUND_AS = "” was found as "
"""In a notice, what follows this is the articles' own words."""


class TimelineKind(StrEnum):
    DRAFT = "draft"
    GROUND_TRUTH = "ground truth"
    BRIEFING = "briefing"
    """Its entries stand by their articles' dates. It is listed apart."""
    SUMMARY = "summary"
    """The analyst's paragraphs above another timeline. It is never listed."""


@dataclass(frozen=True, slots=True)
class TimelineHeader:
    id: int
    topic: str
    kind: TimelineKind
    lang: str
    created: str
    """UTC, in ISO 8601."""
    day_count: int
    name: str = field(default="", kw_only=True)

    @property
    def truth_name(self) -> str:
        """Of the ground truth that is built from this draft."""
        return timeline_name(f"From {self.name or 'drafts'}")

    def is_run_with(self, other: "TimelineHeader") -> bool:
        """Drafts of one topic, language and name are the runs of one timeline."""
        is_namesake = (self.topic, self.lang, self.name) == (other.topic, other.lang, other.name)
        return self.id == other.id or (
            is_namesake and self.kind == other.kind == TimelineKind.DRAFT
        )


@dataclass(frozen=True, slots=True)
class Timeline(TimelineHeader):
    entries: tuple[Entry, ...]
    settings: RunSettings | None
    notices: tuple[str, ...]
    """What the analyst should know about how it was made, such as a missing translator."""

    def days(self) -> list[tuple[date, list[Entry]]]:
        return [(day, list(entries)) for day, entries in groupby(self.entries, lambda e: e.day)]

    def dates(self) -> list[tuple[EntryDate, list[Entry]]]:
        """As `days`, but "March" and "1 March" stand apart."""
        return [(when, list(entries)) for when, entries in groupby(self.entries, lambda e: e.when)]


def latest_runs(headers: Iterable[TimelineHeader]) -> list[TimelineHeader]:
    """Each timeline as it now stands, from headers that list the latest first."""
    latest: list[TimelineHeader] = []
    for header in headers:
        if not any(map(header.is_run_with, latest)):
            latest.append(header)
    return latest


def tidy_tags(typed: Iterable[str]) -> tuple[str, ...]:
    """In order, and each once, whatever its case. A comma parts two."""
    tags = (timeline_name(tag.lstrip("#")) for each in typed for tag in comma_separated(each))
    return tuple(
        tag for _, tag in sorted({t.casefold(): t for t in reversed([*tags]) if t}.items())
    )


def timeline_name(typed: str) -> str:
    return one_line(typed)[:LONGEST_NAME].strip()


def lines_by_day(entries: Iterable[Entry]) -> dict[date, list[str]]:
    """What a timeline says, which leaves out what the analyst rejected."""
    lines: dict[date, list[str]] = {}
    for entry in entries:
        if entry.status != Status.REJECTED and entry.text:
            lines.setdefault(entry.day, []).append(entry.text)
    return lines


def to_measure_of(truth: Timeline) -> RunSettings:
    """A ground truth's language, period and length, and nothing else of it."""
    lines = lines_by_day(truth.entries)
    days = sorted(lines)
    sentences = min(MAX_SENTENCES, round(sum(map(len, lines.values())) / len(days)))
    return RunSettings(
        truth.lang,
        start=days[0],
        end=days[-1],
        dates=min(MAX_DATES, len(days)),
        sentences=sentences,
    )
