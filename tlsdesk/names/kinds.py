"""Weigh a group's cues: is it a name at all, and of what?"""

from collections import Counter, defaultdict
from collections.abc import Mapping

import regex

from tlsdesk.domain.corpus.names import NameKind
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.names import cues
from tlsdesk.names.finder import words_of
from tlsdesk.names.language import GIVEN
from tlsdesk.names.terms import Group, Term
from tlsdesk.text.folding import fold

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
_RARE = 0.85
_OFTEN = 4
"""A name that opens more sentences than that would stand inside one too."""
_INNER_CAPITAL = regex.compile(r"\p{L}{2}\p{Ll}\p{Lu}\p{Ll}")


def shares(group: Group) -> Mapping[str, float]:
    """Of the group's mentions that have each cue."""
    counts = sum((term.cues for term in group.terms), Counter[str]())
    total = sum(term.count for term in group.terms)
    return defaultdict(float, {cue: count / total for cue, count in counts.items()})


def is_acronym(spelling: str) -> bool:
    return spelling.isupper() and 1 < len(spelling.replace(".", "")) <= 6 and spelling[-1].isalpha()


def rarity(spelling: str) -> float:
    """Of its commonest word."""
    return min(map(builtin_encoder().rarity, words_of(fold(spelling))), default=1)


def kind_of(group: Group, fit: float) -> NameKind | None:
    """`fit` is what the gazetteer adds to its being a place."""
    share, term = shares(group), group.terms[0]
    scores = _by_shape(term, share, sum(each.count for each in group.terms))
    for cue, (kind, weight) in _WEIGHTS.items():
        scores[kind] += weight * share[cue]
    # Elsewhere, quotation marks hold the titles of works.
    quotes_names = term.language.has("quotes_organisations") and not term.spelling.isascii()
    scores[ORGANISATION if quotes_names else _THING] += 1.5 * share[cues.QUOTED]
    scores[PLACE] += fit
    kind = max(scores, key=scores.__getitem__)
    is_name = kind != _THING and scores[kind] >= _enough(term, share) and share[cues.BARE] <= 0.5
    return NameKind(kind) if is_name else None


def _enough(term: Term, share: Mapping[str, float]) -> float:
    if " " not in term.spelling and share[cues.ALSO_LOWER_CASE] > 0.3:
        return _ENOUGH_FOR_A_COMMON_WORD
    if share[cues.UNSURE] < 1:
        return _ENOUGH
    rules, is_familiar = term.language, builtin_encoder().knows(fold(term.spelling))
    is_noun = is_familiar and rules.has("nouns_have_capitals") and rarity(term.spelling) < _RARE
    if share[cues.ORDINARY] > 0.5 or is_noun or (is_familiar and share[cues.DETERMINER]):
        return _ENOUGH_FOR_A_COMMON_WORD
    if share[cues.DETERMINER] or not rules.is_cased or term.spelling.isupper():
        return _ENOUGH_WITHOUT_CAPITALS
    if rules.adjectives:  # The encoder knows too few of these languages' inflections.
        may_be_a_word = is_familiar or term.count < 2
    else:
        is_rare = rarity(term.spelling) > _RARE
        may_be_a_word = is_familiar and not (is_rare and term.count <= _OFTEN)
    return _ENOUGH_WITHOUT_CAPITALS if may_be_a_word else _ENOUGH


def _by_shape(term: Term, share: Mapping[str, float], count: int) -> dict[str, float]:
    scores = {PERSON: 0.0, PLACE: 0.0, ORGANISATION: 0.0, _THING: 0.0}
    words, is_ordinary = words_of(term.spelling), share[cues.ORDINARY] > 0.5
    is_noun = share[cues.DETERMINER] > 0.5 and not term.language.has("persons_take_articles")
    if any(map(is_acronym, words)) or _INNER_CAPITAL.search(term.spelling):
        scores[ORGANISATION] = 0.8
    elif len(words) > 1:
        scores[ORGANISATION if is_ordinary or is_noun or len(words) > 4 else PERSON] = 0.5
    elif term.language.word(words[0]).roles & GIVEN:
        scores[PERSON] = 0.9
    elif not is_ordinary:
        # Someone who is named often is somewhere named in full, or speaks, or has a title.
        scores[ORGANISATION if is_noun or count > _OFTEN else PERSON] = 0.3
        scores[_THING] = 4 * share[cues.ALSO_LOWER_CASE]
    return scores
