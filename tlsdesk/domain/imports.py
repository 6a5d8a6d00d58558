"""The outcome of an import."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tlsdesk.domain.wording import counted


class Problem(NamedTuple):
    source: str
    cause: str

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


@dataclass(slots=True)
class ImportReport:
    added: int = 0
    duplicates: int = 0
    """Articles that the topic already held."""
    undated: int = 0
    ground_truths: int = 0
    failed: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    """Empty articles, and files in a folder that are in no format that tlsdesk reads."""
    topics: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        details = [
            (self.undated, f"{self.undated:,} of them undated"),
            (self.duplicates, f"{self.duplicates:,} already present"),
            (self.ground_truths, counted(self.ground_truths, "ground truth") + " added"),
            (self.skipped, f"{len(self.skipped):,} skipped"),
            (self.failed, f"{len(self.failed):,} failed"),
        ]
        headline = counted(self.added, "article") + " added"
        return ", ".join([headline, *(text for shown, text in details if shown)])
