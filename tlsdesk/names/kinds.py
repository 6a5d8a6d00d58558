"""Weigh a group's cues: is it a name at all, and of what?"""

from collections import Counter
from math import log10

from tlsdesk.domain.corpus.names import NameKind
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.names import cues
from tlsdesk.names.areas import Place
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
    cues.QUOTED: (ORGANISATION, 0.5),
    cues.DETERMINER: (ORGANISATION, 0.5),
    cues.THING_WORD: (_THING, 4),
    cues.NEAR_THING_WORD: (_THING, 4),
}
_ENOUGH = 0.25
_ENOUGH_WITHOUT_CAPITALS = 0.9
_EVERYDAY = 0.7


def shares(group: Group) -> dict[str, float]:
    """Of the group's mentions that have each cue."""
    counts = sum((term.cues for term in group.terms), Counter[str]())
    total = sum(term.count for term in group.terms)
    return {cue: count / total for cue, count in counts.items()}


def is_acronym(spelling: str) -> bool:
    return spelling.isupper() and 1 < len(spelling.replace(".", "")) <= 6 and spelling[-1].isalpha()


def rarity(spelling: str) -> float:
    """Of its commonest word."""
    return min(map(builtin_encoder().rarity, words_of(fold(spelling))), default=1)


def kind_of(group: Group, place: Place | None, fit: float) -> NameKind | None:
    """`fit` says how well the gazetteer's best place for it fits the story."""
    share, term = shares(group), group.terms[0]
    scores = _by_shape(term)
    for cue, (kind, weight) in _WEIGHTS.items():
        scores[kind] += weight * share.get(cue, 0)
    if term.language.has("quotes_organisations"):
        scores[ORGANISATION] += share.get(cues.QUOTED, 0)
    if term.language.has("nouns_have_capitals") and not is_acronym(term.spelling):
        scores[ORGANISATION] -= share.get(cues.DETERMINER, 0)
    if place:
        scores[PLACE] += fit
    kind = max(scores, key=scores.__getitem__)
    is_unsure = share.get(cues.UNSURE, 0) == 1 or share.get(cues.ALSO_LOWER_CASE, 0) > 0.3
    least = _ENOUGH_WITHOUT_CAPITALS if is_unsure else _ENOUGH
    if kind == _THING or scores[kind] < least or share.get(cues.BARE, 0) > 0.5:
        return None
    if share.get(cues.ALSO_LOWER_CASE, 0) > 0.3 and " " not in term.spelling:
        return None if kind != PERSON or share.get(cues.TITLE, 0) < 0.2 else PERSON
    return NameKind(kind)


def _by_shape(term: Term) -> dict[str, float]:
    scores = {PERSON: 0.0, PLACE: 0.0, ORGANISATION: 0.0, _THING: 0.0}
    words = words_of(term.spelling)
    is_everyday = rarity(term.spelling) < _EVERYDAY
    if any(map(is_acronym, words)) or any(c.isupper() for c in words[0][3:] if words[0].isalpha()):
        scores[ORGANISATION] = 0.8
    elif len(words) > 1:
        scores[ORGANISATION if is_everyday or len(words) > 3 else PERSON] = 0.6
    elif term.language.word(words[0]).roles & GIVEN:
        scores[PERSON] = 0.9
    elif not is_everyday:
        scores[PERSON] = 0.3 / (1 + log10(term.count))
    return scores
