"""What a reader carries along: the day last named, and the time that the text is telling of."""

import re
from datetime import date
from typing import NamedTuple

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Grammar
from tlsdesk.dates.tense import SENTENCE_BREAK, Tense, tense_around
from tlsdesk.domain.corpus.articles import MentionKind, Precision

_SENTENCE_REACH = 150
_RECENT = range(8)
_ITEM_REACH = 600
_HEADS = re.compile(r"\s?\.?[:-]")
_ITEM_START = re.compile(r"(?:\A|\n)[ \-•*·]{0,4}(?:\w{1,3} )?\Z")


def in_apposition(text: str, end_of_first: int, start_of_second: int) -> bool:
    """As in "mañana, martes", where two expressions name one day."""
    gap = start_of_second - end_of_first
    return gap <= 4 and not text[end_of_first:start_of_second].strip(" ,'")


class Resolved(NamedTuple):
    day: date
    """For a week, month or year, some day within it."""
    precision: Precision
    kind: MentionKind
    reason: str
    from_publication: bool = False


class Landmark(NamedTuple):
    day: date
    precision: Precision
    end: int


class Story:
    def __init__(self, text: str, bare: str, grammar: Grammar, published: date | None) -> None:
        self.text, self.grammar, self.published = text, grammar, published
        self._bare = bare
        self.last_day: Landmark | None = None
        self.scene: Landmark | None = None
        """The last date that did not depend on publication, while the text stays in its time."""
        self.chronology: Landmark | None = None
        """The last item of a list whose items open with their dates."""
        self.reports_the_present = False
        self.dateline: date | None = None

    def remember(self, found: Expression, resolved: Resolved) -> None:
        landmark = Landmark(resolved.day, resolved.precision, found.end)
        if resolved.precision == Precision.DAY:
            self.last_day = landmark
        if resolved.from_publication:
            self.scene = None
            self.reports_the_present |= resolved.kind != MentionKind.EXPLICIT
        elif not self.grammar.guards["since"].before.match(self.text, 0, found.start):
            self.scene = landmark
        if resolved.kind == MentionKind.EXPLICIT and self.opens_item(found):
            self.chronology = landmark

    def opens_item(self, found: Expression) -> bool:
        return bool(_ITEM_START.search(self.text, max(0, found.start - 9), found.start))

    def item_day(self, found: Expression) -> date | None:
        """Within an old item of a chronology, "Thursday" and "yesterday" count from its day."""
        item, published = self.chronology, self.published
        if item is None or item.precision != Precision.DAY:
            return None
        is_old = published is None or (published - item.day).days not in _RECENT
        is_within = self.in_one_paragraph(item.end, found.start, _ITEM_REACH)
        return item.day if is_old and is_within and _HEADS.match(self.text, item.end) else None

    def in_one_paragraph(self, start: int, end: int, reach: int) -> bool:
        return end - start <= reach and self.text.find("\n", start, end) < 0

    def in_one_sentence(self, start: int, end: int) -> bool:
        return end - start <= _SENTENCE_REACH and not SENTENCE_BREAK.search(self.text, start, end)

    def day_in_focus(self, position: int) -> date | None:
        """The day that a sentence which names none is about. A forecast does not move it."""
        last, published = self.last_day, self.published
        if last is None or published is None:
            return last.day if last else published
        age = (published - last.day).days
        is_near = self.in_one_paragraph(last.end, position, 2 * _SENTENCE_REACH)
        return last.day if age in _RECENT or (is_near and age > 0) else published

    def tense(self, found: Expression) -> Tense:
        return tense_around(found, self.text, self._bare, self.grammar)
