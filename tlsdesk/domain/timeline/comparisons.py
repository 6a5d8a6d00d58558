"""How drafts measure up to a ground truth."""

from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Entry, Timeline

PROFILES = ("content", "tilse")
METRICS = {
    "date_f1": "Date F1",
    "date_precision": "Date P",
    "date_recall": "Date R",
    "align_r1": "Align+ m:1 R1",
    "align_r2": "Align+ m:1 R2",
    "agree_r1": "Agree R1",
    "agree_r2": "Agree R2",
    "concat_r1": "Concat R1",
    "concat_r2": "Concat R2",
    "align_date_r1": "Align R1",
    "align_date_r2": "Align R2",
    "align_content_r1": "Align+ R1",
    "align_content_r2": "Align+ R2",
}


class Trial(NamedTuple):
    """One method, drafted to the measure of one ground truth and scored against it."""

    method: Method
    truth: Timeline
    entries: Sequence[Entry]
    scores: Mapping[str, float]
    seconds: float
    problem: str = ""
    """Why it could not run, if it has no scores."""


class Outcome(StrEnum):
    HIT = "hit"
    NEAR = "near"
    MISSED = "missed"
    EXTRA = "extra"


class AlignedDay(NamedTuple):
    outcome: Outcome
    truth_day: date | None
    truth_lines: Sequence[str]
    draft_day: date | None
    draft_lines: Sequence[str]

    @property
    def day(self) -> date:
        return self.truth_day or self.draft_day or date.min


class Statistics(NamedTuple):
    """Of one topic in one language. The last four describe its latest ground truth."""

    topic: str
    lang: str
    articles: int
    sentence_dates: int
    truth_dates: int | None = None
    truth_period: str | None = None
    sentences_a_date: int | None = None
    compression_ratio: float | None = None


class Gain(NamedTuple):
    """What learning does for the ranking of days or of sentences, by cross-validation."""

    model: str
    examples: int
    before: float
    after: float

    @property
    def is_kept(self) -> bool:
        return self.after > self.before + 0.002

    def __str__(self) -> str:
        measure = "share of true days" if self.model == "days" else "match of the best sentence"
        verdict = "kept" if self.is_kept else "no gain, so not kept"
        change = f"{measure} {self.before:.3f} → {self.after:.3f}"
        return f"{self.model.capitalize()}: {change} on {self.examples:,} examples ({verdict})."
