"""How each language's press reported an entry's event."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from tlsdesk.domain.timeline.timelines import Citation

MOST_ARTICLES = 100
"""Read in each language for one entry, the earliest first."""


class Stance(StrEnum):
    REPORTED = "reported"
    SILENT = "silent"
    """The topic holds articles in the language from those days, and none reports the event."""
    NO_ARTICLES = "no articles"


@dataclass(frozen=True, slots=True)
class Press:
    """One language's part."""

    lang: str
    stance: Stance
    sources: int = 0
    """Independent ones: wire copies count once."""
    first_published: date | None = None
    best: Citation | None = None
    """Its sentence that is closest to the entry, even if that is not close enough to count."""
    articles_then: int = 0


@dataclass(frozen=True, slots=True)
class Reporting:
    presses: tuple[Press, ...]
    """One for each language of the topic, the largest first."""
    support: tuple[Citation, ...] = ()
    """The sentences, in any language, that come closest to the entry."""

    def languages(self, stance: Stance = Stance.REPORTED) -> list[str]:
        return [press.lang for press in self.presses if press.stance == stance]

    @property
    def sources(self) -> int:
        return sum(press.sources for press in self.presses)

    @property
    def first(self) -> list[str]:
        """The languages that had it on the earliest day. Articles carry no time of day."""
        earliest = min(filter(None, (p.first_published for p in self.presses)), default=None)
        return [p.lang for p in self.presses if earliest and p.first_published == earliest]

    def is_blind_spot_of(self, lang: str) -> bool:
        reported = self.languages()
        return bool(reported) and lang not in reported
