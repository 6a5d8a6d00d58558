"""Whether a full stop ends its sentence, or only an abbreviation, an initial or an ordinal."""

import re
from functools import cache
from itertools import chain
from typing import Any

from tlsdesk.domain.languages import locale_of
from tlsdesk.system.resources import LANGUAGES, language_data, read_toml
from tlsdesk.text.letters import LETTERS

_REACH = 60
# It reads backwards from the stop: a word or a number, with the stops and signs within it.
_WORD_REVERSED = re.compile(
    rf"(?:[{LETTERS}°]|(?<=[{LETTERS}])[./\"“״](?=[{LETTERS}])|(?<=\d)[:,–-](?=\d)|-\.)*"
)
_WORD = re.compile(rf"[{LETTERS}]+[.'’]?")
_LETTER_BEFORE = re.compile(r"(?<!\w)([^\W\d]\.)\s$")
_NUMBER_BEFORE = re.compile(r"\d\S{0,3}\s?(?:de )?$")
_INITIAL = r"(?:[^\W\d]{1,2}|[ऀ-ॣ]{1,4})"
# U.S, Ph.D, S.p.A, W and the UU of EE. UU.
_INITIALS = re.compile(rf"(?:{_INITIAL}\.)+{_INITIAL}|[^\W\d¼-¾\u1100-\U0010ffff]|([A-Z])\1")
_ORDINAL = re.compile(r"\d{1,3}|\d\d?\.\d\d?|[IVX]{1,6}")
_SPACED_DATE = re.compile(r"(?<![\d.])(?:\d\d?\. ?\d\d?\. ?\d{4}|\d{4}\. ?\d\d?\. ?\d\d?)(?!\d)")
_CLAUSE_START = re.compile(r".*(?:[,;:(]\s)")
_LONG_WORD = re.compile(r"[^\W\d]{3,}|[가-힣]{2}")
_KINDS = ("titles", "abbreviations", "closing", "before_numbers", "starters", "before_cardinals")


class Abbreviations:
    """`resources/languages/prose.toml` explains the lists."""

    def __init__(self, lang: str) -> None:
        shared = read_toml(LANGUAGES / "prose.toml")["splitting"]
        own = language_data(lang, "prose").get("splitting", {})
        lists = {kind: f"{shared.get(kind, '')} {own.get(kind, '')}".split() for kind in _KINDS}
        self._lists = {
            kind: {*words, *(word[0].upper() + word[1:] for word in words)}
            for kind, words in lists.items()
        }
        self._has_dotted_ordinals: bool = own.get("dotted_ordinals", False)
        self._goes_on = re.compile(own.get("goes_on", "(?!)"))
        locale = locale_of(lang)
        months, weekdays = _names(locale.months, "wide"), _names(locale.days, "wide")
        self._short_months = _names(locale.months, "abbreviated") - months
        self._short_months |= set(own.get("short_months", "").split())
        self._short_weekdays = _names(locale.days, "abbreviated") - weekdays
        self._months = months | self._short_months
        self._date_words = self._months | weekdays
        month = "|".join(map(re.escape, self._months))
        self._date = re.compile(rf"(?:\d\d?\S{{0,2}} (?:de )?)?(?:{month})\b|\d\d?[./-] ?\d")
        self._known = self._short_months.union(self._short_weekdays, *self._lists.values())

    def ends_sentence(self, line: str, start: int, stop: int, following: int) -> bool:
        """The sentence began at `start`. What follows the stop could open another."""
        last = line[max(start, line.rfind(" ", start, stop) + 1) : stop]
        if len(last) > 4 and last.isalpha() and not last.isupper() and last not in self._known:
            return True
        reach = line[max(start, stop - _REACH) : stop]
        word = _WORD_REVERSED.match(reach[::-1])[0][::-1]  # type: ignore[index]
        before, after = reach.removesuffix(word), line[following : following + _REACH]
        if len(word) == 1 and (letter := _LETTER_BEFORE.search(before[-4:])):
            word, before = letter[1] + word, before[: -len(letter[0])]
        if (word.title() if after[:1].islower() else word) in self._lists["titles"]:
            return False
        found = _WORD.match(after)
        next_word = found[0] if found else ""
        if word[-1:].isdecimal() or (word[1:] and _ORDINAL.fullmatch(word)):
            near = _SPACED_DATE.finditer(line, max(0, stop - 12), stop + 12)
            if date := next((d for d in near if d.start() < stop <= d.end()), None):
                return date.end() == stop and self._is_a_clause(before)
            return self._ends_at_number(before, word, next_word)
        return self._ends_at_word(before, word, next_word, after)

    def _ends_at_number(self, before: str, number: str, next_word: str) -> bool:
        if not _ORDINAL.fullmatch(number):
            return True
        if not any(map(str.isalnum, before)):
            return False  # It numbers an item of a list.
        if next_word.rstrip(".") in self._months and number.isdecimal() and int(number) <= 31:
            return False
        if not self._has_dotted_ordinals or next_word in self._lists["starters"]:
            return True
        return before.split()[-1] in self._lists["before_cardinals"]

    def _ends_at_word(self, before: str, word: str, next_word: str, after: str) -> bool:
        follows_number = bool(_NUMBER_BEFORE.search(before[-9:])) or word[:1].isdecimal()
        word = word.lstrip("0123456789.:,")
        if word in self._short_weekdays and self._date.match(after):
            return False
        if after[:1].isdecimal():
            is_dated = follows_number or word.istitle() or after[:4].isdecimal()
            if word in self._lists["before_numbers"] or (word in self._short_months and is_dated):
                return False
        is_short = word in self._lists["abbreviations"] or (
            _INITIALS.fullmatch(word) and (follows_number or word[1:] or not word.islower())
        )
        is_closing = word in self._lists["closing"]
        if follows_number:
            is_closing |= word in self._short_months or bool(is_short and word == word.lower())
        if not (is_short or is_closing):
            return not (word.islower() and len(word) == 1 and _is_initial(next_word))
        if next_word in self._lists["starters"]:
            return True
        if not is_closing or not next_word[:1].isalpha() or next_word.isupper():
            return False
        if next_word.rstrip(".") in self._date_words or self._goes_on.match(after):
            return False
        return not _is_initial(next_word) and (not follows_number or self._is_a_clause(before))

    def _is_a_clause(self, before: str) -> bool:
        """ "At 5 p.m." and "В мае 2021 г." only open one."""
        words = _LONG_WORD.findall(_CLAUSE_START.sub("", before))
        return sum(word not in self._date_words for word in words) > 1


def _is_initial(word: str) -> bool:
    return word[1:] == "."


def _names(table: Any, width: str) -> set[str]:
    forms = chain.from_iterable(table[use][width].values() for use in ("format", "stand-alone"))
    names = {name.rstrip(".") for name in forms}
    return names | {name.title() for name in names}


@cache
def abbreviations_of(lang: str) -> Abbreviations:
    return Abbreviations(lang)
