"""Catch the ways in which machine translation goes visibly wrong."""

import re
import unicodedata
from collections import Counter

from tlsdesk.text.folding import fold
from tlsdesk.text.words import words

_NUMBER = re.compile(r"\d+(?:[.,' ]\d{3}(?!\d))*(?:[.,]\d+)?")
_REPEATED = re.compile(r"(\D{2,30}?)\1{3}")
# Numbers up to this are often spelled out, or are hours that change their clock.
_SMALL_NUMBER = 24
_LENGTH_RATIO = 2.2
_SHORT = 25
_FEWEST_WORDS = 4


def fault_in(original: str, translation: str) -> str:
    """What looks wrong, as the end of "The translation…", or nothing."""
    before, after = fold(original), fold(translation)
    words_before, words_after = words(before), words(after)
    if _loops(words_after) and not _loops(words_before):
        return "repeats itself"
    if words_before == words_after and sum(map(str.isalpha, words_before)) >= _FEWEST_WORDS:
        return "came back unchanged"
    shorter, longer = sorted((_length(original), _length(translation)))
    if words_before and (not words_after or longer > _LENGTH_RATIO * shorter + _SHORT):
        return "is oddly short" if _length(translation) == shorter else "is oddly long"
    if _changes_a_number(before, after):
        return "changes a number"
    return ""


def _loops(its_words: list[str]) -> bool:
    phrases = Counter(zip(its_words, its_words[1:], its_words[2:], its_words[3:], strict=False))
    return max(phrases.values(), default=0) >= 3 or bool(
        _REPEATED.search(" ".join(its_words) + " ")
    )


def _length(text: str) -> int:
    """A Chinese character says about as much as three letters."""
    return sum(3 if unicodedata.east_asian_width(c) == "W" else 1 for c in text)


def _changes_a_number(before: str, after: str) -> bool:
    """Separators differ by language, so only the digits are compared."""
    had, has = (
        {re.sub(r"\D", "", n).lstrip("0") for n in _NUMBER.findall(t)} for t in (before, after)
    )
    lost, gained = had - has, has - had
    return bool(lost and gained) or any(len(n) > 2 or int(n or 0) > _SMALL_NUMBER for n in lost)
