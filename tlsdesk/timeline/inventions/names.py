"""The names and peoples in a line that its evidence lacks, across languages."""

from collections.abc import Iterable, Iterator
from functools import cache

from babel.core import get_global

from tlsdesk.domain.languages import locale_of
from tlsdesk.names import cues
from tlsdesk.names.areas import areas
from tlsdesk.names.finder import find_names
from tlsdesk.names.language import (
    GIVEN,
    HEAD,
    LINK,
    NOT_A_NAME,
    ORDINARY,
    PARTICLE,
    PEOPLE,
    QUALIFIER,
    STOP,
    TITLE,
    Language,
    language,
    plain,
    rarity_of,
    shared_list,
)
from tlsdesk.names.readers_names import as_a_word
from tlsdesk.names.respelling import WORD, are_alike

_NO_NAME = HEAD | TITLE | QUALIFIER | NOT_A_NAME | STOP | LINK | PARTICLE
_SURELY_A_WORD = 0.7
_STEM, _SHORT_LAND, _LONGEST_ENDING = 4, 6, 5


def strange_names(text: str, lang: str, evidence: Iterable[tuple[str, str]]) -> Iterator[str]:
    """`evidence` has texts, each with its language."""
    rules, spellings, meant = language(lang), set[str](), set[str]()
    for said, its_lang in evidence:
        its_rules = language(its_lang)
        spellings.update(WORD.findall(said))
        meant.update(its_rules.known(find.spelling) or "" for find in find_names(said, its_lang))
        meant.update(*(_lands(word, its_rules) for word in WORD.findall(said)))
    folded = set(map(plain, spellings))
    finds = find_names(text, lang)
    listed = [(find, known) for find in finds if (known := rules.known(find.spelling))]
    for find, known in listed:
        if known not in meant and not folded.issuperset(WORD.findall(plain(find.spelling))):
            yield find.spelling
    has_telling_capitals = rules.is_cased and not rules.has("nouns_have_capitals")
    sure = [find for find in finds if cues.UNSURE not in find.cues]
    for found in WORD.finditer(text):
        word, at = found[0], found.start()
        if plain(word) in folded or any(find.start <= at < find.end for find, _ in listed):
            continue
        if lands := _lands(word, rules) if _may_name_a_land(word, rules) else None:
            is_strange = meant.isdisjoint(lands)
        else:
            is_found = has_telling_capitals or any(find.start <= at < find.end for find in sure)
            is_name = is_found and _is_name(word, rules)
            is_strange = is_name and not any(
                are_alike(word, rules, other) for other in spellings if not other.islower()
            )
        if is_strange:
            yield word


def _may_name_a_land(word: str, rules: Language) -> bool:
    roles = rules.word(word.title()).roles
    is_land = bool(roles & PEOPLE) or (word.istitle() and rules.known(word) in areas())
    return is_land or not (roles & (ORDINARY | _NO_NAME) or rules.code == "en")


def _is_name(word: str, rules: Language) -> bool:
    roles = rules.word(word).roles
    if word.islower() or (roles & _NO_NAME and not word.isupper()):
        return False
    if roles & (GIVEN | PEOPLE) or word.isupper() or word in shared_list("surnames"):
        return True
    return as_a_word(word) < _SURELY_A_WORD


def _lands(word: str, rules: Language) -> set[str]:
    """The areas and languages that it may be the name or the adjective of."""
    stems, folded = _stems(rules), plain(word)
    ends = range(max(_STEM, len(folded) - _LONGEST_ENDING), len(folded) + 1)
    return next((stems[folded[:end]] for end in reversed(ends) if folded[:end] in stems), set())


@cache
def _stems(rules: Language) -> dict[str, set[str]]:
    named = [(code, s) for code, each in rules.spellings.items() if code in areas() for s in each]
    for code, tongue in locale_of(rules.code).languages.items():
        # French is of France, but Arabic is not of Egypt.
        home = get_global("likely_subtags").get(code, "").rpartition("_")[2]
        if len(code) == 2 and " " not in tongue:
            named += [(code, tongue), *[(home, tongue)] * (home == code.upper())]
    stems: dict[str, set[str]] = {}
    for code, spelling in named:
        for word in WORD.findall(plain(spelling)):
            if len(word) >= _STEM and (" " not in spelling or rarity_of(word) > 0.75):
                stem = word[:_STEM] if len(word) <= _SHORT_LAND else word[:-1]
                stems.setdefault(stem, set()).add(code)
    return stems
