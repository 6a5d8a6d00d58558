"""People, places and organisations."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal, NamedTuple

from tlsdesk.domain.wording import listed

LONGEST_NAME = 100
_SPELLINGS_SAID = 4


class NameKind(StrEnum):
    PERSON = "person"
    PLACE = "place"
    ORGANISATION = "organisation"


@dataclass(frozen=True, slots=True)
class Name:
    """With all its spellings in one topic."""

    id: int
    """It stays the same while the name's kind and commonest spelling do."""
    topic_id: int
    name: str
    kind: NameKind
    weight: int
    """How many articles name it in their prose. Copies count once."""
    mention_count: int
    spellings: dict[str, int]
    """Each with its number of mentions, the commonest first."""
    by_language: dict[str, str]
    """How each language's articles write it, unless the analyst has said otherwise."""
    reference: str = ""
    """Its id in the gazetteer, or among the names that every language's list has."""
    lat: float | None = None
    lon: float | None = None
    country: str = ""
    """ISO 3166, of a place that is a country or lies in one."""
    hidden: bool = False


class NameMention(NamedTuple):
    article_id: int
    start: int
    end: int
    name_id: int


class NameSentence(NamedTuple):
    article_id: int
    lang: str
    published: date | None
    start: int
    text: str
    marks: list[tuple[int, int]]
    """Where `text` holds the name."""


class NameRule(NamedTuple):
    """What the analyst says of the names that have these spellings, whatever their case or accents.

    `merge` makes them one, and `split` takes just these spellings out into a name of their own.
    """

    action: Literal["merge", "split", "rename", "retype", "hide"]
    spellings: tuple[str, ...]
    value: str = ""
    """The new name, or the new kind."""
    lang: str = ""
    """The language that a new name is for. Without one, it is for all."""


def also_spelled(typed: str, names: Sequence[Name]) -> str:
    """Says that a search or a keyword was taken for a name, unless that finds nothing more."""
    spellings = (spelling for name in names for spelling in name.spellings)
    others = list(dict.fromkeys(s for s in spellings if typed.casefold() not in s.casefold()))
    shown, rest = others[:_SPELLINGS_SAID], len(others) - _SPELLINGS_SAID
    said = listed([*shown, *[f"{rest:,} more"] * (rest > 0)])
    return f"“{typed}” is also taken as the name {names[0].name}: {said}." if others else ""
