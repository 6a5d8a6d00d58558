"""Whether the articles support an entry, and how each language's press reported its event."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from tlsdesk.domain.timeline.figures import Figure
from tlsdesk.domain.timeline.timelines import Citation

DAY = "day"
"""What a `Version` is about, if not a toll."""


class Stance(StrEnum):
    REPORTED = "reported"
    SILENT = "silent"
    """All of the language's articles from those days were read, and none comes close."""
    UNKNOWN = "unknown"
    NO_ARTICLES = "no articles"


class Verdict(StrEnum):
    SUPPORTED = "supported"
    POSSIBLY = "possibly"
    CONTRADICTED = "contradicted"
    NOT_FOUND = "not found"


class Doubt(StrEnum):
    """Why a sentence is no support. Each is the end of "The closest sentence…"."""

    NONE = ""
    PARTIAL = "says only part of it"
    OTHER_ACT = "does not say that this was done"
    OPPOSITE = "says the opposite"
    ROLES = "has the roles the other way round"
    OTHER_NAME = "does not say this of the same person or place"
    OTHER_FIGURE = "gives another figure"
    NO_FIGURE = "does not give the figure"
    OTHER_DAY = "gives another day"


@dataclass(frozen=True, slots=True)
class Account:
    """What one article says."""

    citation: Citation
    title: str
    outlet: str
    published: date | None


@dataclass(frozen=True, slots=True)
class Version:
    """One source's side of a disagreement."""

    value: Figure | date
    account: Account

    @property
    def about(self) -> str:
        return DAY if isinstance(self.value, date) else str(self.value.toll)


@dataclass(frozen=True, slots=True)
class Press:
    """One language's part."""

    lang: str
    stance: Stance
    accounts: tuple[tuple[Account, ...], ...] = ()
    """By independent source, the closest first. A source's own are its outlet's, and copies."""
    best: Citation | None = None
    """Its sentence that is closest to the event, even if that is not close enough to count."""
    articles_then: int = 0
    held_from: date | None = None
    """The earliest of those articles' days."""

    @property
    def sources(self) -> int:
        return len(self.accounts)

    @property
    def first_published(self) -> date | None:
        days = (account.published for source in self.accounts for account in source)
        return min(filter(None, days), default=None)


@dataclass(frozen=True, slots=True)
class Reporting:
    presses: tuple[Press, ...]
    """One for each language of the topic, the largest first."""
    verdict: Verdict = Verdict.NOT_FOUND
    """On the entry's own words, whatever it cites."""
    evidence: tuple[Account, ...] = ()
    """For the verdict, the best first."""
    doubt: Doubt = Doubt.NONE
    versions: tuple[Version, ...] = ()
    """Of each toll, and of the day, on which the sources disagree."""

    @property
    def support(self) -> tuple[Citation, ...]:
        is_supported = self.verdict == Verdict.SUPPORTED
        return tuple(account.citation for account in self.evidence if is_supported)

    def languages(self, stance: Stance = Stance.REPORTED) -> list[str]:
        return [press.lang for press in self.presses if press.stance == stance]

    @property
    def sources(self) -> int:
        return sum(press.sources for press in self.presses)

    @property
    def first(self) -> list[str]:
        """The languages that had it on a day when another had articles too, but not yet this."""
        days = [(press, day) for press in self.presses if (day := press.first_published)]
        earliest = min((day for _, day in days), default=date.max)
        is_ahead = any(p.held_from and p.held_from <= earliest < day for p, day in days)
        return [press.lang for press, day in days if is_ahead and day == earliest]

    def is_blind_spot_of(self, lang: str) -> bool:
        return bool(self.sources) and lang in self.languages(Stance.SILENT)
