"""Where part of an expression is not understood, it names no day."""

from itertools import pairwise

from tlsdesk.dates.compounds import in_one_range
from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Grammar


def mark_leftovers(expressions: list[Expression], text: str, grammar: Grammar) -> None:
    """Doubt each expression that has a year, an era or a period left over beside it."""
    for at, found in enumerate(expressions):
        # Words that belong to the next or the last expression are not left over.
        start = expressions[at - 1].end if at else 0
        end = expressions[at + 1].start if at + 1 < len(expressions) else len(text)
        found.is_doubtful |= _has_leftover(found, start, end, text, grammar)
    for step in (1, -1):
        for doubted, other in pairwise(expressions[::step]):
            if doubted.is_doubtful and doubted.month and other.lacks_year:
                first, second = (doubted, other)[::step]
                other.is_doubtful |= in_one_range(first, second, text, grammar)


def _has_leftover(found: Expression, start: int, end: int, text: str, grammar: Grammar) -> bool:
    guards = grammar.guards
    is_numbered = found.month is not None or found.day is not None
    if is_numbered and guards["lunar"].is_beside(text, found.start, found.end):
        return True
    if found.unit != "day" or found.frame or found.year is not None or found.anchor.unit:
        return False
    if found.lacks_year and guards["other-year"].is_beside(text, found.start, found.end):
        return True
    name = "year-left" if found.lacks_year else "period-left"
    guard = guards[f"{name}-first" if grammar.year_first else name]
    before, after = guard.before.match(text, 0, found.start), guard.after.match(text, found.end)
    return bool((before and before.start() >= start) or (after and after.end() <= end))
