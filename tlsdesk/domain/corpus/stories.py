"""The stories in a pile of articles."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class Opening(NamedTuple):
    """How an article begins, which is all that placing it takes."""

    id: int
    lang: str
    published: date | None
    title: str
    vector: bytes
    text: str
    names: list[str]
    """What may be names, each as its cues, a tab and its spelling."""


@dataclass(frozen=True, slots=True)
class Story:
    name: str
    articles: tuple[int, ...]
    """Their ids, the most typical first."""
    start: date | None
    end: date | None
    """Of publication, if a quarter of its articles are dated."""
    articles_by_language: dict[str, int]
    """The largest first."""
    headlines: tuple[str, ...]

    @property
    def period(self) -> str:
        days = dict.fromkeys(str(day) for day in (self.start, self.end) if day)
        return " to ".join(days) or "undated"
