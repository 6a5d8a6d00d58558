"""What a reader carries along: the day last named, and the time that the text is telling of."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from tlsdesk.dates.compounds import is_governed
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import AnchorKind, Grammar
from tlsdesk.dates.tense import SENTENCE_BREAK, Surroundings, Tense
from tlsdesk.domain.corpus.articles import MentionKind, Precision

# In characters: a text's opening, the gap between two names for one day, and an old scene's reach.
LEAD, BESIDE, SCENE_REACH = 300, 25, 400
# A feature is long, and seldom says "yesterday" or "on Monday". These are in characters.
_SHORT_TEXT, _TEXT_TO_A_DAY_WORD = 2000, 2000
_SENTENCE_REACH = 150
_RECENT = range(8)
_ITEM_REACH = 600
_HEADS = re.compile(r"\s?\.?[:-]")
_ITEM_START = re.compile(r"(?:\A|\n)[ \-•*·]{0,4}(?:\w{1,3} )?\Z")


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
    def __init__(
        self,
        text: str,
        bare: str,
        expressions: Sequence[Expression],
        grammar: Grammar,
        published: date | None,
    ) -> None:
        self.text, self.grammar, self.published = text, grammar, published
        self._bare = bare
        self.last_day: Landmark | None = None
        self.scene: Landmark | None = None
        """The last date that did not depend on publication, while the text stays in its time."""
        self.chronology: Landmark | None = None
        """The last item of a list whose items open with their dates."""
        self.reports_the_present = False
        self.dateline: date | None = None
        self.just_past: set[int] = set()
        """Days just before publication, as offsets, that a past tense has told of."""
        self.opening_year: Landmark | None = None
        """The year that a sentence opens with, as in "Last year the bridge was shut on 7 May"."""
        self.long_ago: int | None = None
        """Where the text last named a time over a year before publication."""
        self.years_given: dict[tuple[int, int], int] = {}
        """By month and day, for the days whose year did not depend on publication."""
        self.lost: int | None = None
        """Where it last named a day that could not be told, if it has named no other since."""
        day_words = sum(map(self._is_day_word, expressions))
        self.names_several_days = day_words > 1
        self.is_report = len(text) <= _SHORT_TEXT + _TEXT_TO_A_DAY_WORD * day_words

    def lose_track(self, found: Expression) -> None:
        """The expression gave no date, so nothing after it may count from the one before it."""
        if found.anchor.nowadays and not found.offset:
            self.scene = None if self.published else self.scene
        elif found.unit == "day" and not found.is_time:
            self.last_day, self.lost = None, found.end
        elif found.unit in ("year", "age") and found.direction == -1:
            self.long_ago = found.end

    def remember(self, found: Expression, resolved: Resolved) -> None:
        landmark = Landmark(resolved.day, resolved.precision, found.end)
        if resolved.precision == Precision.DAY:
            self.last_day, self.lost = landmark, None
            if not resolved.from_publication:
                self.years_given[resolved.day.month, resolved.day.day] = resolved.day.year
        elif resolved.precision == Precision.YEAR and self._opens_sentence(found):
            self.opening_year = landmark
        if self.published and (self.published - resolved.day).days > 365:
            self.long_ago = found.end
        if resolved.from_publication:
            self.scene = None
            self.reports_the_present |= resolved.kind != MentionKind.EXPLICIT
        elif not self.grammar.guards["since"].before.match(self.text, 0, found.start):
            self.scene = landmark
        if resolved.kind == MentionKind.EXPLICIT and self.opens_item(found):
            self.chronology = landmark

    def _opens_sentence(self, found: Expression) -> bool:
        opens = self.grammar.guards["clause"].before.match(self.text, 0, found.start)
        return bool(opens) and not is_governed(found, self.text, self.grammar)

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

    def names_it_again(self, end_of_first: int, second: Expression) -> bool:
        """As in "Monday, the 7.10.2019" and "10月7日(月曜日)"."""
        return second.start - end_of_first <= BESIDE and bool(
            self.grammar.guards["apposition"].after.fullmatch(self.text, end_of_first, second.start)
        )

    def is_a_habit(self, found: Expression) -> bool:
        """Deep in a feature, "on Sunday" with no past or future tense is about no one day."""
        if self.is_report or found.start < LEAD or found.direction is not None:
            return False
        sentence = self.surroundings(found)
        if self.grammar.bare_past or sentence.has("past", "maybe_past"):
            return False
        return not sentence.has("future") or (self.grammar.bare_future and sentence.has("general"))

    def origin(self, found: Expression, unit: Precision) -> date | None:
        """What "the next day" or "a year later" is counted from."""
        landmark = self.last_day if unit == Precision.DAY else self.scene or self.last_day
        if self.scene and self.scene is not landmark:
            return None  # "In 1969... the next day": the day that it follows was never named.
        if landmark is None:
            # A report's "a day earlier" is counted from the report's own day.
            is_now = self.is_report and self.lost is None and found.shift < 0
            return self.published if is_now else None
        if unit == Precision.YEAR and found.shift > 0 and self.scene is None:
            return None
        if unit != Precision.YEAR and landmark.precision == Precision.YEAR:
            return None
        return landmark.day if self.is_report or found.start - landmark.end <= SCENE_REACH else None

    def day_in_focus(self, position: int) -> date | None:
        """The day that a sentence which names none is about. A forecast does not move it."""
        last, published = self.last_day, self.published
        if self.lost is not None and self.in_one_paragraph(self.lost, position, _ITEM_REACH):
            return None
        present = published if self.is_report else None
        if last is None or published is None:
            return last.day if last else present
        age = (published - last.day).days
        is_near = self.in_one_paragraph(last.end, position, 2 * _SENTENCE_REACH)
        is_current = age in _RECENT and self.is_report
        return last.day if is_current or (is_near and age >= 0) else present

    def tense(self, found: Expression) -> Tense:
        return self.surroundings(found).tense()

    def surroundings(self, found: Expression) -> Surroundings:
        return Surroundings.sentence(found, self.text, self._bare, self.grammar)

    def _is_day_word(self, found: Expression) -> bool:
        if found.anchor.nowadays:
            return found.start < LEAD and self.tense(found) != Tense.UNKNOWN
        is_relative = found.anchor.kind == AnchorKind.RELATIVE and found.unit == "day"
        return is_relative or (found.weekday is not None and found.year is None)
