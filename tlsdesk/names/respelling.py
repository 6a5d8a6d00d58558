"""Write one mention of a name as the reader would.

It is only respelled, never completed or exchanged, and only on good evidence: a topic may have
taken two names for one, and a foreign spelling does less harm than the wrong name.
"""

import re
from collections import Counter
from functools import cache

from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.names import cues
from tlsdesk.names.cues import Find
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.kinds import is_acronym
from tlsdesk.names.language import LINK, PARTICLE, Language, language, plain, shared_list
from tlsdesk.names.likeness import Sounded, sounded_words, word_likeness
from tlsdesk.names.sounds import sound
from tlsdesk.names.spellings import script_of, usual_script

WORD = re.compile(r"[^\W\d_]{2,}")
_WITH_ARTICLE = re.compile(r"\b[AaEe]l[ -](\w+)")
_PLAIN_NAME = re.compile("[A-Za-z]{3}[A-Za-z -]*")
_SAME_WORD = 0.65
_WELL_ATTESTED = 4
_SHORT_WORD = 3
_SHARE_IN_CAPITALS = 0.2


def respelled(find: Find, name: Name, rules: Language, reader: Language) -> str:
    written = find.spelling
    if is_acronym(written.upper()):
        in_capitals = name.spellings.get(written.upper(), 0)
        if written.isupper() or written.upper() == name.name:
            return written.upper()
        # The agency Sana may have been taken for the city.
        is_often = in_capitals > _SHARE_IN_CAPITALS * name.mention_count
        if is_often and name.kind == NameKind.PLACE and cues.LOCATIVE not in find.cues:
            return written
    if (town := town_name(name, reader)) and name.spellings.get(written, 0) >= _WELL_ATTESTED:
        usual = name.by_language.get(rules.code, town)
        if are_alike(written, rules, town) or are_alike(written, rules, usual):
            return town
    spelling = WORD.sub(lambda word: _word(word[0], written, name, rules, reader), written)
    own = {
        each[1]: each[0] for each in _WITH_ARTICLE.finditer(name.by_language.get(reader.code, ""))
    }
    return _WITH_ARTICLE.sub(lambda each: own.get(each[1], each[0]), spelling)


@cache
def town_spellings(reference: str) -> tuple[str, ...]:
    return tuple(gazetteer().spellings(reference))


def town_name(name: Name, reader: Language) -> str:
    """GeoNames has English names for well-known towns, and learned transcriptions for the rest."""
    if not name.reference.isdigit():
        return ""
    if own := name.by_language.get(reader.code) or name.by_language.get(""):
        return own
    main = next(iter(town_spellings(name.reference)), "")
    if reader.code != "en" or not _PLAIN_NAME.fullmatch(main):
        return ""
    # The "ah" of Misratah is a learned ending, which newspapers that agree on a name leave out.
    agreed = Counter(map(plain, name.by_language.values()))
    if main.endswith("ah") and plain(main) not in agreed and agreed[plain(name.name)] > 1:
        return name.name
    first, *usual = (sounded_words(s, reader)[0] for s in (main, *name.by_language.values()))
    return main * (main == name.name or any(word_likeness(first, s) >= _SAME_WORD for s in usual))


def _word(word: str, written: str, name: Name, rules: Language, reader: Language) -> str:
    """The reader's press decides, then the English lists, then how many languages agree."""
    if rules.word(word).roles & (PARTICLE | LINK):
        return word
    counts = Counter[str]()
    for spelling, count in name.spellings.items():
        counts.update(dict.fromkeys(WORD.findall(spelling), count))
    usual = {lang: WORD.findall(each) for lang, each in name.by_language.items()}
    own, script = usual.get(reader.code) or usual.get("", []), usual_script(reader.code)
    is_in_full = len(sounded_words(written, rules)) > 1

    def is_fit(other: str) -> bool:
        if script_of(other) != script or not other.istitle() or not are_alike(word, rules, other):
            return False
        is_often = counts[word] >= _WELL_ATTESTED and len(word) > _SHORT_WORD
        is_attested = is_often or (is_in_full and sound(word) == sound(other))
        return is_attested or rules.key(word) == rules.key(other) or script_of(word) != script

    def rank(other: str) -> tuple[int, ...]:
        is_listed = reader.code == "en" and plain(other) in _listed()
        return other in own, is_listed, sum(other in each for each in usual.values()), counts[other]

    attested = {other for each in usual.values() for other in each}
    attested |= {other for other in counts if plain(other) in _listed()}
    return max(sorted(filter(is_fit, attested)), key=rank, default=word)


@cache
def _listed() -> frozenset[str]:
    return frozenset(map(plain, shared_list("given") | shared_list("surnames")))


def are_alike(written: str, rules: Language, other: str) -> bool:
    """Word for word."""
    ours, theirs = sounded_words(written, rules), sounded_words(other, language("en"))
    return len(ours) == len(theirs) and all(map(_is_same_word, ours, theirs))


def _is_same_word(one: Sounded, other: Sounded) -> bool:
    """Maria is no Mario, nor Bashar Bashir. French adds a silent e."""
    endings = {each.sounds[0][1].removesuffix("e")[-2:] for each in (one, other)}
    is_inflected = not (one.latin and other.latin)
    return word_likeness(one, other) >= _SAME_WORD and (is_inflected or len(endings) == 1)
