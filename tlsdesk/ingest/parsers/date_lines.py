"""The date that a text file or a document gives itself, for certain or only perhaps."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from tlsdesk.dates.arithmetic import is_news_year
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.dates.vocabulary import written_weekday
from tlsdesk.domain.corpus.articles import MentionKind, Precision
from tlsdesk.ingest.parsers.bylines import has_year, is_byline, lone_days
from tlsdesk.system.resources import language_data
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language
from tlsdesk.text.words import word_count

_CHARACTERS_READ = 6000
_TOP_LINES, _HEAD_LINES, _FOOT_LINES = 8, 40, 3
_LINES_TO_THE_BODY = 6
_MENU_ITEM, _PARAGRAPH = 60, 120
_WORDS_OF_A_NAME, _CHARACTERS_OF_A_NAME = 4, 8
_SEPARATOR = re.compile(r"[|·•,،，/()（）\[\]–—]|(?<!\w)-|-(?!\w)")
_COLON = re.compile(r"[:：](?!\d\d)")
_CLOCK = re.compile(r"(?:\w{1,5} ){0,2}\d\d?[:h.]\d\d(?::\d\d)?(?: ?[\w.]{1,4}\b){0,2}")
_IN_DIGITS = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?\d{2,4}\b.*")


class DateLine(NamedTuple):
    day: date
    number: int
    """Among the lines that are not empty."""
    is_plain: bool
    """It holds nothing else but a time, a place, an outlet or an author."""
    is_labelled: bool = False


def document_day(text: str, lang: str | None = None) -> date | None:
    """Only if it is certain: a plain date line between the top and the body, and no rival."""
    lines = _lines(text[:_CHARACTERS_READ])
    if not any(map(has_year, lines[:_TOP_LINES])):
        return None
    found = list(_date_lines(lines, lang or identify_language(text)))
    own = min((f for f in found if f.is_plain), key=lambda f: not f.is_labelled, default=None)
    if own is None or own.number >= _TOP_LINES:
        return None
    is_prose = [len(line) > _PARAGRAPH or not is_byline(line) for line in lines]
    below = is_prose[own.number : own.number + _LINES_TO_THE_BODY]
    is_by_body = sum(is_prose[: own.number]) <= 1 and (any(below) or not any(is_prose))
    has_rival = any(other.is_plain and other.day != own.day for other in found)
    # Above a menu, or in a page that ends with one, it may be the day on which that was saved.
    foot = _lines(text[-_CHARACTERS_READ:])[own.number + 1 :][-2 * _FOOT_LINES :]
    is_page = sum(len(line) < _MENU_ITEM and line[-1].isalpha() for line in foot) >= _FOOT_LINES
    return own.day if own.is_labelled or (is_by_body and not has_rival and not is_page) else None


def likely_day(text: str, lang: str) -> date | None:
    """The best date near the top or at the foot, outside the prose. A chronology has none."""
    found = list(_date_lines(_lines(text[:_CHARACTERS_READ])[:_HEAD_LINES], lang))
    found = found or list(_date_lines(_lines(text[-_CHARACTERS_READ:])[-_FOOT_LINES:], lang))
    best = min(found, key=lambda f: (not f.is_labelled, not f.is_plain), default=None)
    return best.day if best and (best.is_labelled or len({f.day for f in found}) <= 2) else None


def _lines(text: str) -> list[str]:
    return [" ".join(words) for line in text.split("\n") if (words := line.split())]


def _date_lines(lines: list[str], lang: str) -> Iterator[DateLine]:
    for number, line in enumerate(lines):
        could_be_one = has_year(line[:_PARAGRAPH]) and (number < _TOP_LINES or is_byline(line))
        if could_be_one and (found := next(_days(line, lang), None)):
            day, start, end, is_dateline = found
            if not is_news_year(day.year) or day > date.today():
                continue
            before, written, after = line[:start], line[start:end], line[end:]
            weekday = written_weekday(fold(written), lang)
            is_labelled = bool(_label(lang).search(fold(before)))
            if is_dateline:
                is_plain, after = True, ""
            elif is_byline(line):
                is_plain = is_labelled or _is_credit(before, opens_text=number == 0)
                is_plain = is_plain and _is_credit(_CLOCK.sub("", after)[::-1], backwards=True)
            elif not before:  # The line break after it may have been lost.
                is_plain = weekday is not None and after.lstrip(". ")[:1].isupper()
            else:
                continue
            is_plain &= weekday in (None, day.weekday())
            is_plain &= not _is_doubtful(written, after, is_labelled=is_labelled)
            yield DateLine(day, number, is_plain, is_labelled and is_plain)


def _days(line: str, lang: str) -> Iterator[tuple[date, int, int, bool]]:
    yield from ((*found, False) for found in lone_days(line, lang))
    for each in dict.fromkeys([lang, "en"]):
        for mention in tag_dates(line[: 2 * _PARAGRAPH], each, None):
            if mention.precision == Precision.DAY and has_year(line[mention.start : mention.end]):
                is_dateline = mention.kind == MentionKind.DATELINE
                yield date.fromisoformat(mention.value), mention.start, mention.end, is_dateline


def _is_doubtful(written: str, after: str, *, is_labelled: bool) -> bool:
    """01/02/2011 can be read two ways, and a browser prints digits with a time or a title."""
    if (found := _IN_DIGITS.fullmatch(written)) is None:
        return False
    first, second = int(found[1]), int(found[3])
    is_ambiguous = found[2] != "." and first != second and max(first, second) <= 12
    is_alone = ":" not in written and not any(map(str.isalnum, after))
    return is_ambiguous or not (is_alone or is_labelled)


def _is_credit(words: str, *, opens_text: bool = False, backwards: bool = False) -> bool:
    """Whether what stands beside a date, and ends next to it, is set apart and holds only names."""
    *pieces, touching = (p.strip(" .") for p in _SEPARATOR.split(words))
    if touching or (_COLON.search(words) and not pieces):
        return False
    names = [piece[::-1] if backwards else piece for piece in pieces if piece]
    if opens_text and any(" " in name for name in names):
        return False  # "Paris Attacks, 13 November 2015" is a headline.
    return all(_is_name(name) or (backwards and any(map(str.isdecimal, name))) for name in names)


def _is_name(words: str) -> bool:
    most = _WORDS_OF_A_NAME if " " in words else _CHARACTERS_OF_A_NAME
    has_common_word = any(word.islower() and len(word) > 3 for word in words.split()[1:])
    return word_count(words) <= most and not has_common_word and "@" not in words


@cache
def _label(lang: str) -> re.Pattern[str]:
    """Words such as "Published", or "By" and a name, that end where the date starts."""
    lists = (language_data(each, "prose").get("published", []) for each in (lang, "en"))
    words = "|".join(fold(word) for each in lists for word in each)
    return re.compile(rf"(?:^|[|·•,(\[-]) ?(?:{words})\W*$")
