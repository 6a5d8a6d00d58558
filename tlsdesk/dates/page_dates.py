"""Dates that belong to the page and not to the story: datelines and "updated on" stamps."""

import re
from datetime import date

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.grammar import Grammar
from tlsdesk.dates.story import Resolved
from tlsdesk.domain.corpus.articles import MentionKind, Precision
from tlsdesk.text.brackets import CLOSE, OPEN, bracketed

_REACH = 48
_CLOCK = re.compile(r"\d[:h.]\d\d(?!\d)")
# As in "2 May 2005 15.23 BST", which may be run into the text on both sides.
_ZONED_TIME = re.compile(r"[ ,;]{1,3}\d\d?[:.]\d\d (?:[ap]m )?(?:[a-z]{1,2}[sdm]t|cet|utc)\b")
_THEN_A_CLOCK = re.compile(r" (?:- |\d\d )\d\d:\d\d ")
_LETTER = re.compile(r"[^\W\d]")
_PLACE = re.compile(rf"[^\W\d][^\d\":;]{{1,40}}(?:,|{OPEN}) *")
_END_OF_DATELINE = re.compile(
    rf" *\.? *(?:{bracketed(2, 25)}|(?!\(){OPEN}|{CLOSE}|-(?!\w)|(?<=\.)-)"
)
_FEW_WORDS = 12


def page_kind(
    found: Expression, resolved: Resolved, text: str, grammar: Grammar, published: date | None
) -> MentionKind | None:
    if resolved.precision != Precision.DAY or resolved.kind != MentionKind.EXPLICIT:
        return None
    reach = max(0, found.start - _REACH)
    _, line_break, before = text[reach : found.start].rpartition("\n")
    after, line_end, _ = text[found.end : found.end + _REACH].partition("\n")
    opens_line = bool(line_break) or reach == 0
    closes_line = bool(line_end) or found.end + _REACH >= len(text)
    age = (published - resolved.day).days if published else None
    is_recent = age is None or abs(age) <= 3
    if opens_line and is_recent and _PLACE.fullmatch(before) and _END_OF_DATELINE.match(after):
        return MentionKind.DATELINE
    if opens_line and grammar.guards["stamp"].before.match(text, 0, found.start):
        return MentionKind.STAMP
    if is_recent and found.year is not None and _ZONED_TIME.match(after):
        return MentionKind.STAMP
    if opens_line and not before and _THEN_A_CLOCK.match(after) and is_recent:
        return MentionKind.STAMP
    if opens_line and closes_line and len(_LETTER.findall(before + after)) <= 3 * _FEW_WORDS:
        if _CLOCK.search(before + " " + after) and not after.rstrip().endswith("."):
            return MentionKind.STAMP
        # A line that is only a date heads an item of a chronology, unless it is not yet past.
        is_alone = len(_LETTER.findall(before + after)) <= 3
        if is_alone and found.year is not None and age is not None and age <= 0:
            return MentionKind.STAMP
    return None
