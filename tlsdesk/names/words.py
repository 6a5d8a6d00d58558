"""Find names in scripts that have spaces but no capitals, such as Arabic, Hindi and Korean."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.names import cues
from tlsdesk.names.cues import Find
from tlsdesk.names.language import (
    GIVEN,
    HEAD,
    LOCATIVE,
    ORGANISATION,
    PARTICLE,
    PLACE,
    SPEECH,
    STOP,
    TITLE,
    Language,
    plain,
)
from tlsdesk.text.folding import fold

_LETTERS = r"[[\p{L}\p{M}\u200c]--\p{Latin}]"
_WORD = regex.compile(rf"(?V1){_LETTERS}+(?:[\"'״׳]{_LETTERS}+|׳)*")
_RARE, _UNCOMMON = 0.9, 0.75
_MOST_WORDS = 5


class Reading(NamedTuple):
    """A word without the prefix or the particle that may be joined to it."""

    skipped: int
    dropped: int
    key: str
    roles: int
    rarity: float


class Token(NamedTuple):
    start: int
    end: int
    readings: tuple[Reading, ...]
    """The whole word first."""
    roles: int
    """Of any reading."""
    follows: bool
    """Only a space parts it from the word before."""


def tokens_of(text: str, language: Language) -> list[Token]:
    tokens, last_end = [], -2
    for match in _WORD.finditer(text, concurrent=False):
        start, end = match.span()
        follows = start == last_end + 1 and text[last_end] in " -"
        tokens.append(Token(start, end, *_readings(match[0], language), follows))
        last_end = end
    return tokens


@lru_cache(2**17)
def _readings(word: str, language: Language) -> tuple[tuple[Reading, ...], int]:
    cuts = [(0, 0)]
    cuts += ((len(p), 0) for p in language.listed("prefixes") if word.startswith(p))
    cuts += ((0, len(s)) for s in language.listed("suffixes") if word.endswith(s))
    readings, all_roles = [], 0
    for skipped, dropped in cuts:
        bare = word[skipped : len(word) - dropped]
        if word.startswith("لل") and skipped == 1:  # "For" swallows the article's first letter.
            bare = f"ا{bare}"
        if len(bare) > 1 + bool(skipped) or bare == word:
            roles, key = language.word(bare)
            rarity = builtin_encoder().rarity(fold(bare))
            readings.append(Reading(skipped, dropped, key, roles, rarity))
            all_roles |= roles
    return tuple(readings), all_roles


def find_of(text: str, first: Token, last: Token, cuts: tuple[int, int], found: str) -> Find:
    start, end = first.start + cuts[0], last.end - cuts[1]
    restored = "ا" if cuts[0] == 1 and text.startswith("لل", first.start) else ""
    return Find(start, end, restored + text[start:end], found)


def find_spaced(text: str, language: Language) -> Iterator[Find]:
    return _Finder(text, language).finds()


class _Finder:
    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._tokens = tokens_of(text, language)
        self._article = tuple(map(plain, language.listed("article")))

    def finds(self) -> Iterator[Find]:
        at = free = 0
        while at < len(self._tokens):
            known = self._known(at)
            options = [known, self._person(at), self._headed(at, free)]
            found = max(filter(None, options), key=lambda option: option[0], default=None)
            if found:
                at = free = found[0]
                yield found[1]
            else:
                at += 1

    def _word(self, at: int) -> Token | None:
        """If it is in one phrase with the word before."""
        return self._tokens[at] if 0 < at < len(self._tokens) and self._tokens[at].follows else None

    def _known(self, at: int) -> tuple[int, Find] | None:
        first, best, language = self._tokens[at], None, self._language
        for reading in first.readings:
            if reading.skipped and first.readings[0].rarity < min(_UNCOMMON, reading.rarity):
                continue
            key, end, dropped = reading.key, at + 1, reading.dropped
            while True:
                if language.known(key, key) and (not best or end > best[0]):
                    cuts = (reading.skipped, dropped)
                    best = end, find_of(self._text, first, self._tokens[end - 1], cuts, "")
                if key not in language.known_starts or not (word := self._word(end)):
                    break
                fits = (r for r in word.readings if language.known(f"{key} {r.key}"))
                following = next(fits, word.readings[0])
                key, end, dropped = f"{key} {following.key}", end + 1, following.dropped
        return best

    def _is_odd(self, token: Token, least: float = _RARE) -> bool:
        """No everyday word, with or without a prefix."""
        roles = token.readings[0].roles
        is_word = len(token.readings[0].key) > 1
        return is_word and not roles & ~GIVEN and min(r.rarity for r in token.readings) >= least

    def _has_article(self, token: Token) -> bool:
        return token.readings[0].key.startswith(self._article)

    def _person(self, at: int) -> tuple[int, Find] | None:
        first = self._tokens[at]
        if self._language.has("titles_follow"):
            title = self._word(at + 1)
            if not (title and title.roles & TITLE and self._is_odd(first, _UNCOMMON)):
                return None
            return at + 1, find_of(self._text, first, first, (0, 0), cues.TITLE)
        given = next((r for r in first.readings if r.roles & (GIVEN | PARTICLE)), None)
        if given and given.skipped and first.readings[0].rarity < _RARE:
            given = None
        if not given and (self._has_article(first) or not self._is_odd(first)):
            return None
        found = self._cues_before(at)
        end = self._person_end(at, is_given=bool(given))
        if given and end > at + 1 and (found or not given.roles & STOP or self._is_given(at + 1)):
            found += cues.GIVEN_NAME
        elif (
            (given and given.roles & (STOP | PARTICLE))
            or not found
            or (found == cues.NEAR_TITLE and end == at + 1)
        ):
            return None
        cuts = (given.skipped if given else 0, 0)
        return end, find_of(self._text, first, self._tokens[end - 1], cuts, found)

    def _is_given(self, at: int) -> bool:
        return bool(self._tokens[at].readings[0].roles & (GIVEN | PARTICLE))

    def _cues_before(self, at: int) -> str:
        if self._language.has("heads_follow"):
            ahead = (self._word(at + 1), self._word(at + 2))
            if any(word and word.roles & SPEECH for word in ahead):
                return cues.SPEAKS
        for back in range(1, 4):
            if not self._word(at - back + 1):
                break
            word = self._tokens[at - back]
            if word.roles & TITLE:
                return cues.TITLE if back == 1 else cues.NEAR_TITLE
            if back == 1 and word.roles & SPEECH and not self._language.has("heads_follow"):
                return cues.SPEAKS
            if not self._has_article(word) and not self._known(at - back):
                break
        return ""

    def _person_end(self, at: int, *, is_given: bool) -> int:
        end, needs_surname = at + 1, is_given
        while end - at < _MOST_WORDS and (word := self._word(end)):
            roles = word.readings[0].roles
            if roles & PARTICLE or (roles & GIVEN and not (roles & STOP and not needs_surname)):
                needs_surname = True
            elif self._is_odd(word, _UNCOMMON if needs_surname else _RARE) and not self._known(end):
                if not needs_surname and (end - at > 2 or (is_given and self._has_article(word))):
                    break
                needs_surname = False
            else:
                break
            end += 1
        return end

    def _headed(self, at: int, free: int) -> tuple[int, Find] | None:
        """By a word such as "ministry" or "river", which comes first or last."""
        token = self._tokens[at]
        if not token.roles & HEAD:
            return None
        head = next(reading for reading in token.readings if reading.roles & HEAD)
        cue = cues.ORGANISATION_WORD if head.roles & ORGANISATION else cues.PLACE_WORD
        if self._language.has("heads_follow"):
            first = at
            while first > max(free, at - 2) and self._word(first):
                if not self._is_odd(self._tokens[first - 1], _UNCOMMON):
                    break
                first -= 1
            if first == at and head.key in self._language.folded("organisations") + (
                self._language.folded("places")
            ):
                return None
            return at + 1, find_of(self._text, self._tokens[first], token, (0, head.dropped), cue)
        if head.roles & PLACE:
            word = self._word(at + 1)
            if not word or self._known(at + 1) or not self._is_odd(word):
                return None
            return at + 2, find_of(self._text, word, word, (0, 0), cue)
        end = self._organisation_end(at)
        last = self._tokens[end - 1]
        return (
            (end, find_of(self._text, token, last, (head.skipped, 0), cue))
            if end > at + 1
            else None
        )

    def _organisation_end(self, at: int) -> int:
        end = at + 1
        while end - at < _MOST_WORDS - 1 and (word := self._word(end)):
            if word.readings[0].roles & (STOP | TITLE | SPEECH | LOCATIVE | GIVEN):
                break
            if not (self._has_article(word) or self._is_odd(word) or self._known(end)):
                break
            end += 1
        return end
