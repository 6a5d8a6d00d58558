"""What the stages of a run hand to each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pkgutil import resolve_name
from typing import Any, NamedTuple

from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import RunSettings
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.timeline.candidates import Candidates
from tlsdesk.timeline.learning.sentence_features import DescribedDays
from tlsdesk.timeline.write.pool import Embed


class Plan(NamedTuple):
    """A run's completed settings, and the engines that they name."""

    settings: RunSettings
    method: Method
    scope: Scope
    embed: Embed | None
    """None where the summarizer counts words, or has the built-in encoder already."""
    service: TranslationService


@dataclass(frozen=True)
class Story:
    """All that a ranker is told. Runs with equal stories share a ranking."""

    candidates: Candidates
    target: str
    days: tuple[date, ...]
    """Those of the period that have news."""
    length: int
    is_length_free: bool
    edge_weight: str
    threshold: float
    lesson: Mapping[str, Any] = field(default_factory=dict, compare=False)
    progress: Progress = field(default=silent, compare=False)

    def ranked_by(self, scores: Mapping[date, float]) -> "Ranking":
        importance = {day: max(0.0, round(scores[day], 10)) for day in self.days}
        return Ranking(dict(sorted(importance.items(), key=lambda item: -item[1])))


class Ranking(NamedTuple):
    importance: dict[date, float]
    """From 0 up, in the order in which the days are to be taken."""
    described: DescribedDays | None = None
    """The sentences that the ranker weighed, if any, and the events that it found."""
    essential: frozenset[date] = frozenset()
    """Without each of these, a stretch of the story would go untold."""


def registered(package: str, code: str) -> Any:
    """What a line of the registry in `domain.timeline.methods` names."""
    return resolve_name(f"tlsdesk.timeline.{package}.{code}")
