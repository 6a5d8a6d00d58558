"""Find what may be names in one article."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache

from tlsdesk.names import cues
from tlsdesk.names.areas import areas
from tlsdesk.names.capitals import find_cased
from tlsdesk.names.characters import DOTS, find_unspaced
from tlsdesk.names.cues import Find, as_find
from tlsdesk.names.language import (
    DETERMINER,
    HEAD,
    LINK,
    LOCATIVE,
    PREPOSITION,
    SPEECH,
    TITLE,
    Language,
    language,
)
from tlsdesk.names.words import find_spaced
from tlsdesk.text.brackets import with_plain_brackets
from tlsdesk.text.letters import LOWER_CASE

_FINDERS = {"spaced": find_spaced, "unspaced": find_unspaced}
_WHOLE_ARTICLE = 700
_ENDS_A_PHRASE = DETERMINER | LOCATIVE | PREPOSITION | SPEECH | TITLE
_AS_SPACES = str.maketrans(DOTS, " " * len(DOTS))
_NOT_OF_A_PERSON = frozenset((cues.ORGANISATION_WORD, cues.THING_WORD, cues.PLACE_WORD))


def find_names(text: str, lang: str) -> list[Find]:
    """In order, and never overlapping."""
    rules, text = language(lang), with_plain_brackets(text)
    if rules.is_cased:
        finds = _with_agencies(text, list(find_cased(text, rules)), rules)
    else:
        finds = apart([*_FINDERS[rules.script](text, rules), *find_cased(text, language("en"))])
    is_long = rules.is_cased and len(text) > _WHOLE_ARTICLE
    return _with_full_forms(_with_neighbours(text, finds, rules), rules, is_long=is_long)


def apart(finds: Iterable[Find]) -> list[Find]:
    """Of those that overlap, the longest, or else the first given."""
    taken: set[int] = set()
    kept = []
    for find in sorted(finds, key=lambda find: find.start - find.end):
        if taken.isdisjoint(span := range(find.start, find.end)):
            taken.update(span)
            kept.append(find)
    return sorted(kept)


def words_of(spelling: str) -> list[str]:
    return spelling.split() if spelling.isascii() else spelling.translate(_AS_SPACES).split()


@cache
def _agency(rules: Language) -> re.Pattern[str] | None:
    nouns = "|".join(rules.listed("agencies"))
    return re.compile(rf"(?:{nouns})((?: [{LOWER_CASE}-]+){{1,4}}) ") if nouns else None


def _with_agencies(text: str, finds: list[Find], rules: Language) -> list[Find]:
    """An agency's name may stand some words after the noun: l'agence de presse officielle Sana."""
    for found in pattern.finditer(text) if (pattern := _agency(rules)) else ():
        *between, last = map(rules.roles, found[1].split())
        at = bisect_left(finds, (found.end(),))
        is_phrase = all(roles & LINK or not roles & _ENDS_A_PHRASE for roles in between)
        is_next = at < len(finds) and finds[at].start == found.end()
        if is_phrase and is_next and not last & (_ENDS_A_PHRASE | LINK):
            finds[at] = finds[at]._replace(cues=finds[at].cues + cues.NEAR_ORGANISATION_WORD)
    return finds


@cache
def _joints(rules: Language) -> frozenset[str]:
    return frozenset((",", *rules.listed("conjunctions")))


def _with_neighbours(text: str, finds: list[Find], rules: Language) -> list[Find]:
    """What stands in a list with a country or a person is likely to be one too."""
    joints = _joints(rules)
    for position, other in enumerate(finds[1:]):
        one = finds[position]
        if other.start - one.end < 8 and text[one.end : other.start].strip() in joints:
            finds[position + 1] = as_find((*other[:3], other.cues + _lent(one, rules), ""))
            finds[position] = as_find((*one[:3], one.cues + _lent(other, rules), ""))
    return finds


def _lent(find: Find, rules: Language) -> str:
    if cues.GIVEN_NAME in find.cues:
        return cues.BESIDE_PERSON
    is_place = cues.LOCATIVE in find.cues or cues.BESIDE_PLACE in find.cues
    is_area = not find.cues and rules.known(find.spelling) in areas()
    return cues.BESIDE_PLACE * (is_place or is_area)


def _full_forms(finds: list[Find], rules: Language) -> dict[str, str]:
    """By the key of a word that may stand for them."""
    full: dict[str, str] = {}
    by_first: dict[str, str] = {}
    for _, _, spelling, found, _ in finds:
        if " " not in spelling and spelling.isalpha():
            continue
        last, first, heads = _short_keys(spelling, rules)
        if found in ("", cues.PREPOSITION) or cues.ORGANISATION_WORD in found:
            for key in heads:
                full.setdefault(key, spelling)
        if last is not None and _NOT_OF_A_PERSON.isdisjoint(found):
            full.setdefault(last, spelling)
        if first is not None and cues.GIVEN_NAME in found:
            by_first.setdefault(first, spelling)
    return by_first | full


@lru_cache(2**15)
def _short_keys(spelling: str, rules: Language) -> tuple[str | None, str | None, tuple[str, ...]]:
    """Of its last word, its first, and those such as Council. One word has none."""
    if len(words := words_of(spelling)) == 1:
        return None, None, ()
    heads = tuple(key for roles, key in map(rules.word, words) if roles & HEAD)
    return _last_key(words[-1], rules), _last_key(words[0], rules), heads


def _with_full_forms(finds: list[Find], rules: Language, *, is_long: bool) -> list[Find]:
    """A surname, or a word such as Council, is tied to its full form in the same article."""
    full, kept = _full_forms(finds, rules), []
    for find in finds:
        start, end, spelling, found, _ = find
        is_one = " " not in spelling
        if is_one and (longer := full.get(_last_key(spelling, rules))) and longer != spelling:
            kept.append(as_find((start, end, spelling, found, longer)))
        elif cues.BARE in found or (cues.UNSURE in found and cues.ALSO_LOWER_CASE in found):
            continue
        elif is_one and is_long:
            kept.append(as_find((start, end, spelling, found + cues.NEVER_IN_FULL, "")))
        else:
            kept.append(find)
    return kept


def _last_key(word: str, rules: Language) -> str:
    return rules.word(word).key.rpartition(" ")[2]
