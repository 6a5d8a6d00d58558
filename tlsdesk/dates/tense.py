"""Whether the clause around an expression looks back or ahead."""

import re
from enum import Enum

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Grammar

_REACH_BEFORE = 160
_REACH_AFTER = 90
# The verb that governs a date mostly precedes it, so a marker after it counts as further off.
_AFTER_PENALTY = 3
SENTENCE_BREAK = re.compile(r"(?<=\w\w\w\w|.\d\d\d|...[ \")])[.!?;](?=[\s\"])|[\n。！？।]")


class Tense(Enum):
    PAST = "past tense"
    FUTURE = "future tense"
    UNKNOWN = "no clear tense"


def tense_around(expression: Expression, text: str, bare: str, grammar: Grammar) -> Tense:
    """The tense of the nearest marker in the same sentence. `bare` is one character ahead."""
    start = max(0, expression.start - _REACH_BEFORE)
    for stop in SENTENCE_BREAK.finditer(text, start, expression.start):
        start = stop.end()
    closing = SENTENCE_BREAK.search(text, expression.end, expression.end + _REACH_AFTER)
    end = (closing.start() if closing else expression.end + _REACH_AFTER) + 2

    def distance(markers: re.Pattern[str]) -> float:
        return min(
            (
                expression.start - marker.end()
                if marker.start() < expression.start
                else (marker.start() - expression.end + 8) * _AFTER_PENALTY
                for marker in markers.finditer(bare, start, end)
            ),
            default=float("inf"),
        )

    ahead, back = distance(grammar.future_tense), distance(grammar.past_tense)
    if ahead == back == float("inf"):
        return Tense.UNKNOWN
    return Tense.FUTURE if ahead <= back else Tense.PAST
