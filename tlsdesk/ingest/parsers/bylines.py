"""The date that a page shows near its headline."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tlsdesk.dates.arithmetic import is_news_year
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.dates.typed_dates import read_entry_date, whole_days
from tlsdesk.domain.corpus.articles import MentionKind, Precision
from tlsdesk.ingest.parsers.page_notices import phrases
from tlsdesk.text.folding import fold
from tlsdesk.text.sentences import STOPS
from tlsdesk.text.words import word_count

_ABOVE, _BELOW = 250, 1200
_LONGEST_BYLINE, _LONGEST_LABEL = 160, 30
_BEFORE_LABEL = re.compile(r".*(?:\d{4}|\n)", re.S)
_WORDS_OF_A_SENTENCE, _WORDS_OF_A_SHORT_SENTENCE = 8, 3
_COMMON_WORDS = 0.6
_CLOCK = re.compile(r"\d[:h]\d\d")
_YEAR = re.compile(r"\d{3}|[\d元]年")
_LINE = re.compile(".+")
_PART = re.compile(r"(?=\S)(?:[^|·•:：]|(?<=\d):(?=\d\d))+")
_OF_THE_PAGE = (MentionKind.STAMP, MentionKind.DATELINE)


class ShownDay(NamedTuple):
    day: date
    has_year: bool
    is_update: bool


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
    for day, first, last in _days_outside_prose(near, lang, around):
        if is_news_year(day.year) and not top <= first < bottom:
            # What stands far above a headline is the site's own header, with the day of the visit.
            distance = first - bottom if first >= bottom else 3 * (top - last)
            label = fold(near[max(0, first - _LONGEST_LABEL) : first]).rstrip()
            is_update = bool(phrases("updating").search(_BEFORE_LABEL.sub("", label)))
            found.append((distance, ShownDay(day, has_year(near[first:last]), is_update)))
    return [shown for _, shown in sorted(found)]


def _days_outside_prose(
    text: str, lang: str, around: date | None
) -> Iterator[tuple[date, int, int]]:
    for line in _LINE.finditer(text):
        for day, start, end in lone_days(line[0], lang) if is_byline(line[0]) else ():
            yield day, line.start() + start, line.start() + end
    for mention in tag_dates(text, lang, around):
        own_line = text[text.rfind("\n", 0, mention.start) + 1 :].partition("\n")[0]
        is_plain = mention.kind == MentionKind.EXPLICIT and is_byline(own_line)
        if mention.precision == Precision.DAY and (is_plain or mention.kind in _OF_THE_PAGE):
            yield date.fromisoformat(mention.value), mention.start, mention.end


def lone_days(line: str, lang: str) -> Iterator[tuple[date, int, int]]:
    """Each part of a line that is one whole day, in any calendar, with its span."""
    for part in _PART.finditer(line[:_LONGEST_BYLINE]) if has_year(line) else ():
        if len(days := whole_days(read_entry_date(part[0], lang))) == 1:
            yield days[0], *part.span()


def has_year(written: str) -> bool:
    return bool(_YEAR.search(written))


def is_byline(line: str) -> bool:
    """Short, and no sentence. A script with no capitals gets more words, as its names count too."""
    words = [word[0] for word in line.split()]
    uncased = sum(first.isalpha() and first.upper() == first.lower() for first in words)
    unspaced = word_count(line) - len(words)
    lower_case = sum(map(str.islower, words)) + _COMMON_WORDS * (uncased + unspaced / 2)
    is_closed = line.endswith(tuple(STOPS)) and not _CLOCK.search(line)
    is_sentence = lower_case >= (_WORDS_OF_A_SHORT_SENTENCE if is_closed else _WORDS_OF_A_SENTENCE)
    return len(line) <= _LONGEST_BYLINE and not is_sentence
