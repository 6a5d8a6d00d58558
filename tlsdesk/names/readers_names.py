"""Find the names in a sentence that is to be translated, each as its reader spells it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.engines.translators.protection import Kept
from tlsdesk.names import cues
from tlsdesk.names.areas import areas
from tlsdesk.names.conventions import conventions
from tlsdesk.names.cues import Find
from tlsdesk.names.finder import find_names
from tlsdesk.names.kinds import is_acronym
from tlsdesk.names.language import (
    BEFORE_ORGANISATION,
    GIVEN,
    HEAD,
    LINK,
    ORDINARY,
    ORGANISATION,
    PARTICLE,
    PEOPLE,
    QUALIFIER,
    STOP,
    TITLE,
    Language,
    language,
    plain,
    rarity_of,
)
from tlsdesk.names.meanings import meaning
from tlsdesk.names.respelling import (
    WORD,
    are_alike,
    respelled,
    town_name,
    town_spellings,
)
from tlsdesk.names.spellings import script_of, usual_script
from tlsdesk.text.figures import figures_in

_CAPITALISED = re.compile(r"\b(?:[AaEe]l[ -])?[^\W\d_a-z][^\W\d_]+(?:-[^\W\d_]+)*")
_ARTICLE_BEFORE = re.compile(r"\b[Aa]l $")
_ARTICLE_AFTER = re.compile(r" [ae]l [^\W\d_a-z]\w+")
_OF_A_PERSON = frozenset((cues.TITLE, cues.GIVEN_NAME))
_NO_NAME = HEAD | TITLE | PEOPLE | QUALIFIER
_ITS_KIND = ORGANISATION | BEFORE_ORGANISATION
_HEADLINE_WORDS = 4
_OFTEN = 5
_COMMON = 0.6
_WORDS_BACK = 5
_EVERYDAY, _UNUSUAL = 0.55, 0.35
"""How likely it is to be a word, and not a name."""


class ReadersNames:
    def __init__(self, target: str, lookup: Callable[[str], Name | None]) -> None:
        self._reader, self._lookup = language(target), lookup
        self._script, self._conventions = usual_script(target), conventions(target)
        self._inflects = bool(self._reader.listed("endings"))

    def found_in(self, text: str, lang: str) -> list[Kept]:
        """In order. What describes itself, such as a "Fisheries Council", is translated."""
        bodies = [Kept(*body) for body in self._conventions.bodies_in(text)]
        names = (
            self._with_its_kind(text, name)
            for name in self._names_in(text, lang)
            if not any(name.start < body.end and body.start < name.end for body in bodies)
        )
        return sorted([*bodies, *names])

    def _with_its_kind(self, text: str, name: Kept) -> Kept:
        """Only if the topic knows such a place: "la place de Morsi" is his post."""
        if word := self._conventions.place_word.search(text, 0, name.start):
            kind, written = word[0].split()[0], text[name.start : name.end]
            places = (self._lookup(f"{each} {written}") for each in (kind.title(), kind.lower()))
            if any(place and place.kind == NameKind.PLACE for place in places):
                spelling = f"{name.spelling} {word.lastgroup}"
                return Kept(word.start(), name.end, spelling, is_bare=True)
        return name

    def _names_in(self, text: str, lang: str) -> list[Kept]:
        rules, long = language(lang), [word for word in WORD.findall(text) if len(word) > 3]
        all_have_capitals = len(long) >= _HEADLINE_WORDS and not any(map(str.islower, long))
        kept: list[Kept] = []
        for found in find_names(text, lang):
            if kept and found.start < kept[-1].end:
                continue
            find = self._widened(text, found, kept[-1].end if kept else 0)
            name = self._lookup(find.spelling) or self._lookup(found.spelling)
            if listed := self._listed(text, find, name, rules):
                kept.append(listed)
            elif _is_proper(text, find, name, rules, all_have_capitals=all_have_capitals):
                kept += filter(None, [self._spelled(find, name, rules)])
            elif rules.is_cased:
                kept += self._within(text, find, rules)
        return kept

    def _widened(self, text: str, find: Find, taken: int) -> Find:
        """The "al" of al Assad and of Saif al Islam is also a word of Spanish and Italian."""
        start, end = find[:2]
        if after := _ARTICLE_AFTER.match(text, end):
            end = after.end() if self._is_person(text[start : after.end()]) else end
        if before := _ARTICLE_BEFORE.search(text, max(taken, start - 3), start):
            name, wider = self._lookup(text[start:end]), text[before.start() : end].lower()
            spellings = name.spellings if name and name.kind == NameKind.PERSON else ()
            if any(each.lower().replace("-", " ").endswith(wider) for each in spellings):
                start = before.start()
        return find if (start, end) == find[:2] else Find(start, end, text[start:end], cues.TITLE)

    def _is_person(self, spelling: str) -> bool:
        name = self._lookup(spelling)
        return name is not None and name.kind == NameKind.PERSON

    def _listed(self, text: str, find: Find, name: Name | None, rules: Language) -> Kept | None:
        """A country, or an organisation that every language has its own name for."""
        written = find.spelling
        known = rules.known(written) or (len(written) <= 3 and rules.known(written.upper()))
        if name and not known and " " in written:  # It may be mistyped.
            usual = rules.spellings.get(name.reference, ())
            known = (
                any(Levenshtein.distance(written, each) < 2 for each in usual) and name.reference
            )
        if not known or cues.UNSURE in find.cues:
            return None
        own, is_short = rules.spellings.get(known, []), is_acronym(written.upper())
        is_short = is_short and (written.isupper() or written.upper() in own)
        listed = self._reader.spellings.get(known, [])
        if not listed and script_of(written) != self._script:
            return None
        # Gaza stays Gaza, and does not become the Gaza Strip.
        spelling = min(
            listed,
            key=lambda each: (is_acronym(each) != is_short, plain(each) != plain(written)),
            default=written,
        )
        is_country = known in areas() and areas()[known].country == known
        return Kept(
            *(find.start, find.end, spelling),
            accepted=tuple(listed),
            is_familiar=known in areas(),
            takes_endings=is_country or self._inflects,
            is_bare=is_country,
        )

    def _within(self, text: str, find: Find, rules: Language) -> Iterator[Kept]:
        """The Tahrir of "Plaza Tahrir"."""
        words = [w for w in _CAPITALISED.finditer(text, *find[:2]) if not w[0].islower()]
        taken = find.start
        for at, first in enumerate(words):
            for last in reversed(words[at:]):
                span = first.start(), last.end()
                if span[0] < taken or span == find[:2] or rules.word(first[0]).roles & _NO_NAME:
                    continue
                if part := self._part(text, Find(*span, text[slice(*span)], ""), rules):
                    taken = part.end
                    yield part

    def _part(self, text: str, part: Find, rules: Language) -> Kept | None:
        name, roles = self._lookup(part.spelling), rules.word(part.spelling).roles
        if rules.known(part.spelling) in areas():
            return self._listed(text, part, None, rules)
        is_often = (
            name and name.weight >= _OFTEN and (name.kind == NameKind.PERSON or name.reference)
        )
        is_name = is_often or (name and _is_rare(part.spelling))
        return self._spelled(part, name, rules) if is_name or roles & GIVEN else None

    def _spelled(self, find: Find, name: Name | None, rules: Language) -> Kept | None:
        """None if it is known only in another script, which is the translator's to change."""
        spelling = self._respelled(find, name, rules) if name else find.spelling
        if {script_of(w) for w in WORD.findall(spelling)} - {self._script} and not is_acronym(
            spelling
        ):
            return None
        others = (
            [each for each in name.spellings if are_alike(each, rules, spelling)] if name else []
        )
        kept = Kept(find.start, find.end, spelling, tuple(others), takes_endings=self._inflects)
        if not (name and name.reference.isdigit()):
            return kept
        if spelling != find.spelling or spelling == town_name(name, self._reader):
            return kept._replace(is_bare=True)
        # GeoNames does not say whose spelling Londres is, but a translator knows.
        return kept._replace(
            is_familiar=True, is_bare=True, accepted=town_spellings(name.reference)
        )

    def _respelled(self, find: Find, name: Name, rules: Language) -> str:
        """The reader's conventions decide where the topic has no articles of the reader's."""
        code, written = self._reader.code, find.spelling
        if code in name.by_language or "" in name.by_language:
            return respelled(find, name, rules, self._reader)
        if is_acronym(written.upper()) and (acronym := self._conventions.acronym(name)):
            return acronym
        if listed := self._conventions.person(name):
            if are_alike(written, rules, listed):
                return listed
            name = replace(name, by_language={**name.by_language, code: listed})
        spelling = respelled(find, name, rules, self._reader)
        if name.kind != NameKind.PERSON or not (words := WORD.findall(written)):
            return spelling
        # A son spells his surname as his father does.
        surname = self._conventions.person(self._lookup(words[-1])).rpartition(" ")[2]
        surname = surname.rpartition("-")[2]
        if surname and are_alike(words[-1], rules, surname):
            return surname.join(spelling.rsplit(WORD.findall(spelling)[-1], 1))
        return spelling


def _is_proper(
    text: str, find: Find, name: Name | None, rules: Language, *, all_have_capitals: bool
) -> bool:
    """Whether all of it is a name that has no translation."""
    roles = [rules.word(word).roles for word in WORD.findall(find.spelling)]
    telling = [each for each in roles if not each & (PARTICLE | LINK)]
    is_person = not _OF_A_PERSON.isdisjoint(find.cues) or (name and name.kind == NameKind.PERSON)
    if not rules.is_cased:
        return bool(name and (is_person or name.reference))
    if all_have_capitals:
        return bool(name and name.weight > 1 and not any(each & _NO_NAME for each in telling))
    if cues.BARE in find.cues or (not is_person and any(each & _NO_NAME for each in telling)):
        return False
    if is_acronym(find.spelling) or not _OF_A_PERSON.isdisjoint(find.cues):
        return True
    if cues.UNSURE in find.cues:
        return bool(name and _is_established(name) and not figures_in(find.spelling, rules.code))
    if cues.FIRST_WORD_UNSURE in find.cues:
        return name is not None and name.kind != NameKind.ORGANISATION
    if name and (name.kind != NameKind.ORGANISATION or find.spelling.upper() in name.spellings):
        # "La Bolsa" is the stock exchange, though a small town has that name.
        is_noun = name.reference and name.weight < _OFTEN and cues.DETERMINER in find.cues
        return not is_noun or _is_rare(find.spelling)
    if len(telling) > 1:  # The White Helmets are translated, and Jaish al Islam is not.
        is_phrase = cues.DETERMINER in find.cues and not _is_rare(find.spelling)
        return not (is_phrase or any(each & ORDINARY for each in telling))
    return as_a_word(find.spelling) < _EVERYDAY or _follows_its_kind(text, find, rules)


def _is_established(name: Name) -> bool:
    """Enough to take for it a word that opens a sentence."""
    is_often_placed = bool(name.reference) and name.weight > 1
    return is_often_placed or any(" " in each or is_acronym(each) for each in name.spellings)


def _is_rare(spelling: str) -> bool:
    uncommon = (word for word in WORD.findall(spelling) if rarity_of(plain(word)) > _COMMON)
    return any(as_a_word(word) < _UNUSUAL for word in uncommon)


def as_a_word(word: str) -> float:
    return meaning(word).word if rarity_of(plain(word)) < 1 else 0


def _follows_its_kind(text: str, find: Find, rules: Language) -> bool:
    """As in "la agencia oficial Mena"."""
    for word in text[: find.start].split()[:-_WORDS_BACK:-1]:
        roles = rules.word(word).roles
        if roles & (_ITS_KIND | LINK | STOP) or not word.isalpha():
            return bool(roles & _ITS_KIND) and word.islower()
    return False
