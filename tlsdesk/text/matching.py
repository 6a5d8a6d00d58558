"""Find in a text the phrases that the search index finds it by."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from tlsdesk.text.folding import Folded
from tlsdesk.text.words import (
    ARABIC_ARTICLE,
    UNSPACED,
    as_any_keyboard,
    is_korean,
    searchable,
    words,
)

_SHORTEST_PREFIX = 4
_LETTER = rf"[^\W_{UNSPACED}]"
_ARABIC_ARTICLE = f"(?:{ARABIC_ARTICLE})?"
_LONGEST_ARTICLE = 4


class Phrase(NamedTuple):
    """Words as the search index holds them."""

    words: tuple[str, ...]
    is_prefix: bool

    @classmethod
    def of(cls, typed: str, *, open_ended: bool) -> "Phrase":
        """Open-ended, "Libya" also finds "Libyan"."""
        found = tuple(words(searchable(typed)))
        is_long = bool(found) and (len(found[-1]) >= _SHORTEST_PREFIX or is_korean(found[-1]))
        return cls(found, open_ended and is_long)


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
    wanted = [phrase for phrase in phrases if phrase.words]
    if not wanted:
        return []
    folded = Folded(text)
    plain = as_any_keyboard(folded.text)
    present = (phrase for phrase in wanted if all(word in plain for word in phrase.words))
    spans = joined(span for phrase in present for span in _spans(phrase, plain))
    return [folded.original_span(*span) for span in spans]


def joined(overlapping: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sorted(overlapping):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _spans(phrase: Phrase, folded: str) -> Iterator[tuple[int, int]]:
    """A plain search for its first word is far quicker than the pattern's own."""
    pattern, first = _pattern(phrase), phrase.words[0]
    lead = 0 if first.isascii() else _LONGEST_ARTICLE
    at = folded.find(first)
    while at >= 0:
        starts = range(max(0, at - lead), at + 1)
        if found := next(filter(None, (pattern.match(folded, start) for start in starts)), None):
            yield found.span()
        at = folded.find(first, at + 1)


@lru_cache(maxsize=2048)
def _pattern(phrase: Phrase) -> "regex.Pattern[str]":
    parts = []
    for number, word in enumerate(phrase.words, 1):
        article = "" if word.isascii() else _ARABIC_ARTICLE
        end = (
            f"{_LETTER}*" if phrase.is_prefix and number == len(phrase.words) else f"(?!{_LETTER})"
        )
        parts.append(word if is_unspaced(word) else f"(?<!{_LETTER}){article}{word}{end}")
    return regex.compile(r"[\W_]*".join(parts))
