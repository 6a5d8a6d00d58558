"""What a reader can find in a file."""

from dataclasses import dataclass
from typing import NamedTuple

from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import AmbiguousDateError, DayOrderQuestion, Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.timelines import Entry


@dataclass(frozen=True, slots=True)
class FoundArticle:
    topic: str
    document: Document
    analysis: Analysis | None = None
    """Done already, by the worker that read it."""


@dataclass(frozen=True, slots=True)
class FoundGroundTruth:
    topic: str
    lang: str
    entries: list[Entry]


@dataclass(frozen=True, slots=True)
class FoundKeywords:
    topic: str
    lang: str
    """Empty when they hold for every language."""
    phrases: list[str]


class Skipped(NamedTuple):
    problem: Problem


Finding = FoundArticle | FoundGroundTruth | FoundKeywords | Problem | Skipped | DayOrderQuestion


def failure(file: str, name: str, error: InputError) -> list[Finding]:
    """Of a file, or of the part of it that `name` names."""
    cause = error if isinstance(error, AmbiguousDateError) else error.__cause__
    asked = [DayOrderQuestion(file, cause.example)] if isinstance(cause, AmbiguousDateError) else []
    return [Problem(name, str(error)), *asked]
