"""A language's date rules, loaded from `resources/languages/` and compiled."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

import regex

from tlsdesk.dates.calendars import Calendar, era_names, month_names
from tlsdesk.dates.cldr import basic_language, cldr_names
from tlsdesk.dates.patterns import Templates, any_of, fold, lookup_key
from tlsdesk.system.resources import LANGUAGES, language_data, read_toml

_MARKERS = ("past", "maybe_past", "present", "future", "state", "general", "happened", "perfect")
_DIGITS = r"(\d{4})|(\d\d?)"
_WORD_GAP = r"(?: [\-.']? )"
# In a marker, a space is any gap. Character sets and look-behinds are left as written.
_MARKER_SPACE = re.compile(r"(\[[^\]]*\]|\(\?<[!=][^)]*\))|[ ']")


class AnchorKind(StrEnum):
    MONTH = "month"
    OTHER_MONTH = "other-month"
    """A Persian or Hijri month."""
    FEAST = "feast"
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
    """A month's or weekday's number, a relative word's shift, or the count within a unit's word."""
    unit: str = ""
    """A precision, or `age` for decades and the like, which are never counted."""
    ambiguous: bool = False
    is_short: bool = False
    by_tense: bool = False
    """It looks as far ahead in a future sentence as it looks back in any other."""
    nowadays: bool = False
    """A word for "today" that can also mean "nowadays"."""
    calendar: Calendar | None = None
    feast: str = ""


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
        self.as_unit: str = data.get("as_unit", "")
        self.counts: bool = data.get("counts", False)
        self.decisive: bool = data.get("decisive", False)

    @cached_property
    def before(self) -> regex.Pattern[str]:
        return self._templates.backward(self._data.get("before", self._absent))

    @cached_property
    def after(self) -> regex.Pattern[str]:
        return self._templates.forward(self._data.get("after", self._absent))

    def is_beside(self, text: str, start: int, end: int) -> bool:
        return bool(self.before.match(text, 0, start) or self.after.match(text, end))


class Grammar:
    def __init__(self, lang: str) -> None:
        shared = read_toml(LANGUAGES / "dates.toml")
        data = language_data(lang, "dates") or basic_language(lang)
        self.spaced = spaced = bool(data.get("spaced", True))
        prefixes: str = data.get("prefixes", "")
        self.month_first: bool = data.get("numeric_order", "dmy") == "mdy"
        self.year_first: bool = data.get("year_first", False)
        self.verb_last: bool = data.get("verb_last", False)
        self.bare_past: bool = data.get("bare_past", False)
        self.bare_future: bool = data.get("bare_future", False)
        self.week_starts: int = data.get("week_starts", 0)
        self.calendar = Calendar(data["calendar"]) if "calendar" in data else None

        months, short_months, weekdays = cldr_names(lang)
        phrases = _anchors(lang, data, months, short_months, weekdays)
        self.anchors = {lookup_key(phrase): anchor for phrase, anchor in phrases.items()}
        # The scanner runs over a copy of the text in which all but letters and digits is a space.
        names = any_of(phrases, " {0,3}")
        prefix = f"(?:{fold(prefixes)})??" if prefixes else ""
        ending = r"[^ \d]{0,3}?" if data.get("guess_endings") else ""
        self.scanner = re.compile(
            rf" {prefix}(?:({names}){ending}(?=[ \d])|(?:{_DIGITS})(?!\d))"
            if spaced
            else rf"({names})(?<!\d\d\d.)|(?<!\d)(?:{_DIGITS})(?!\d)"
        )

        tens = {phrase: 10 * n for phrase, n in _numbered(data.get("tens", []), 2).items()}
        eras = era_names(lang) | {name: Calendar(era) for name, era in data.get("eras", {}).items()}
        tables: dict[str, dict[str, Any]] = {
            "weekday": _numbered(map("|".join, weekdays), 0)
            | _numbered(data.get("weekdays", []), 0)
            | _numbered(data.get("short_weekdays", []), 0),
            "spelled_day": _numbered(data.get("days", []), 1),
            "spelled_count": _numbered(data.get("numbers", []), 1) | tens,
            "spelled_tens": tens,
            "spelled_nth": _numbered(data.get("nths", []), 1),
            "era": {fold(name): calendar for name, calendar in eras.items()},
        }
        self.weekdays, self.days, self.numbers, _, self.nths, self.eras = (
            {lookup_key(phrase): value for phrase, value in table.items()}
            for table in tables.values()
        )
        words = {
            **shared["words"],
            **{name: any_of(table, _WORD_GAP) for name, table in tables.items() if table},
            "any_weekday": any_of(tables["weekday"], _WORD_GAP),  # This one fills no field.
            **{name: fold(pattern) for name, pattern in data.get("words", {}).items()},
        }
        templates = Templates(words, spaced=spaced, prefixes=prefixes)
        known = {**shared["rules"], **data.get("rules", {})}
        self.rules: dict[AnchorKind, list[Rule]] = {kind: [] for kind in AnchorKind}
        for name in data.get("use", shared["use"]):
            self.rules[AnchorKind(known[name]["anchor"])].append(Rule(templates, known[name]))
        self.guards = {name: Rule(templates, guard) for name, guard in shared["guards"].items()}
        self.named_days = {(day.month, day.day): day.year for day in shared["named_days"]}
        self._lang = lang

    @cached_property
    def markers(self) -> dict[str, re.Pattern[str]]:
        return {name: tense_marker(self._lang, name) for name in _MARKERS}


@cache
def tense_marker(lang: str, name: str) -> re.Pattern[str]:
    """For bare words. It needs none of the language's other rules."""
    data = language_data(lang, "dates")
    if not (markers := data.get("tense", {}).get(name)):
        return re.compile("(?!)")
    markers = _MARKER_SPACE.sub(lambda found: found[1] or " +", fold(markers))
    return re.compile(f" (?:{markers})(?= )" if data.get("spaced", True) else markers)


@cache
def shows_the_past(lang: str) -> bool:
    """Whether a sentence about the past has a marker, and has it early on."""
    data = language_data(lang, "dates")
    return "past" in data.get("tense", {}) and not (data.get("bare_past") or data.get("verb_last"))


def _numbered(alternatives: Iterable[str], first: int) -> dict[str, int]:
    return {
        phrase: number
        for number, phrases in enumerate(alternatives, first)
        for phrase in _phrases(phrases)
    }


def _phrases(alternatives: str) -> list[str]:
    return [phrase.strip() for phrase in fold(alternatives).split("|") if phrase.strip()]


def _anchors(
    lang: str,
    data: Mapping[str, Any],
    months: list[set[str]],
    short_months: list[set[str]],
    weekdays: list[set[str]],
) -> dict[str, Anchor]:
    abbreviations = _numbered(map("|".join, short_months), 1)
    abbreviations |= _numbered(data.get("short_months", []), 1)
    anchors = {
        phrase: Anchor(AnchorKind.MONTH, month, ambiguous=True, is_short=True)
        for phrase, month in abbreviations.items()
        if not phrase.isdigit()
    }
    for kind, first, cldr, extra in (
        (AnchorKind.MONTH, 1, months, data.get("months", [])),
        (AnchorKind.WEEKDAY, 0, weekdays, data.get("weekdays", [])),
    ):
        numbered = _numbered(map("|".join, cldr), first) | _numbered(extra, first)
        anchors |= {phrase: Anchor(kind, number) for phrase, number in numbered.items()}
    for name, (calendar, number) in month_names(lang).items():
        for phrase in _phrases(f"{name}|{name} {data.get('month_word', '')}"):
            anchors.setdefault(phrase, Anchor(AnchorKind.OTHER_MONTH, number, calendar=calendar))
    for rule, phrases in data.get("feasts", {}).items():
        anchors |= dict.fromkeys(_phrases(phrases), Anchor(AnchorKind.FEAST, feast=rule))
    for counted, phrases in data.get("units", {}).items():
        count, _, unit = counted.rpartition(" ")
        anchors |= dict.fromkeys(_phrases(phrases), Anchor(AnchorKind.UNIT, int(count or 0), unit))
    for kind in (AnchorKind.RELATIVE, AnchorKind.FOLLOWING):
        for shift, phrases in data.get(kind, {}).items():
            amount, _, unit = shift.partition(" ")
            anchors |= dict.fromkeys(_phrases(phrases), Anchor(kind, int(amount), unit or "day"))
    anchors |= dict.fromkeys(_phrases(data.get("times", "")), Anchor(AnchorKind.TIME))
    anchors |= dict.fromkeys(_phrases(data.get("ignore", "")), Anchor(AnchorKind.IGNORED))
    for flag in ("ambiguous", "by_tense", "nowadays"):
        change: dict[str, Any] = {flag: True}
        for phrase in _phrases(data.get(flag, "")):
            anchors[phrase] = anchors[phrase]._replace(**change)
    return anchors


@cache
def grammar_for(lang: str) -> Grammar:
    return Grammar(lang)
