"""Whether two words, or two names, are one in different spellings, cases or scripts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from tlsdesk.names.finder import words_of
from tlsdesk.names.language import GIVEN, LINK, PARTICLE, Language, plain, shared_list
from tlsdesk.names.sounds import other_reading, skeleton, sound

_ARABIC_ARTICLE = "ال"
_ONE_VOWEL = str.maketrans("eo", "iu")
_NO_A = str.maketrans("", "", "ae")
_similarity = Levenshtein.normalized_similarity


class Sounded(NamedTuple):
    sounds: tuple[tuple[str, str], ...]
    """The skeleton and the sound of the word, and of each stem that it may have."""
    skeletons: frozenset[str]
    sound: str
    """Of the word as it is written."""
    latin: str
    """The folded word, if it is in Latin letters and its language does not inflect it."""
    lacks_vowels: bool
    adds_vowels: bool
    is_given: bool


@lru_cache(2**17)
def _sounded(word: str, language: Language) -> Sounded:
    lacks_vowels = "\u0590" <= word[0] < "\u0700"
    bare = word.removeprefix(_ARABIC_ARTICLE) if len(word) > 4 else word
    # The word as written too, since folding takes the marks that make č and ž sound as they do.
    folded = plain(word)
    stems = language.stems(folded if bare == word else plain(bare))
    readings = dict.fromkeys((bare.lower(), *stems, *map(other_reading, stems)))
    sounds = dict.fromkeys(map(sound, readings))
    is_given = bool(language.word(word).roles & GIVEN)
    skeletons = tuple(map(skeleton, sounds))
    pairs = tuple(zip(skeletons, sounds, strict=True))
    latin = folded if folded.isascii() and len(stems) == 1 else ""
    adds_vowels = word[0] >= "\u3040"
    return Sounded(
        pairs, _shared(skeletons), pairs[0][1], latin, lacks_vowels, adds_vowels, is_given
    )


@lru_cache(2**14)
def _shared(skeletons: tuple[str, ...]) -> frozenset[str]:
    """Many words have the same, and a set is large."""
    return frozenset(skeletons)


@lru_cache(2**13)
def sounded_words(spelling: str, language: Language) -> tuple[Sounded, ...]:
    """Without initials, and without "al", "de" and the like, which come and go."""
    parts = words_of(spelling.replace("-", " ").replace(".", ". "))
    words = [word for word in parts if len(word.rstrip(".")) > 1] or [spelling]
    telling = [word for word in words if not _comes_and_goes(word, language)]
    return tuple(_sounded(word, language) for word in telling or words)


def _comes_and_goes(word: str, language: Language) -> bool:
    """A word for a son or a father stays: Ben Ali is no Ali."""
    roles = language.word(word).roles
    return bool(roles & (PARTICLE | LINK)) and plain(word) not in shared_list("kinship")


def word_likeness(one: Sounded, other: Sounded) -> float:
    """From 0 to 1. Words with different consonants have none."""
    best = 0.0
    if one.skeletons.isdisjoint(other.skeletons):
        return best
    # Only a change of script confuses l with r.
    if one.latin and other.latin and ("l" in one.latin) != ("l" in other.latin):
        return best
    if one.sound == other.sound:
        return 1.0
    for bones, first in one.sounds:
        for other_bones, second in other.sounds:
            if bones == other_bones:
                if one.adds_vowels != other.adds_vowels:  # Only the consonants tell.
                    best = max(best, min(0.9, 0.23 * len(bones)))
                if one.lacks_vowels != other.lacks_vowels:
                    best = max(best, _likeness_without_short_vowels(first, second))
                best = max(best, _similarity(first, second))
    return best


def _likeness_without_short_vowels(one: str, other: str) -> float:
    return max(
        Indel.normalized_similarity(one.translate(table), other.translate(table))
        for table in (_ONE_VOWEL, _NO_A)
    )


def may_be_alike(name: Sequence[Sounded], other: Sequence[Sounded]) -> bool:
    """Of names with as many words. A quick test, which most pairs fail."""
    for at, word in enumerate(name):
        its = other[at]
        if word.skeletons.isdisjoint(its.skeletons) and _similarity(word.sound, its.sound) < 0.5:
            return False
    return True


def spelling_likeness(one: Sounded, other: Sounded) -> float:
    """For a word whose neighbour already matches, so that its consonants may differ a little."""
    pairs = ((a, b) for _, a in one.sounds for _, b in other.sounds)
    return max(_similarity(*pair) for pair in pairs)


def is_within(short: Sequence[Sounded], long: Sequence[Sounded], least: float) -> bool:
    """Whether the longer name has the shorter one's words, in their order."""
    # Nearly every pair of names has a word with other consonants, which is quickly seen.
    for word in reversed(short):
        for other in long:
            if not word.skeletons.isdisjoint(other.skeletons):
                break
        else:
            return False
    rest = iter(long)
    return all(any(word_likeness(word, other) >= least for other in rest) for word in short)
