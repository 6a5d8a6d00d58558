"""Weigh a group's cues: is it a name at all, and of what?"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from math import log10

import regex

from tlsdesk.domain.corpus.names import NameKind
from tlsdesk.names import cues
from tlsdesk.names.finder import words_of
from tlsdesk.names.language import EVERYDAY, GIVEN, Language, plain, rarity_of, shared_list
from tlsdesk.names.meanings import Meaning, meaning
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
    cues.NEAR_ORGANISATION_WORD: (ORGANISATION, 2.5),
    cues.BESIDE_PERSON: (PERSON, 0.3),
    cues.BESIDE_PLACE: (PLACE, 0.6),
    cues.THING_WORD: (_THING, 4),
    cues.NEAR_THING_WORD: (_THING, 2.5),
}
_ENOUGH = 0.25
_ENOUGH_WITHOUT_CAPITALS = 0.9
_ENOUGH_FOR_A_COMMON_WORD = 1.6
_DECISIVE = 3
_NO_SENSE = Meaning(0, 0, 0, 0)
_LIKELY_PLACE = 0.3
_NAMESAKE = 0.6
"""The most that a town counts for if it bears the name of an agency, or of someone famous."""
_OFTEN = 4
"""A name that opens more sentences than that would stand inside one too."""
_VERY_OFTEN = 20
_HARDLY, _MOSTLY, _SURELY = 0.3, 0.5, 0.8
"""Shares of a word's meaning."""
_NO_SIGNS = frozenset((cues.UNSURE, cues.ORDINARY, cues.NEVER_IN_FULL, cues.DETERMINER))
_LISTED = {"companies": ORGANISATION, "regions": PLACE, "surnames": PERSON}
_WORD = regex.compile(r"\p{Lu}[\p{L}\p{M}]+")
_INNER_CAPITAL = regex.compile(r"\p{L}{2}\p{Ll}\p{Lu}\p{Ll}")


def shares(group: Group) -> Mapping[str, float]:
    """Of the group's mentions that have each cue."""
    share: defaultdict[str, float] = defaultdict(float)
    for term in group.terms:
        for cue, count in term.cues.items():
            share[cue] += count
    for cue in share:
        share[cue] /= group.size
    return share


def is_located(share: Mapping[str, float]) -> bool:
    return any(share[cue] for cue, (kind, _) in _WEIGHTS.items() if kind == PLACE)


def is_acronym(spelling: str) -> bool:
    return spelling.isupper() and 1 < len(spelling.replace(".", "")) <= 6 and spelling[-1].isalpha()


def rarity(spelling: str) -> float:
    """Of its commonest word."""
    return min(map(rarity_of, words_of(plain(spelling))), default=1)


def is_only_a_word(term: Term) -> bool:
    """An everyday word, whose place in the sentence explains each of its capitals."""
    if term.cues[cues.UNSURE] < term.count or not _NO_SIGNS.issuperset(term.cues):
        return False
    is_one = term.spelling.isalpha() and not any(form.in_full for form in term.forms)
    return is_one and rarity(term.spelling) < 1 and meaning(term.spelling).word > _SURELY


def kind_of(group: Group, fit: float) -> NameKind | None:
    """`fit` is what the gazetteer adds to its being a place."""
    share, term, count = shares(group), group.terms[0], group.size
    scores = {PERSON: 0.0, PLACE: 0.0, ORGANISATION: 0.0, _THING: 0.0}
    if " " not in term.spelling:
        scores[_THING] = 4 * share[cues.ALSO_LOWER_CASE] * (share[cues.ALSO_LOWER_CASE] <= 0.3)
    for cue in share.keys() & _WEIGHTS.keys():
        kind, weight = _WEIGHTS[cue]
        scores[kind] += weight * share[cue]
    # Elsewhere, quotation marks hold the titles of works.
    quotes_names = term.language.has("quotes_organisations") and not term.spelling.isascii()
    scores[ORGANISATION if quotes_names else _THING] += 1.5 * share[cues.QUOTED]
    is_clear = " " in term.spelling and max(scores.values()) >= _DECISIVE
    sense = _NO_SENSE if is_clear else _sense(term, share)
    # The more mentions there are, the more their cues count against a guess.
    doubt = 1 + log10(count)
    is_one = fit > _NAMESAKE and " " not in term.spelling
    if is_one and (term.is_a_body or listed_kind(term) in (PERSON, ORGANISATION)):
        fit = _NAMESAKE
    fit *= 1 - sense.person * 0.4
    # A town that is named often is sometimes said to be where something happened.
    may_be_a_town = fit >= _LIKELY_PLACE and (count <= _OFTEN or is_located(share))
    if may_be_a_town or share[cues.ORDINARY] <= 0.5:
        scores[PLACE] += fit if fit >= 1 else fit / doubt
    beliefs = _beliefs(term, sense, share, count)
    believed = scores.copy()
    for each, belief in beliefs.items():
        believed[each] += belief / doubt
    kind = max(believed, key=believed.__getitem__)
    score = scores[kind] + (max(beliefs.values()) if count > _OFTEN else beliefs.get(kind, 0))
    is_name = kind != _THING and score >= _enough(term, sense, share) and share[cues.BARE] <= 0.5
    return NameKind(kind) if is_name else None


def _sense(term: Term, share: Mapping[str, float]) -> Meaning:
    """The mean of its words' meanings. Scripts without capitals have none."""
    words = _WORD.findall(term.spelling, concurrent=False) if term.language.is_cased else []
    is_unsure = share[cues.UNSURE] + share[cues.FIRST_WORD_UNSURE] > 0.9
    senses = [_word_sense(word, term.language, is_unsure=is_unsure) for word in words]
    if len(senses) == 1:
        return senses[0]
    return Meaning._make(
        [sum(each) / len(senses) for each in zip(*senses, strict=True)] or _NO_SENSE
    )


def _word_sense(word: str, rules: Language, *, is_unsure: bool) -> Meaning:
    sense = meaning(word)
    if rarity_of(folded := plain(word)) < 1:
        return sense
    # A rare word may be a name's case, and its capital says more than its spelling does.
    if (stems := rules.stems(folded)[1:2]) and (
        stem := meaning(word[: len(stems[0])])
    ).word < _HARDLY:
        sense = Meaning(*[(one + other) / 2 for one, other in zip(sense, stem, strict=True)])
    as_a_word, person, place, body = sense.word * (0.6 if is_unsure else 0.15), *sense[1:]
    total = as_a_word + (person + place + body)
    return Meaning(as_a_word / total, person / total, place / total, body / total)


def _enough(term: Term, sense: Meaning, share: Mapping[str, float]) -> float:
    if " " not in term.spelling and share[cues.ALSO_LOWER_CASE] > 0.3:
        return _ENOUGH_FOR_A_COMMON_WORD
    if share[cues.UNSURE] < 0.9:
        return _ENOUGH
    if not term.language.is_cased:
        return _ENOUGH_WITHOUT_CAPITALS
    is_common = rarity(term.spelling) < EVERYDAY and not _is_listed(term)
    if is_common and not term.language.has("nouns_have_capitals"):
        return _ENOUGH_FOR_A_COMMON_WORD
    if sense.word < _HARDLY and not (term.count > _OFTEN or term.spelling.isupper()):
        return _ENOUGH_WITHOUT_CAPITALS if share[cues.DETERMINER] else _ENOUGH
    if share[cues.ORDINARY] > 0.5 or sense.word > _MOSTLY:
        return _ENOUGH_FOR_A_COMMON_WORD
    return _ENOUGH_WITHOUT_CAPITALS


def _beliefs(
    term: Term, sense: Meaning, share: Mapping[str, float], count: int
) -> dict[str, float]:
    """What its spelling adds to each kind."""
    words = words_of(term.spelling)
    is_noun = share[cues.DETERMINER] > 0.5 and not term.language.has("persons_take_articles")
    if any(map(is_acronym, words)) or _INNER_CAPITAL.search(term.spelling, concurrent=False):
        return {ORGANISATION: 0.8, _THING: sense.word * (len(words) == 1)}
    if len(words) > 1:
        if sense.word > _MOSTLY:
            # Everyday words are more often a title or a heading, unless they recur.
            is_sure = count > 2 and share[cues.FIRST_WORD_UNSURE] < 1
            return {ORGANISATION: 0.5 if is_sure else 0.2}
        if not term.language.is_cased:
            return {ORGANISATION if len(words) > 4 else PERSON: 0.5}
        is_body = is_noun or len(words) > 4 or share[cues.ORDINARY] > 0.5
        return {
            PERSON: 0 if is_body else 0.15 + sense.person * 0.7,
            PLACE: sense.place * 0.5 + share[cues.PREPOSITION] * 0.1,
            ORGANISATION: 0.1 + 0.4 * is_body + sense.organisation + sense.word / 2,
        }
    if listed := listed_kind(term):
        return {listed: 1.2}
    is_given = bool(term.language.word(words[0]).roles & GIVEN)
    if not term.language.is_cased:
        return {PERSON: 0.9 if is_given else 0.3}
    # Someone who is named often is somewhere named in full, or speaks, or has a title, and so
    # does a company, in its way. What has no such cue at all is neither.
    acts = sum(share[cue] for cue in (cues.NEAR_ORGANISATION_WORD, cues.SPEAKS, cues.DETERMINER))
    if count > _VERY_OFTEN and acts <= 0.03 and not is_given:
        return {PLACE: sense.place * 0.3}
    is_stranger = is_noun or count > _OFTEN
    person = sense.person * (0.45 if is_stranger else 1 - share[cues.NEVER_IN_FULL] * 0.25)
    return {
        PERSON: person + 0.4 * is_given,
        PLACE: sense.place * (0.55 if is_stranger else 0.7) + share[cues.PREPOSITION] * 0.15,
        ORGANISATION: sense.organisation + 0.35 * is_stranger * (1 - sense.word / 2),
        _THING: sense.word * 0.5,
    }


def _is_listed(term: Term) -> bool:
    return bool(term.language.word(term.spelling).roles & GIVEN or listed_kind(term))


def listed_kind(term: Term) -> NameKind | None:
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
