"""Find in a text the phrases that the search index finds it by."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from tlsdesk.text.folding import Folded
from tlsdesk.text.words import searchable, words

_SHORTEST_PREFIX = 4
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_LETTER = rf"[^\W_{UNSPACED}]"
_ARABIC_ARTICLE = "(?:[وف]?(?:[بك]?ال|لل))?"


class Phrase(NamedTuple):
    """Words as the search index holds them."""

    words: tuple[str, ...]
    is_prefix: bool

    @classmethod
    def of(cls, typed: str, *, open_ended: bool) -> "Phrase":
        """Open-ended, "Libya" also finds "Libyan"."""
        found = tuple(words(searchable(typed)))
        return cls(found, open_ended and bool(found) and len(found[-1]) >= _SHORTEST_PREFIX)


def is_unspaced(text: str) -> bool:
    return bool(regex.match(f"[{UNSPACED}]", text))


def finds(keyword: str, text: str) -> bool:
    return _spelled_out(keyword, open_ended=True) in _spelled_out(text, open_ended=False)


@lru_cache(maxsize=4096)
def _spelled_out(typed: str, *, open_ended: bool) -> str:
    phrase = Phrase.of(typed, open_ended=open_ended)
    return f" {' '.join(phrase.words)}{'' if phrase.is_prefix else ' '}"


def phrase_spans(text: str, phrases: Iterable[Phrase]) -> list[tuple[int, int]]:
    """In order, and none overlapping."""
    wanted = frozenset(phrase for phrase in phrases if phrase.words)
    if not wanted:
        return []
    folded = Folded(text)
    return [folded.original_span(*found.span()) for found in _any_of(wanted).finditer(folded.text)]


@lru_cache(maxsize=16)
def _any_of(phrases: frozenset[Phrase]) -> "regex.Pattern[str]":
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase.words), phrase))
    return regex.compile("|".join(map(_pattern, longest_first)))


def _pattern(phrase: Phrase) -> str:
    parts = []
    for number, word in enumerate(phrase.words, 1):
        article = "" if word.isascii() else _ARABIC_ARTICLE
        end = (
            f"{_LETTER}*" if phrase.is_prefix and number == len(phrase.words) else f"(?!{_LETTER})"
        )
        parts.append(word if is_unspaced(word) else f"(?<!{_LETTER}){article}{word}{end}")
    return r"[\W_]*".join(parts)
