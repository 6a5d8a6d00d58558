"""The date that a page or a document shows near its headline."""

import re
from datetime import date
from typing import NamedTuple

from tlsdesk.dates.tagger import tag_dates
from tlsdesk.domain.corpus.articles import MentionKind, Precision
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language

_ABOVE, _BELOW = 250, 1200
_LONGEST_BYLINE = 160
_WORDS_OF_A_SENTENCE, _WORDS_OF_A_SHORT_SENTENCE = 8, 3
_CLOCK = re.compile(r"\d[:h]\d\d")
_DAY_IN_DIGITS = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d{2,4}.*")
_OF_THE_PAGE = (MentionKind.STAMP, MentionKind.DATELINE)


class ShownDay(NamedTuple):
    day: date
    written: str
    has_year: bool


def shown_days(text: str, headline: str, lang: str, around: date | None = None) -> list[ShownDay]:
    """Dates on lines that are not prose, nearest to the headline first. `around` lends a year."""
    at = f"\n{text}\n".find(f"\n{headline}\n") if headline else 0
    if at < 0:
        return []
    start = text.rfind("\n", 0, max(0, at - _ABOVE)) + 1 if at > _ABOVE else 0
    start = max(start, at - 2 * _ABOVE)
    near = text[start : at + len(headline) + _BELOW]
    top, bottom = at - start, at - start + len(headline)
    found = []
    for mention in tag_dates(near, lang, around):
        if mention.precision != Precision.DAY or top <= mention.start < bottom:
            continue
        line = near[near.rfind("\n", 0, mention.start) + 1 :].partition("\n")[0]
        if mention.kind in _OF_THE_PAGE or (
            mention.kind == MentionKind.EXPLICIT and _is_byline(line)
        ):
            day, written = date.fromisoformat(mention.value), near[mention.start : mention.end]
            # What stands far above a headline is the site's own header, with the day of the visit.
            distance = (
                mention.start - bottom if mention.start >= bottom else 3 * (top - mention.end)
            )
            found.append((distance, ShownDay(day, written, str(day.year) in fold(written))))
    return [shown for _, shown in sorted(found)]


def document_day(text: str) -> date | None:
    """The date at the head of a document. A browser prints the day of printing there, in digits."""
    shown = shown_days(text, "", identify_language(text))
    plain = (s.day for s in shown if s.has_year and not _DAY_IN_DIGITS.fullmatch(s.written))
    return next(plain, None)


def _is_byline(line: str) -> bool:
    lower_case = sum(word[0].islower() for word in line.split())
    is_closed = line.endswith((".", "。")) and not _CLOCK.search(line)
    is_sentence = lower_case >= (_WORDS_OF_A_SHORT_SENTENCE if is_closed else _WORDS_OF_A_SENTENCE)
    return len(line) <= _LONGEST_BYLINE and not is_sentence
