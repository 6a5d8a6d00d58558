"""Whether two words, or two names, are one in different spellings, cases or scripts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from tlsdesk.names.finder import words_of
from tlsdesk.names.language import GIVEN, LINK, PARTICLE, Language, plain, shared_list
from tlsdesk.names.sounds import skeleton, sound

_ARABIC_ARTICLE = "ال"
_ONE_VOWEL = str.maketrans("eo", "iu")
_NO_A = str.maketrans("", "", "ae")


class Sounded(NamedTuple):
    sounds: tuple[tuple[str, str], ...]
    """The skeleton and the sound of the word, and of each stem that it may have."""
    lacks_vowels: bool
    is_given: bool


@lru_cache(2**17)
def _sounded(word: str, language: Language) -> Sounded:
    lacks_vowels = "\u0590" <= word[0] < "\u0700"
    bare = word.removeprefix(_ARABIC_ARTICLE) if len(word) > 4 else word
    # The word as written too, since folding takes the marks that make č and ž sound as they do.
    sounds = dict.fromkeys((sound(bare), *map(sound, language.stems(plain(bare)))))
    is_given = bool(language.word(word).roles & GIVEN)
    return Sounded(tuple((skeleton(each), each) for each in sounds), lacks_vowels, is_given)


def sounded_words(spelling: str, language: Language) -> tuple[Sounded, ...]:
    """Without initials, and without "al", "de" and the like, which come and go."""
    parts = words_of(spelling.replace("-", " ").replace(".", ". "))
    words = [word for word in parts if len(word.rstrip(".")) > 1] or [spelling]
    telling = [word for word in words if not language.word(word).roles & (PARTICLE | LINK)]
    # "Abu Salim" is no Salim.
    is_lone = len(telling) < 2 and plain(words[0]) not in shared_list("articles")
    return tuple(_sounded(word, language) for word in (words if is_lone else telling or words))


def word_likeness(one: Sounded, other: Sounded) -> float:
    """From 0 to 1. Words with different consonants have none."""
    best = 0.0
    for bones, first in one.sounds:
        for other_bones, second in other.sounds:
            if bones == other_bones:
                if one.lacks_vowels != other.lacks_vowels:
                    best = max(best, _likeness_without_short_vowels(first, second))
                best = max(best, Levenshtein.normalized_similarity(first, second))
    return best


def _likeness_without_short_vowels(one: str, other: str) -> float:
    return max(
        Indel.normalized_similarity(one.translate(table), other.translate(table))
        for table in (_ONE_VOWEL, _NO_A)
    )


def spelling_likeness(one: Sounded, other: Sounded) -> float:
    """For a word whose neighbour already matches, so that its consonants may differ a little."""
    pairs = ((a, b) for _, a in one.sounds for _, b in other.sounds)
    return max(Levenshtein.normalized_similarity(*pair) for pair in pairs)


def is_within(short: Sequence[Sounded], long: Sequence[Sounded], least: float) -> bool:
    """Whether the longer name has the shorter one's words, in their order."""
    rest = iter(long)
    return all(any(word_likeness(word, other) >= least for other in rest) for word in short)
