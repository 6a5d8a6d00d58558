"""A figure as a sentence gives it, and whether two can both be right."""

from dataclasses import dataclass
from enum import StrEnum


class Toll(StrEnum):
    KILLED = "killed"
    WOUNDED = "wounded"
    ARRESTED = "arrested"
    MISSING = "missing"


class Bound(StrEnum):
    EXACT = ""
    LEAST = "at least"
    MORE = "more than"
    ABOUT = "about"
    MOST = "up to"
    VAGUE = "vague"
    """Such as "dozens"."""


# What the press means by each, as factors of the value. "At least 46" is its way of saying 46.
_MEANT = {
    Bound.EXACT: (1.0, 1.0),
    Bound.LEAST: (1.0, 1.0),
    Bound.MORE: (1.0, 1.5),
    Bound.ABOUT: (0.85, 1.15),
    Bound.MOST: (0.7, 1.0),
    Bound.VAGUE: (1.0, 10.0),
}
_TIMES_APART = 3


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    bound: Bound
    toll: Toll | None
    start: int
    end: int
    """Of its words in the sentence, with those that bound it."""

    def __str__(self) -> str:
        return f"{self.bound} {self.value:,.0f}".strip()

    def agrees_with(self, other: "Figure", leeway: float = 1) -> bool:
        (low, high), (other_low, other_high) = self._meant(), other._meant()
        return low <= other_high * leeway and other_low <= high * leeway

    def rules_out(self, other: "Figure") -> bool:
        """Counts grow as a day goes on and sources differ, so it takes a wide gap."""
        return not self.agrees_with(other, _TIMES_APART)

    def _meant(self) -> tuple[float, float]:
        low, high = _MEANT[self.bound]
        return self.value * low, self.value * high
