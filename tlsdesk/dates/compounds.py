"""Join neighbouring expressions that name one day, as "7 May" and "last year" do."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import AnchorKind, Grammar

_LONGEST_LINK = 30
_RANGE_GAP = 14
_DAY_WORDS = (AnchorKind.RELATIVE, AnchorKind.FOLLOWING)


def join(expressions: Iterable[Expression], text: str, grammar: Grammar) -> list[Expression]:
    joined: list[Expression] = []
    for second in expressions:
        is_near = joined and second.start - joined[-1].end <= _LONGEST_LINK
        if is_near and (whole := _whole(joined[-1], second, text, grammar)):
            whole.start, whole.end = joined.pop().start, second.end
            joined.append(whole)
        else:
            joined.append(second)
    joined = [expression for expression in joined if not expression.is_open]
    for first, second in pairwise(joined):
        _share_year(first, second, 1, text, grammar)
    for second, first in pairwise(reversed(joined)):
        _share_year(second, first, -1, text, grammar)
    return joined


def in_one_range(first: Expression, second: Expression, text: str, grammar: Grammar) -> bool:
    return second.start - first.end <= _RANGE_GAP and bool(
        grammar.guards["range"].after.fullmatch(text, first.end, second.start)
    )


def is_governed(period: Expression, text: str, grammar: Grammar) -> bool:
    """It tells of something else than a date after it: "the budget for next year"."""
    is_beside = grammar.guards["governed"].is_beside(text, period.start, period.end)
    return is_beside or _owns(period, text, grammar)


def _whole(first: Expression, second: Expression, text: str, grammar: Grammar) -> Expression | None:
    guards = grammar.guards
    if first.is_time or second.is_time or first.offset or second.is_open:
        return None
    if first.is_open:
        # "Two days after the 7 May vote" names the vote's day.
        is_short = first.anchor.unit in ("day", "week")
        is_whole = not second.month or (is_short and guards["clause"].after.match(text, second.end))
        is_next = second.unit == "day" and not text[first.end : second.start].strip()
        can_join = is_next and is_whole and not _owns(second, text, grammar)
        return replace(second, offset=first) if can_join else None
    can_count = first.unit == "day" and second.is_counted
    if can_count and guards["from-day"].after.fullmatch(text, first.end, second.start):
        return replace(first, offset=second)
    led, trailed = _framed(second, first), _framed(first, second)
    link = (led or trailed) and guards["link"].after.fullmatch(text, first.end, second.start)
    # The stop of "26 Aug." is the month's, and that of "Aug. 26." the sentence's.
    if not link or (link["stop"] and not _ends_abbreviated(first, text)):
        return None
    if led:
        return led if _can_lead(first, second, link["comma"], text, grammar) else None
    return trailed if _can_trail(first, second, link["comma"], text, grammar) else None


def _ends_abbreviated(found: Expression, text: str) -> bool:
    return found.anchor.is_short and not any(map(str.isdigit, text[found.end - 3 : found.end]))


def _framed(part: Expression, period: Expression) -> Expression | None:
    """The part as placed by a longer period, if such a period can place such a part."""
    if period.unit == "day" or part.frame or part.year is not None:
        return None
    if part.lacks_year:
        return replace(part, frame=period) if period.unit in ("year", "age") else None
    if part.unit != "day" or part.anchor.unit == "month":
        return None
    if part.anchor.kind in _DAY_WORDS:
        if period.shift and not period.from_story and period.anchor.kind != AnchorKind.FOLLOWING:
            return replace(part, offset=period)
        return replace(part, frame=period) if period.year and not period.month else None
    if period.unit == "week" and period.is_counted and not period.from_story:
        return replace(part, offset=period)
    is_this_one = period.anchor.unit and not period.shift and not period.year
    if is_this_one and period.unit != "week" and period.anchor.kind != AnchorKind.FOLLOWING:
        return None
    return replace(part, frame=period)


def _can_lead(
    period: Expression, part: Expression, comma: str | None, text: str, grammar: Grammar
) -> bool:
    # Where the year comes first, "last year's 7 May" is the usual way to say it.
    if not grammar.year_first and (
        is_governed(period, text, grammar) or (_owns(part, text, grammar) and not part.month)
    ):
        return False
    clause = grammar.guards["clause"]
    opens = bool(clause.before.match(text, 0, period.start))
    if comma:
        is_day_word = part.anchor.kind in _DAY_WORDS
        return (opens and not is_day_word) or bool(clause.after.match(text, part.end))
    # In "he admitted a theft in 1987 on Tuesday", the year is not the Tuesday's.
    is_close = part.lacks_year or period.unit == "week" or period.is_counted
    return opens or is_close or grammar.year_first


def _can_trail(
    part: Expression, period: Expression, comma: str | None, text: str, grammar: Grammar
) -> bool:
    is_day_word = part.anchor.kind in _DAY_WORDS
    if _owns(period, text, grammar):
        return False
    if grammar.year_first:
        is_next = (
            grammar.spaced and part.lacks_year and not text[part.end : period.start].strip(" ,")
        )
        return is_next or (is_day_word and period.is_counted and not comma)
    clause = grammar.guards["clause"]
    if comma:
        is_its_year = part.lacks_year and not period.year and not period.from_story
        is_set_off = clause.before.match(text, 0, part.start)
        return bool(clause.after.match(text, period.end) or (is_its_year and not is_set_off))
    if is_day_word and not period.is_counted:  # "He said today next year will be hard."
        return clause.is_beside(text, part.start, period.end)
    return True


def _owns(found: Expression, text: str, grammar: Grammar) -> bool:
    return bool(grammar.guards["owner"].after.match(text, found.end))


def _share_year(
    known: Expression, other: Expression, step: int, text: str, grammar: Grammar
) -> None:
    """In "from 30 December to 2 January last year", one end has its year from the other."""
    if not ((known.frame or known.calendar) and known.month and other.month and other.lacks_year):
        return
    first, second = (known, other)[::step]
    is_alike = known.anchor.calendar == other.anchor.calendar
    if not is_alike or not in_one_range(first, second, text, grammar):
        return
    years_on = step * ((other.month - known.month) * step < 0)
    other.frame, other.years_on = known.frame, known.years_on + years_on
    if known.year is not None:
        other.year, other.calendar = known.year + years_on, known.calendar
