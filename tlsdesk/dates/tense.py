"""Whether the clause around an expression looks back or ahead."""

import re
from enum import Enum
from math import inf
from typing import NamedTuple, Self

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Grammar

_REACH = 160
_FAR_SIDE_REACH = 90
# A marker on the side where the governing verb seldom stands counts as further off.
_FAR_SIDE_PENALTY = 3
# A future this close is the date's own, even if the sentence also has a "he said".
_CLOSE = 30
SENTENCE_BREAK = re.compile(
    r"[.!?;](?<=(?:\w\w\w\w|.\d\d\d|...[ \")]|..[\u0590-\u06ff]{2}|...[가-힣]).)(?=[\s\"])"
    r"|[!?](?<=[\u3040-\u9fff].)|:(?= ?[\"「])|[\n。।؟]"
)
_VERBS = ("past", "present", "future")
_CLAUSE_BREAK = re.compile(r"[,:、]| - ")


class Tense(Enum):
    PAST = "past tense"
    PRESENT = "present tense"
    FUTURE = "future tense"
    UNKNOWN = "no clear tense"


class Surroundings(NamedTuple):
    """The words from `start` to `end`, around an expression. `bare` is one character ahead."""

    found: Expression
    text: str
    bare: str
    grammar: Grammar
    start: int
    end: int

    @classmethod
    def sentence(cls, found: Expression, text: str, bare: str, grammar: Grammar) -> Self:
        start = max(0, found.start - _REACH)
        for stop in SENTENCE_BREAK.finditer(text, start, found.start):
            start = stop.end()
        end = found.end + (2 * _REACH if grammar.verb_last else _FAR_SIDE_REACH)
        closing = SENTENCE_BREAK.search(text, found.end, end)
        end = closing.start() if closing else min(end, len(text) - text.endswith("."))
        return cls(found, text, bare, grammar, start, end)

    def clause(self) -> Self:
        """The comma of "Today, ..." does not end it."""
        start, found = self.start, self.found
        for stop in _CLAUSE_BREAK.finditer(self.text, start, found.start):
            start = stop.end()
        is_opening = found.start - start <= 5 or self.grammar.verb_last
        closing = _CLAUSE_BREAK.search(self.text, found.end + 2 * is_opening, self.end)
        return self._replace(start=start, end=closing.start() if closing else self.end)

    def has(self, *names: str) -> bool:
        markers = self.grammar.markers
        return any(markers[name].search(self.bare, self.start, self.end + 2) for name in names)

    def distance(self, name: str) -> float:
        """To the nearest marker of the kind."""
        found, nearest = self.found, inf
        for marker in self.grammar.markers[name].finditer(self.bare, self.start, self.end + 2):
            if found.start <= marker.start() and marker.end() <= found.end + 1:
                continue
            is_before = marker.start() < found.start
            gap = found.start - marker.end() if is_before else marker.start() - found.end
            if is_before == self.grammar.verb_last:
                gap = (gap + 8) * _FAR_SIDE_PENALTY
            nearest = min(nearest, gap)
        return nearest

    def tense(self, *, with_present: bool = False) -> Tense:
        """That of the nearest marker."""
        words = self
        if self.grammar.verb_last:
            after = self._replace(start=self.found.end)
            words = next((w for w in (after.clause(), after) if w.has(*_VERBS)), self)
        ahead, back = words.distance("future"), words.distance("past")
        if words is not self and back < inf:
            is_set_off = _CLAUSE_BREAK.match(self.text, self.found.end)
            return Tense.FUTURE if ahead <= min(back, _CLOSE) and not is_set_off else Tense.PAST
        clause = words if self.grammar.verb_last else words.clause()
        if ahead < inf and ahead <= back:
            return Tense.FUTURE
        if with_present and (clause.distance("present") < back or self.is_plain()):
            return Tense.PRESENT
        return Tense.PAST if back < inf else Tense.UNKNOWN

    def is_plain(self) -> bool:
        """It is a whole sentence with no past or future, in a language that would show them."""
        grammar = self.grammar
        is_whole = self.found.start - self.start < _REACH and self.text.startswith(".", self.end)
        is_cut = self.text[self.start : self.start + 2].strip().isdigit()  # After "Sept."
        if not is_whole or is_cut or grammar.bare_past or grammar.verb_last:
            return False
        return not self.has("past", "maybe_past", "future")

    def has_close(self, *names: str) -> bool:
        """One of these markers stands close by, and not only somewhere in the sentence."""
        start, end = self.found.start - _CLOSE, self.found.end + _CLOSE
        near = self._replace(start=max(self.start, start - _CLOSE), end=min(self.end, end))
        return near.has(*names)
