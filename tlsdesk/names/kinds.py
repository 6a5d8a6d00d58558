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
from tlsdesk.names.language import GIVEN, plain, rarity_of, shared_list
from tlsdesk.names.meanings import meaning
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
_NAMESAKE = 0.6
"""The most that a town counts for if it bears a famous person's or company's name."""
_OFTEN = 4
"""A name that opens more sentences than that would stand inside one too."""
_VERY_OFTEN = 20
_PERHAPS, _MOSTLY = 0.4, 0.5
"""Shares of a word's meaning."""
_LISTED = {"companies": ORGANISATION, "regions": PLACE, "surnames": PERSON}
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
    return min(map(rarity_of, words_of(plain(spelling))), default=1)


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
    if " " not in term.spelling and _listed_kind(term) in (PERSON, ORGANISATION):
        fit = min(fit, _NAMESAKE)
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
    if (_listed_kind(term) and not _is_everyday(word)) or _is_a_first_name(term, share):
        return _ENOUGH
    is_familiar = builtin_encoder().knows(word.casefold())
    sense = meaning(word)
    is_wordlike = not sense or sense.word > _PERHAPS
    may_be_a_noun = share[cues.DETERMINER] or (rules.has("nouns_have_capitals") and is_wordlike)
    if share[cues.ORDINARY] > 0.5 or (is_familiar and may_be_a_noun):
        return _ENOUGH_FOR_A_COMMON_WORD
    may_be_a_word = is_familiar or term.count > _OFTEN
    has_no_sign = share[cues.DETERMINER] or not rules.is_cased or term.spelling.isupper()
    return _ENOUGH_WITHOUT_CAPITALS if may_be_a_word or has_no_sign else _ENOUGH


def _is_a_first_name(term: Term, share: Mapping[str, float]) -> bool:
    is_noun = share[cues.ORDINARY] + share[cues.DETERMINER] > _PERHAPS
    is_given = bool(term.language.word(term.spelling).roles & GIVEN)
    return is_given and not (is_noun or term.count > _OFTEN or term.spelling.isupper())


def _is_everyday(word: str) -> bool:
    sense = meaning(plain(word))
    return sense is not None and sense.word > _MOSTLY


def _by_shape(term: Term, share: Mapping[str, float], count: int) -> tuple[NameKind, float]:
    """A guess, and what it is worth."""
    words, is_ordinary = words_of(term.spelling), share[cues.ORDINARY] > 0.5
    is_noun = share[cues.DETERMINER] > 0.5 and not term.language.has("persons_take_articles")
    if any(map(is_acronym, words)) or _INNER_CAPITAL.search(term.spelling):
        return ORGANISATION, 0.8
    if len(words) > 1:
        is_phrase = all(map(_is_everyday, words))
        kind = ORGANISATION if is_phrase or is_ordinary or is_noun or len(words) > 4 else PERSON
        return kind, 0 if is_phrase and share[cues.FIRST_WORD_UNSURE] == 1 else 0.5
    if term.language.word(words[0]).roles & GIVEN:
        return PERSON, 0.9
    if listed := _listed_kind(term):
        return listed, 1.2
    if is_ordinary or (count <= _OFTEN and _is_everyday(term.spelling)):
        return PERSON, 0
    return _by_ending(term, share, count, is_noun)


def _by_ending(
    term: Term, share: Mapping[str, float], count: int, is_noun: bool
) -> tuple[NameKind, float]:
    stems = term.language.stems(plain(term.spelling))
    if any(stem.endswith(_endings("place_endings")) for stem in stems):
        return PLACE, 0.35
    if count <= _OFTEN:
        is_surname = any(stem.endswith(_endings("surname_endings")) for stem in stems)
        return (PERSON, 0.6) if is_surname else (_of_a_rare_word(term, share, is_noun), 0.3)
    # Someone who is named often is somewhere named in full, or speaks, or has a title, and so
    # does a company, in its way. What has no such cue at all is neither.
    acts = sum(share[cue] for cue in (cues.NEAR_ORGANISATION_WORD, cues.SPEAKS, cues.DETERMINER))
    return ORGANISATION, 0.3 if count <= _VERY_OFTEN or acts > 0.03 else 0


def _of_a_rare_word(term: Term, share: Mapping[str, float], is_noun: bool) -> NameKind:
    sense = meaning(plain(term.spelling))
    if sense and sense.place > max(sense.person, sense.word):
        return PLACE
    if is_noun:
        return ORGANISATION
    is_governed = share[cues.PREPOSITION] + share[cues.LOCATIVE] > 0.5
    may_be_a_person = share[cues.NEVER_IN_FULL] <= 0.5 or (sense and sense.person > _PERHAPS)
    return PLACE if is_governed and not may_be_a_person else PERSON


def _listed_kind(term: Term) -> NameKind | None:
    """In another alphabet, by its sound."""
    for stem in term.language.stems(plain(term.spelling)):
        if stem.isascii():
            if kind := _listed(plain).get(stem):
                return kind
        elif len(stem) > 4 and (kind := _listed(sound).get(sound(stem))):
            return kind
    return None


@cache
def _listed(key: Callable[[str], str]) -> dict[str, NameKind]:
    return {key(word): kind for name, kind in _LISTED.items() for word in shared_list(name)}


@cache
def _endings(name: str) -> tuple[str, ...]:
    return tuple(map(plain, shared_list(name)))
