"""Find date expressions in a text, without yet deciding which dates they name."""

import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np

from tlsdesk.dates.grammar import DIGIT_ANCHORS, Anchor, AnchorKind, Grammar, Rule
from tlsdesk.dates.patterns import lookup_key
from tlsdesk.text.folding import CodePoints, Folded, from_code_points

Captures = dict[str, list[tuple[int, int]]]

_PARTS = {"early": "START", "mid": "MID", "late": "END"}
_DIRECTIONS = {"last": -1, "next": 1, "this": 0, "earlier": -1, "later": 1}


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
    week_shift: int | None = None
    part: str = ""
    is_time: bool = False
    could_swap: bool = False
    """The day and month are both bare numbers."""


@cache
def _blanking_table() -> CodePoints:
    table = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    for point in (*range(0x3040), *range(0xFE30, 0xFF66)):
        if unicodedata.category(chr(point))[0] not in "LMN":
            table[point] = ord(" ")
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
        for rule in grammar.rules[anchor.kind]:
            expressions = _apply(rule, text, start, end, anchor, grammar)
            if expressions:
                _add(found, expressions)
            if expressions is not None:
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
    rule: Rule, text: str, start: int, end: int, anchor: Anchor, grammar: Grammar
) -> list[Expression] | None:
    """None if the rule does not fit. Nothing if it does, but the words are a name or the like."""
    if rule.unit and rule.unit != anchor.unit:
        return None
    after = rule.after.match(text, end)
    before = after and rule.before.match(text, 0, start)
    if not before or not after:
        return None
    captures: Captures = {}
    for side in (before, after):
        for name in side.re.groupindex:
            if spans := side.spans(name):
                captures.setdefault(name, []).extend(spans)
    start -= len(before[0].lstrip())
    end += len(after[0].rstrip())
    if not _passes_guards(rule, text, start, end, anchor, captures, grammar):
        return []
    return list(_read(Expression(start, end, anchor), text, captures, grammar))


def _passes_guards(
    rule: Rule, text: str, start: int, end: int, anchor: Anchor, found: Captures, grammar: Grammar
) -> bool:
    veto = grammar.guards.get(f"not-{anchor.kind}")
    if veto and (veto.before.match(text, 0, start) or veto.after.match(text, end)):
        return False
    if not anchor.ambiguous or rule.decisive or found.keys() - {"day"}:
        return True
    cue = grammar.guards["cue"]
    has_cue_before = cue.before.match(text, 0, start)
    is_set_apart = found and (cue.after.match(text, end) or text[start - 1 : start] in "\n")
    return bool(has_cue_before or is_set_apart)


def _read(
    expression: Expression, text: str, captures: Captures, grammar: Grammar
) -> Iterator[Expression]:
    anchor = expression.anchor
    if anchor.kind in (AnchorKind.MONTH, AnchorKind.WEEKDAY):
        setattr(expression, anchor.kind, anchor.value)
    for name, spans in captures.items():
        written = lookup_key(text[slice(*max(spans))])
        if name in ("year", "month"):
            setattr(expression, name, _digits(written))
        elif name == "count":
            expression.count = grammar.numbers.get(written) or _digits(written)
        elif name == "weekday" and expression.weekday is None:
            expression.weekday = grammar.weekdays[written]
        elif name in _PARTS:
            expression.part = _PARTS[name]
        elif name in _DIRECTIONS:
            expression.direction = _DIRECTIONS[name]
            expression.from_story = name in ("earlier", "later")
    if "week" in captures:
        expression.week_shift, expression.direction = expression.direction, None
    expression.is_time = anchor.kind == AnchorKind.TIME or "hour" in captures
    if "first" in captures:
        _read_numeric(expression, text, captures, grammar)
    yield from _each_day(expression, text, sorted(captures.get("day", [])), grammar)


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
    days = [grammar.days.get(day) or _digits(day) for day in written]
    if len(days) <= 1:
        expression.day = days[0] if days else expression.day
        yield expression
    elif any(earlier >= later for earlier, later in pairwise(days)):
        # Not a range after all: keep the day that stands next to the month.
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


def _digits(written: str) -> int:
    """The number in "21st" or "一九九八"."""
    return int("".join(str(int(unicodedata.numeric(c))) for c in written if c.isnumeric()))
