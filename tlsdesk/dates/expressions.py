"""Find date expressions in a text, without yet deciding which dates they name."""

import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np
import regex

from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.grammar import DIGIT_ANCHORS, Anchor, AnchorKind, Grammar, Rule
from tlsdesk.dates.patterns import LOOKALIKES, lookup_key
from tlsdesk.text.folding import CodePoints, Folded, from_code_points

Captures = dict[str, list[tuple[int, int]]]

_PARTS = {"early": "START", "mid": "MID", "late": "END"}
_DIRECTIONS = {"last": -1, "next": 1, "this": 0, "earlier": -1, "later": 1}
_ROMAN_MONTHS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_GREGORIAN_YEARS = range(1500, 2100)
# Where a language has a calendar of its own, these years are in it without saying so.
_OWN_YEARS = {
    Calendar.PERSIAN: range(1300, 1500),
    Calendar.HIJRI: range(1300, 1500),
    Calendar.BUDDHIST: range(2400, 2700),
    Calendar.MINGUO: range(100, 140),
}


@dataclass(slots=True)
class Expression:
    """What the words say. Offsets are into the folded text."""

    start: int
    end: int
    anchor: Anchor
    year: int | None = None
    """As written, so it may have two digits."""
    counted_year: int | None = None
    """From its place in a chronology that gives no years."""
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    count: int | None = None
    direction: int | None = None
    """-1 for "last" or "ago", 0 for "this", 1 for "next" or "in"."""
    from_story: bool = False
    """Counted from the day last named ("two days later"), not from publication."""
    nth: int | None = None
    """Which of the month's such weekdays."""
    calendar: Calendar | None = None
    frame: "Expression | None" = None
    """The year, month or week that it is said to be in."""
    years_on: int = 0
    """From the frame's year, for the far end of a range."""
    offset: "Expression | None" = None
    """What is counted from it: the "a year ago" of "a year ago today"."""
    is_open: bool = False
    """A count that waits for its day: "two weeks from"."""
    is_exact: bool = False
    """A count of longer units that is said to be right to the day."""
    is_doubtful: bool = False
    """Part of it was not understood."""
    part: str = ""
    is_time: bool = False
    could_swap: bool = False
    """The day and month are both bare numbers."""

    @property
    def unit(self) -> str:
        """How long a time it names."""
        if self.day or self.weekday is not None or self.anchor.feast or self.is_exact:
            return "day"
        return "month" if self.month else "year" if self.year else self.anchor.unit

    @property
    def lacks_year(self) -> bool:
        return bool(self.month or self.anchor.feast) and self.year is None and not self.frame

    @property
    def shift(self) -> int:
        """How many of its units it lies ahead."""
        if self.anchor.kind != AnchorKind.UNIT:
            return self.anchor.value if self.anchor.unit else 0
        return (self.direction or 0) * (self.count or 1)

    @property
    def is_counted(self) -> bool:
        """As "two years ago" and "years later" are, and "last year" is not."""
        return self.count is not None


@cache
def _blanking_table() -> CodePoints:
    table = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    for point in (*range(0x3040), *range(0xFE30, 0xFF66)):
        if unicodedata.category(chr(point))[0] not in "LMN":
            table[point] = ord(" ")
    for letter, same in LOOKALIKES.items():
        table[ord(letter)] = ord(same)
    return table


def bare_words(folded: Folded) -> str:
    """The text with all but words blanked, after one added space, so each word follows a space."""
    return f" {from_code_points(_blanking_table().take(folded.points))} "


def find_expressions(text: str, bare: str, grammar: Grammar) -> list[Expression]:
    found: list[Expression] = []
    for hit in grammar.scanner.finditer(bare):
        group = hit.lastindex or 1
        start, end = hit.start(group) - 1, hit.end(group) - 1
        anchor = DIGIT_ANCHORS.get(group) or grammar.anchors.get(lookup_key(text[start:end]))
        if anchor is None or (found and start < found[-1].end and anchor.kind != AnchorKind.MONTH):
            continue
        if group in DIGIT_ANCHORS:
            end = start  # The rule reads the digits itself.
        is_guess = hit.end() > hit.end(group)  # A month with an ending that no list has.
        end = hit.end() - 1 if is_guess else end
        for rule in grammar.rules[anchor.kind]:
            if rule.unit and rule.unit != anchor.unit:
                continue
            after = rule.after.match(text, end)
            if after and (before := rule.before.match(text, 0, start)):
                expressions = _apply(rule, text, before, after, anchor, grammar)
                if expressions and (expressions[0].year or not is_guess):
                    _add(found, expressions)
                break
    return found


def _add(found: list[Expression], expressions: list[Expression]) -> None:
    """ "Friday 18 February" replaces the "Friday" that was found first; nothing else overlaps."""
    while found and found[-1].start >= expressions[0].start:
        found.pop()
    for expression in expressions:
        if found and found[-1].end > expression.start:
            if found[-1].month is not None or expression.is_time:
                continue
            found.pop()
        found.append(expression)


def _apply(
    rule: Rule,
    text: str,
    before: regex.Match[str],
    after: regex.Match[str],
    anchor: Anchor,
    grammar: Grammar,
) -> list[Expression]:
    """A rule that fits. Nothing if the words are a name or the like."""
    start, end = before.endpos, after.pos
    anchor = Anchor(AnchorKind.UNIT, unit=rule.as_unit) if rule.as_unit else anchor
    captures = _captures(before, after) | ({"counted": [(start, end)]} if rule.counts else {})
    start -= len(before[0].lstrip())
    end += len(after[0].rstrip())
    if not _passes_guards(rule, text, start, end, anchor, captures, grammar):
        return []
    found = Expression(start, end, anchor, calendar=anchor.calendar)
    is_month = anchor.kind == AnchorKind.MONTH or anchor.unit == "month"
    if is_month and ("day" not in captures or "nth" in captures):
        captures |= _day_in_month(found, text, grammar)
    return list(_read(found, text, captures, grammar))


def _captures(*sides: regex.Match[str]) -> Captures:
    captures: Captures = {}
    for side in sides:
        for name in side.re.groupindex:
            if spans := side.spans(name):
                captures.setdefault(name, []).extend(spans)
    return captures


def _day_in_month(month: Expression, text: str, grammar: Grammar) -> Captures:
    """Widens "last month" to "the 20th of last month"."""
    guard = grammar.guards["in-month"]
    before = guard.before.match(text, 0, month.start)
    side = before or guard.after.match(text, month.end)
    if not side or (before and grammar.guards["owner"].after.match(text, month.end)):
        return {}
    month.start, month.end = min(month.start, side.start()), max(month.end, side.end())
    return _captures(side)


def _passes_guards(
    rule: Rule, text: str, start: int, end: int, anchor: Anchor, found: Captures, grammar: Grammar
) -> bool:
    veto = grammar.guards.get(f"not-{anchor.kind}")
    if veto and veto.is_beside(text, start, end):
        return False
    if not anchor.ambiguous or rule.decisive or found.keys() - {"day"}:
        return True
    cue = grammar.guards["cue"]
    has_cue_before = cue.before.match(text, 0, start)
    is_set_apart = (found or grammar.year_first) and (
        cue.after.match(text, end) or text[start - 1 : start] in "\n"
    )
    return bool(has_cue_before or is_set_apart)


def _read(
    expression: Expression, text: str, captures: Captures, grammar: Grammar
) -> Iterator[Expression]:
    anchor = expression.anchor
    if anchor.kind in (AnchorKind.MONTH, AnchorKind.OTHER_MONTH):
        expression.month = anchor.value
    elif anchor.kind == AnchorKind.WEEKDAY:
        expression.weekday = anchor.value
    for name, spans in captures.items():
        _read_field(expression, name, [lookup_key(text[a:b]) for a, b in sorted(spans)], grammar)
    if "week" in captures:  # In 上周五, "last week" and "Friday" share a character.
        week = Anchor(AnchorKind.RELATIVE, expression.direction or 0, "week")
        expression.frame = Expression(expression.start, expression.end, week)
    if anchor.kind == AnchorKind.UNIT:
        _read_count(expression, captures)
    if expression.year is not None and expression.calendar is None:
        _settle_calendar(expression, expression.year, grammar.calendar)
    expression.is_time = anchor.kind == AnchorKind.TIME or "hour" in captures
    if "first" in captures:
        _read_numeric(expression, text, captures, grammar)
    yield from _each_day(expression, text, sorted(captures.get("day", [])), grammar)


def _read_field(expression: Expression, name: str, parts: list[str], grammar: Grammar) -> None:
    written = parts[-1]
    if name in ("year", "month"):
        setattr(expression, name, grammar.numbers.get(written) or _number(written))
    elif name == "roman":
        expression.month = _ROMAN_MONTHS.index(written) + 1
    elif name == "count":
        expression.count = sum(grammar.numbers.get(part) or _number(part) for part in parts)
    elif name == "nth":
        expression.nth = grammar.nths.get(written) or _number(written)
    elif name == "era":
        expression.calendar = expression.anchor.calendar or grammar.eras[written]
    elif name == "weekday" and expression.weekday is None:
        expression.weekday = grammar.weekdays[written]
    elif name in _PARTS:
        expression.part = _PARTS[name]
    elif name in _DIRECTIONS:
        expression.direction = _DIRECTIONS[name]
        expression.from_story = name in ("earlier", "later")


def _read_count(expression: Expression, captures: Captures) -> None:
    expression.is_open, expression.is_exact = "open" in captures, "exact" in captures
    if "counted" not in captures:
        return
    if expression.count is None and "unread" not in captures:
        expression.count = expression.anchor.value
    if not expression.count or expression.anchor.unit == "age":
        expression.count, expression.is_doubtful = 0, True


def _settle_calendar(expression: Expression, year: int, own: Calendar | None) -> None:
    is_in_digits = expression.anchor.kind != AnchorKind.MONTH
    if own and (year in _OWN_YEARS[own] or (year < 100 and own == Calendar.BUDDHIST)):
        expression.calendar = own
    elif year >= 100 and year not in _GREGORIAN_YEARS:
        expression.is_doubtful = is_in_digits or year not in range(1000, 1500)


def _read_numeric(expression: Expression, text: str, captures: Captures, grammar: Grammar) -> None:
    day, month = (int(text[slice(*captures[name][0])]) for name in ("first", "second"))
    if month > 12 or (grammar.month_first and day <= 12):
        day, month = month, day
    expression.day, expression.month, expression.could_swap = day, month, True


def _each_day(
    expression: Expression, text: str, spans: list[tuple[int, int]], grammar: Grammar
) -> Iterator[Expression]:
    """ "From 12 to 30 April" is two expressions that share a month."""
    written = [lookup_key(text[start:end]) for start, end in spans]
    days = [grammar.days.get(day) or _number(day) for day in written]
    if len(days) <= 1:
        expression.day = days[0] if days else expression.day
        yield expression
    elif any(earlier >= later for earlier, later in pairwise(days)):
        # Not a range after all: keep the day that stands next to the month, unless it is a score.
        expression.is_doubtful |= text[spans[-2][1] : spans[-1][0]] == "-"
        if spans[0][0] > expression.start and text[expression.start].isalpha():
            yield replace(expression, day=days[0], end=spans[0][1])
        else:
            yield replace(expression, day=days[-1], start=spans[-1][0], weekday=None)
    else:
        for index, (day, (start, end)) in enumerate(zip(days, spans, strict=True)):
            is_last = index == len(days) - 1
            yield replace(
                expression,
                day=day,
                start=start if index else expression.start,
                end=expression.end if is_last else end,
                weekday=None,
            )


def _number(written: str) -> int:
    """The number in "21st", "一九九八" or "二十三"."""
    total = digits = 0
    for value in (int(unicodedata.numeric(c)) for c in written if c.isnumeric()):
        if value >= 10:
            total, digits = total + (digits or 1) * value, 0
        else:
            digits = 10 * digits + value
    return total + digits
