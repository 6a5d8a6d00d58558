"""A language's date rules, loaded from `resources/languages/` and compiled."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

import regex

from tlsdesk.dates.cldr import basic_language, cldr_names
from tlsdesk.dates.patterns import Templates, any_of, lookup_key
from tlsdesk.system.resources import LANGUAGES, language_data, read_toml
from tlsdesk.text.folding import fold

_UNITS = ("day", "week", "month", "year")
_DIGITS = r"(\d{4})|(\d\d?)"
_WORD_GAP = r"(?: -? )"


class AnchorKind(StrEnum):
    MONTH = "month"
    WEEKDAY = "weekday"
    RELATIVE = "relative"
    """A word such as "yesterday", counted from the publication date."""
    FOLLOWING = "following"
    """A phrase such as "the next day", counted from the day last named."""
    UNIT = "unit"
    TIME = "time"
    """A phrase such as "in the evening", which takes its day from those around it."""
    YEAR = "year"
    """Four digits."""
    NUMBER = "number"
    """One or two digits."""
    IGNORED = "ignored"


class Anchor(NamedTuple):
    """The one word that every date expression is built around."""

    kind: AnchorKind
    value: int = 0
    unit: str = ""
    ambiguous: bool = False
    by_tense: bool = False
    """It looks as far ahead in a future sentence as it looks back in any other."""


# By the number of the scanner's group that matched.
DIGIT_ANCHORS = {2: Anchor(AnchorKind.YEAR), 3: Anchor(AnchorKind.NUMBER)}


class Rule:
    """What must stand before and after an anchor. Compiled when a text first needs it."""

    def __init__(self, templates: Templates, data: Mapping[str, Any]) -> None:
        self._templates = templates
        self._data = data
        # A missing side is always met in a rule, and never met in a guard.
        self._absent = "" if "anchor" in data else "(?!)"
        self.unit: str = data.get("unit", "")
        self.decisive: bool = data.get("decisive", False)

    @cached_property
    def before(self) -> regex.Pattern[str]:
        return self._templates.backward(self._data.get("before", self._absent))

    @cached_property
    def after(self) -> regex.Pattern[str]:
        return self._templates.forward(self._data.get("after", self._absent))


class Grammar:
    def __init__(self, lang: str) -> None:
        shared = read_toml(LANGUAGES / "dates.toml")
        data = language_data(lang, "dates") or basic_language(lang)
        spaced: bool = data.get("spaced", True)
        prefixes: str = data.get("prefixes", "")
        self.month_first: bool = data.get("numeric_order", "dmy") == "mdy"
        self.numbers = _numbered(data.get("numbers", []), first=1)
        self.days = _numbered(data.get("days", []), first=1)

        months, short_months, weekdays = cldr_names(lang)
        self.weekdays = _numbered(map("|".join, weekdays), 0) | _numbered(
            data.get("weekdays", []), 0
        )
        self.weekdays |= _numbered(data.get("short_weekdays", []), 0)
        phrases = _anchors(data, months, short_months, weekdays)
        self.anchors = {lookup_key(phrase): anchor for phrase, anchor in phrases.items()}
        # The scanner runs over a copy of the text in which all but letters and digits is a space.
        names = any_of(phrases, " {0,3}")
        prefix = f"(?:{fold(prefixes)})??" if prefixes else ""
        self.scanner = re.compile(
            rf" {prefix}(?:({names})(?=[ \d])|(?:{_DIGITS})(?!\d))"
            if spaced
            else rf"({names})(?<!\d\d\d.)|(?<!\d)(?:{_DIGITS})(?!\d)"
        )

        words = {
            **shared["words"],
            "weekday": any_of(self.weekdays, _WORD_GAP),
            "spelled_day": any_of(self.days, _WORD_GAP),
            "spelled_count": any_of(self.numbers, _WORD_GAP),
            **{name: fold(pattern) for name, pattern in data.get("words", {}).items()},
        }
        self.weekdays, self.numbers, self.days = (
            {lookup_key(phrase): value for phrase, value in table.items()}
            for table in (self.weekdays, self.numbers, self.days)
        )
        templates = Templates(words, spaced=spaced, prefixes=prefixes)
        known = {**shared["rules"], **data.get("rules", {})}
        self.rules: dict[AnchorKind, list[Rule]] = {kind: [] for kind in AnchorKind}
        for name in data.get("use", shared["use"]):
            self.rules[AnchorKind(known[name]["anchor"])].append(Rule(templates, known[name]))
        self.guards = {name: Rule(templates, guard) for name, guard in shared["guards"].items()}
        self.future_tense, self.past_tense = (
            _tense_pattern(data.get("tense", {}).get(name), spaced=spaced)
            for name in ("future", "past")
        )


def _tense_pattern(markers: str | None, *, spaced: bool) -> re.Pattern[str]:
    if not markers:
        return re.compile("(?!)")
    markers = fold(markers).replace("'", " ").replace(" ", " +")
    return re.compile(f" (?:{markers})(?= )" if spaced else markers)


def _numbered(alternatives: Iterable[str], first: int) -> dict[str, int]:
    return {
        phrase: number
        for number, phrases in enumerate(alternatives, first)
        for phrase in _phrases(phrases)
    }


def _phrases(alternatives: str) -> list[str]:
    return [phrase.strip() for phrase in fold(alternatives).split("|") if phrase.strip()]


def _anchors(
    data: Mapping[str, Any],
    months: list[set[str]],
    short_months: list[set[str]],
    weekdays: list[set[str]],
) -> dict[str, Anchor]:
    abbreviations = _numbered(map("|".join, short_months), 1)
    abbreviations |= _numbered(data.get("short_months", []), 1)
    anchors = {
        phrase: Anchor(AnchorKind.MONTH, month, ambiguous=True)
        for phrase, month in abbreviations.items()
        if not phrase.isdigit()
    }
    for kind, first, cldr, extra in (
        (AnchorKind.MONTH, 1, months, data.get("months", [])),
        (AnchorKind.WEEKDAY, 0, weekdays, data.get("weekdays", [])),
    ):
        numbered = _numbered(map("|".join, cldr), first) | _numbered(extra, first)
        anchors |= {phrase: Anchor(kind, number) for phrase, number in numbered.items()}
    for unit in _UNITS:
        for phrase in _phrases(data.get("units", {}).get(unit, "")):
            anchors[phrase] = Anchor(AnchorKind.UNIT, unit=unit)
    for kind in (AnchorKind.RELATIVE, AnchorKind.FOLLOWING):
        for shift, phrases in data.get(kind, {}).items():
            amount, _, unit = shift.partition(" ")
            anchors |= dict.fromkeys(_phrases(phrases), Anchor(kind, int(amount), unit or "day"))
    anchors |= dict.fromkeys(_phrases(data.get("times", "")), Anchor(AnchorKind.TIME))
    anchors |= dict.fromkeys(_phrases(data.get("ignore", "")), Anchor(AnchorKind.IGNORED))
    for phrase in _phrases(data.get("ambiguous", "")):
        anchors[phrase] = anchors[phrase]._replace(ambiguous=True)
    for phrase in _phrases(data.get("by_tense", "")):
        anchors[phrase] = anchors[phrase]._replace(by_tense=True)
    return anchors


@cache
def grammar_for(lang: str) -> Grammar:
    return Grammar(lang)
