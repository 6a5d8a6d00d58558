"""Weigh a group's cues: is it a name at all, and of what?"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from math import log10

import regex

from tlsdesk.domain.corpus.names import NameKind
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.names import cues
from tlsdesk.names.finder import words_of
from tlsdesk.names.language import GIVEN, plain, shared_list
from tlsdesk.names.sounds import sound
from tlsdesk.names.terms import Group, Term

PERSON, PLACE, ORGANISATION = NameKind.PERSON, NameKind.PLACE, NameKind.ORGANISATION
_THING = "thing"
# What a cue adds to a kind if every mention has it.
_WEIGHTS: dict[str, tuple[str, float]] = {
    cues.TITLE: (PERSON, 3),
    cues.GIVEN_NAME: (PERSON, 3),
    cues.NEAR_TITLE: (PERSON, 1),
    cues.SPEAKS: (PERSON, 1.5),
    cues.PLACE_WORD: (PLACE, 3),
    cues.NEAR_PLACE_WORD: (PLACE, 1.5),
    cues.LOCATIVE: (PLACE, 1),
    cues.ORGANISATION_WORD: (ORGANISATION, 4),
    cues.NEAR_ORGANISATION_WORD: (ORGANISATION, 3),
    cues.BESIDE_PERSON: (PERSON, 0.3),
    cues.BESIDE_PLACE: (PLACE, 0.6),
    cues.THING_WORD: (_THING, 4),
    cues.NEAR_THING_WORD: (_THING, 2.5),
}
_ENOUGH = 0.25
_ENOUGH_WITHOUT_CAPITALS = 0.9
_ENOUGH_FOR_A_COMMON_WORD = 1.6
_LIKELY_PLACE = 0.3
_OFTEN = 4
"""A name that opens more sentences than that would stand inside one too."""
_VERY_OFTEN = 20
_INNER_CAPITAL = regex.compile(r"\p{L}{2}\p{Ll}\p{Lu}\p{Ll}")


def shares(group: Group) -> Mapping[str, float]:
    """Of the group's mentions that have each cue."""
    total = sum(term.count for term in group.terms)
    counts: defaultdict[str, float] = defaultdict(float)
    for term in group.terms:
        for cue, count in term.cues.items():
            counts[cue] += count
    return defaultdict(float, {cue: count / total for cue, count in counts.items()})


def is_acronym(spelling: str) -> bool:
    return spelling.isupper() and 1 < len(spelling.replace(".", "")) <= 6 and spelling[-1].isalpha()


def rarity(spelling: str) -> float:
    """Of its commonest word."""
    return min(map(builtin_encoder().rarity, words_of(plain(spelling))), default=1)


def kind_of(group: Group, fit: float) -> NameKind | None:
    """`fit` is what the gazetteer adds to its being a place."""
    share, term = shares(group), group.terms[0]
    count = sum(each.count for each in group.terms)
    guess, belief = _by_shape(term, share, count)
    scores = {PERSON: 0.0, PLACE: 0.0, ORGANISATION: 0.0, _THING: 0.0}
    if " " not in term.spelling:
        scores[_THING] = 4 * share[cues.ALSO_LOWER_CASE] * (share[cues.ALSO_LOWER_CASE] <= 0.3)
    for cue, (kind, weight) in _WEIGHTS.items():
        scores[kind] += weight * share[cue]
    # Elsewhere, quotation marks hold the titles of works.
    quotes_names = term.language.has("quotes_organisations") and not term.spelling.isascii()
    scores[ORGANISATION if quotes_names else _THING] += 1.5 * share[cues.QUOTED]
    # The more mentions there are, the more their cues count against a guess.
    doubt = 1 + log10(count)
    if fit >= _LIKELY_PLACE or share[cues.ORDINARY] <= 0.5:
        scores[PLACE] += fit if fit >= 1 else fit / doubt
    kind = max(scores, key=lambda each: scores[each] + (each == guess) * belief / doubt)
    score = scores[kind] + belief * (kind == guess or count > _OFTEN)
    is_name = kind != _THING and score >= _enough(term, share) and share[cues.BARE] <= 0.5
    return NameKind(kind) if is_name else None


def _enough(term: Term, share: Mapping[str, float]) -> float:
    if " " not in term.spelling and share[cues.ALSO_LOWER_CASE] > 0.3:
        return _ENOUGH_FOR_A_COMMON_WORD
    if share[cues.UNSURE] < 0.9:
        return _ENOUGH
    rules, word = term.language, plain(term.spelling)
    is_familiar = builtin_encoder().knows(word)
    may_be_a_noun = share[cues.DETERMINER] or rules.has("nouns_have_capitals")
    if share[cues.ORDINARY] > 0.5 or (is_familiar and may_be_a_noun):
        return _ENOUGH_FOR_A_COMMON_WORD
    # The encoder knows too few of some languages' inflections for its silence to mean much.
    may_be_a_word = is_familiar or term.count > _OFTEN or (rules.adjectives and term.count == 1)
    has_no_sign = share[cues.DETERMINER] or not rules.is_cased or term.spelling.isupper()
    return _ENOUGH_WITHOUT_CAPITALS if may_be_a_word or has_no_sign else _ENOUGH


def _by_shape(term: Term, share: Mapping[str, float], count: int) -> tuple[NameKind, float]:
    """A guess, and what it is worth."""
    words, is_ordinary = words_of(term.spelling), share[cues.ORDINARY] > 0.5
    is_noun = share[cues.DETERMINER] > 0.5 and not term.language.has("persons_take_articles")
    if any(map(is_acronym, words)) or _INNER_CAPITAL.search(term.spelling):
        return ORGANISATION, 0.8
    if len(words) > 1:
        return ORGANISATION if is_ordinary or is_noun or len(words) > 4 else PERSON, 0.5
    if term.language.word(words[0]).roles & GIVEN:
        return PERSON, 0.9
    stems = term.language.stems(plain(term.spelling))
    if any(_is_company(stem) for stem in stems):
        return ORGANISATION, 1.2
    if is_ordinary:
        return PERSON, 0
    if any(stem.endswith(_endings("place_endings")) for stem in stems):
        return PLACE, 0.35
    if count <= _OFTEN:
        is_surname = any(stem.endswith(_endings("surname_endings")) for stem in stems)
        return (PERSON, 0.6) if is_surname else (ORGANISATION if is_noun else PERSON, 0.3)
    # Someone who is named often is somewhere named in full, or speaks, or has a title, and so
    # does a company, in its way. What has no such cue at all is neither.
    acts = sum(share[cue] for cue in (cues.NEAR_ORGANISATION_WORD, cues.SPEAKS, cues.DETERMINER))
    return ORGANISATION, 0.3 if count <= _VERY_OFTEN or acts > 0.03 else 0


def _is_company(folded: str) -> bool:
    """In another alphabet, by its sound."""
    if folded.isascii():
        return folded in _companies(plain)
    return len(folded) > 4 and sound(folded) in _companies(sound)


@cache
def _companies(key: Callable[[str], str]) -> frozenset[str]:
    return frozenset(map(key, shared_list("companies")))


@cache
def _endings(name: str) -> tuple[str, ...]:
    return tuple(map(plain, shared_list(name)))
