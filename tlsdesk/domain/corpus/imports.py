"""What the analyst tells an import, and its outcome."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from typing import NamedTuple

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted, listed

FIELDS = ("text", "title", "published", "lang", "url", "outlet", "topic")
Columns = Mapping[str, str | int | None]
"""For some fields, a column's name, or its number counted from 1, or None for no column."""


class Problem(NamedTuple):
    source: str
    cause: str

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class AmbiguousDate(NamedTuple):
    written: str
    if_day_first: date
    if_month_first: date


class AmbiguousDateError(InputError):
    """The day and the month could be either way round."""

    def __init__(self, message: str, example: AmbiguousDate) -> None:
        super().__init__(message)
        self.example = example


class DayOrderQuestion(NamedTuple):
    file: str
    example: AmbiguousDate


@dataclass(frozen=True, slots=True)
class TablePreview:
    """The top of a table, and how it would be read."""

    source: str
    names: tuple[str, ...]
    """The header's cells; for a table with no header, an empty one for each column."""
    rows: list[list[str]]
    row_count: int
    columns: dict[str, int]
    """Counted from 0."""
    tables: int = 1
    """How many have this header."""

    @property
    def title(self) -> str:
        return self.source + f" and {self.tables - 1:,} more like it" * (self.tables > 1)


@dataclass(frozen=True, slots=True)
class Choices:
    """They outrank whatever files and paths say, except where a file shows its order of days."""

    topic: str | None = None
    lang: str | None = None
    day_first: bool | None = None
    columns: Columns = field(default_factory=dict)
    columns_by_header: Mapping[tuple[str, ...], Columns] = field(default_factory=dict)
    day_first_by_file: Mapping[str, bool] = field(default_factory=dict)
    loose_topic: str | None = None
    """For pages and documents that were chosen one by one, and whose paths name no topic."""
    erased_too: bool = False


class PastImport(NamedTuple):
    id: int
    made: str
    """UTC, in ISO 8601."""
    name: str
    outcome: str
    is_undone: bool


@dataclass(slots=True)
class ImportReport:
    added: int = 0
    duplicates: int = 0
    """Articles that the topic already held."""
    copies: int = 0
    """Added articles that repeat another of the topic, or nearly."""
    undated_ids: list[int] = field(default_factory=list)
    likely_days: dict[int, date] = field(default_factory=dict)
    """For some undated articles, a day that the text suggests but does not prove."""
    held: dict[int, str] = field(default_factory=dict)
    """Added articles that may hold private text, and why. They are excluded until let in."""
    scanned: int = 0
    """Added articles that were read by OCR."""
    ground_truths: int = 0
    keywords: int = 0
    waiting_keywords: list[str] = field(default_factory=list)
    """Topics that the project lacks, whose keywords are kept until it has them."""
    glossary_terms: int = 0
    updated: int = 0
    """Articles and ground truths that a second reading mended, or that a merge corrected."""
    drafts: int = 0
    edits: int = 0
    """Other changes that a merge brought."""
    removed: int = 0
    """What a merged project had deleted, removed or taken back."""
    failed: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    """Empty articles, and files in a folder that are in no format that tlsdesk reads."""
    conflicts: list[Problem] = field(default_factory=list)
    """What both projects of a merge changed, each in its own way."""
    questions: list[DayOrderQuestion] = field(default_factory=list)
    """One for each file that failed, wholly or in part, on an ambiguous date."""
    topics: list[str] = field(default_factory=list)

    @property
    def undated(self) -> int:
        return len(self.undated_ids)

    @property
    def changed_anything(self) -> bool:
        added = (self.added, self.ground_truths, self.drafts, self.keywords, self.glossary_terms)
        return any((*added, self.updated, self.edits, self.removed, self.conflicts))

    def add(self, more: "ImportReport") -> None:
        self.held |= more.held
        self.likely_days |= more.likely_days
        for name in {each.name for each in fields(self)} - {"held", "likely_days"}:
            setattr(self, name, getattr(self, name) + getattr(more, name))
        self.topics = list(dict.fromkeys(self.topics))

    def finished_by(self, again: "ImportReport") -> "ImportReport":
        """The outcome of both, when the same files were imported again with questions answered."""
        summed = (
            *("added", "copies", "undated_ids", "ground_truths", "keywords", "glossary_terms"),
            *("updated", "drafts", "edits", "removed", "scanned"),
        )
        return replace(
            again,
            duplicates=max(0, again.duplicates - self.added),
            held=self.held | again.held,
            likely_days=self.likely_days | again.likely_days,
            conflicts=self.conflicts,
            **{name: getattr(self, name) + getattr(again, name) for name in summed},
        )

    def __str__(self) -> str:
        details = [
            (self.undated, f"{self.undated:,} of them undated"),
            (self.scanned, f"{self.scanned:,} read by OCR"),
            (self.held, f"{len(self.held):,} held for review"),
            (self.copies, f"{self.copies:,} grouped with a duplicate"),
            (self.duplicates, f"{self.duplicates:,} already present"),
            (self.updated, f"{self.updated:,} updated"),
            (self.ground_truths, counted(self.ground_truths, "ground truth") + " added"),
            (self.drafts, counted(self.drafts, "draft") + " added"),
            (self.edits, counted(self.edits, "edit") + " taken over"),
            (self.removed, counted(self.removed, "deletion") + " taken over"),
            (self.keywords, counted(self.keywords, "keyword") + " added"),
            (
                self.waiting_keywords,
                f"keywords kept for {listed(self.waiting_keywords)} until there is such a topic",
            ),
            (self.glossary_terms, counted(self.glossary_terms, "glossary term") + " added"),
            (self.conflicts, counted(len(self.conflicts), "conflict")),
            (self.skipped, f"{len(self.skipped):,} skipped"),
            (self.failed, f"{len(self.failed):,} failed"),
        ]
        headline = counted(self.added, "article") + " added"
        return ", ".join([headline, *(text for shown, text in details if shown)])
