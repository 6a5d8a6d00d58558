"""Find what may be names in one article."""

from collections.abc import Iterable

from tlsdesk.names import cues
from tlsdesk.names.areas import areas
from tlsdesk.names.capitals import find_cased
from tlsdesk.names.characters import DOTS, find_unspaced
from tlsdesk.names.cues import Find
from tlsdesk.names.language import HEAD, Language, language
from tlsdesk.names.words import find_spaced

_FINDERS = {"spaced": find_spaced, "unspaced": find_unspaced}
_WHOLE_ARTICLE = 700
_AS_SPACES = str.maketrans(DOTS, " " * len(DOTS))
_NOT_OF_A_PERSON = frozenset((cues.ORGANISATION_WORD, cues.THING_WORD, cues.PLACE_WORD))


def find_names(text: str, lang: str) -> list[Find]:
    """In order, and never overlapping."""
    rules = language(lang)
    if rules.is_cased:
        finds = list(find_cased(text, rules))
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


def _with_neighbours(text: str, finds: list[Find], rules: Language) -> list[Find]:
    """What stands in a list with a country or a person is likely to be one too."""
    joints = {",", *rules.listed("conjunctions")}
    for position in range(1, len(finds)):
        one, other = finds[position - 1 : position + 1]
        if other.start - one.end < 8 and text[one.end : other.start].strip() in joints:
            finds[position] = other._replace(cues=other.cues + _lent(one, rules))
            finds[position - 1] = one._replace(cues=one.cues + _lent(other, rules))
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
    for find in finds:
        if len(words := words_of(find.spelling)) == 1:
            continue
        if find.cues in ("", cues.PREPOSITION) or cues.ORGANISATION_WORD in find.cues:
            for roles, key in map(rules.word, words):
                if roles & HEAD:
                    full.setdefault(key, find.spelling)
        if _NOT_OF_A_PERSON.isdisjoint(find.cues):
            full.setdefault(_last_key(words[-1], rules), find.spelling)
        if cues.GIVEN_NAME in find.cues:
            by_first.setdefault(_last_key(words[0], rules), find.spelling)
    return by_first | full


def _with_full_forms(finds: list[Find], rules: Language, *, is_long: bool) -> list[Find]:
    """A surname, or a word such as Council, is tied to its full form in the same article."""
    full = _full_forms(finds, rules)
    for position, find in enumerate(finds):
        if " " in find.spelling:
            continue
        longer = full.get(_last_key(find.spelling, rules))
        if longer and longer != find.spelling:
            finds[position] = Find(*find[:4], longer)
        elif is_long:
            finds[position] = Find(*find[:3], find.cues + cues.NEVER_IN_FULL)
    return [
        find
        for find in finds
        if find.in_full or not (cues.BARE in find.cues or _is_an_ordinary_word(find))
    ]


def _last_key(word: str, rules: Language) -> str:
    return rules.word(word).key.rpartition(" ")[2]


def _is_an_ordinary_word(find: Find) -> bool:
    return cues.UNSURE in find.cues and cues.ALSO_LOWER_CASE in find.cues
