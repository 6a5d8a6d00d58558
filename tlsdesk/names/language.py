"""One language's lists, from its `names.toml` and from CLDR."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from babel import Locale, localedata
from babel.core import get_cldr_version

from tlsdesk.engines.encoders.builtin import builtin_encoder, builtin_version
from tlsdesk.names.areas import areas
from tlsdesk.names.meanings import meaning
from tlsdesk.names.sounds import sound
from tlsdesk.system.resources import LANGUAGES, language_data, language_digest, read_toml
from tlsdesk.text.folding import fold
from tlsdesk.text.words import stop_words

_LISTS = (
    *("titles", "speech", "places", "organisations", "before_organisations", "things"),
    *("locatives", "links", "particles", "determiners", "not_names", "qualifiers", "given"),
    *("ordinary", "numerals", "directions", "new", "prepositions"),
)
# A word's roles are these bits. Plain numbers, since every capital in every article needs them.
(
    TITLE, SPEECH, PLACE, ORGANISATION, BEFORE_ORGANISATION, THING,
    LOCATIVE, LINK, PARTICLE, DETERMINER, NOT_A_NAME, QUALIFIER, GIVEN,
    ORDINARY, NUMERAL, DIRECTION, NEW, PREPOSITION, STOP, PEOPLE,
) = (1 << bit for bit in range(len(_LISTS) + 2))  # fmt: skip
HEAD = PLACE | ORGANISATION | THING

EVERYDAY = 0.72
"""A rarity. Few names are as common as that in any language."""
_PERHAPS, _SURELY = 0.2, 0.8
"""Shares of a word's meaning."""
_PLURAL_ACRONYM = re.compile("[A-Z]{2,}s")
_SHORTEST_STEM = 3
_PART = re.compile(r"[^ '-]+")
_WORDS_KEPT, _NEIGHBOURS_KEPT, _KEYS_KEPT = 2**17, 2**16, 2**12


class Word(NamedTuple):
    roles: int
    key: str
    """Folded, and without its endings."""


def plain(text: str) -> str:
    return text.lower() if text.isascii() else fold(text).replace("ی", "ي").replace("ک", "ك")


def rarity_of(folded: str) -> float:
    """The encoder's table spells ß as ss."""
    return builtin_encoder().rarity(folded.casefold())


@cache
def _shared() -> dict[str, Any]:
    return read_toml(LANGUAGES / "names.toml")


def lists_digest() -> str:
    """The finders also ask the encoder how rare a word is, and CLDR what countries are called."""
    return f"{language_digest('names')} {builtin_version()} {get_cldr_version()} {len(areas())}"


@cache
def shared_list(name: str) -> frozenset[str]:
    return frozenset(_shared().get(name, "").split())


@cache
def _given_sounds() -> frozenset[str]:
    return frozenset(map(sound, _shared()["given"].split()))


def _by_edge(
    roles: dict[str, int], strip: Callable[[str, str], str], edge: slice
) -> dict[str, list[tuple[str, int]]]:
    """The entries that have a star on one side, under the two letters on their other side."""
    filed: dict[str, list[tuple[str, int]]] = {}
    for entry, bits in roles.items():
        if (letters := strip(entry, "*")) != entry:
            filed.setdefault(letters[edge], []).append((letters, bits))
    return filed


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._data = data = language_data(code, "names")
        self.script: str = data.get("script", "cased")
        self.is_cased = self.script == "cased"
        self._endings = tuple(sorted(self.folded("endings"), key=len, reverse=True))
        self._alternations = [pair.split(":") for pair in self.folded("alternations")]
        self._peoples = tuple(self.folded("peoples"))
        self.adjectives = tuple(self.listed("adjectives"))
        self._stop = frozenset(map(plain, stop_words(code)))
        self._roles: dict[str, int] = {}
        for bit, name in enumerate(_LISTS):
            inherited = _shared().get(name, "") if self.is_cased else ""
            for word in (*self.folded(name), *plain(inherited).split()):
                self._roles[word] = self._roles.get(word, 0) | 1 << bit
        self._beginnings = _by_edge(self._roles, str.removesuffix, slice(2))
        self._tails = _by_edge(self._roles, str.removeprefix, slice(-2, None))
        codes = (code, *data.get("locales", ()))
        self._locales = [Locale.parse(each) for each in codes if localedata.exists(each)]
        for word in self._calendar_words():
            self._roles[word] = self._roles.get(word, 0) | NOT_A_NAME
        self.word = lru_cache(_WORDS_KEPT)(self._word)
        self.roles = lru_cache(_NEIGHBOURS_KEPT)(self._roles_of)
        """Of a word beside a name, whose key is not needed."""
        self.key = lru_cache(_KEYS_KEPT)(self._key)
        self._read_known()

    def has(self, flag: str) -> bool:
        return bool(self._data.get(flag))

    def listed(self, name: str) -> list[str]:
        return str(self._data.get(name, "")).split()

    def folded(self, name: str) -> list[str]:
        return plain(self._data.get(name, "")).split()

    def is_stop_word(self, folded: str) -> bool:
        return folded in self._stop

    def _calendar_words(self) -> Iterator[str]:
        for locale in self._locales if self.is_cased else ():
            for names in (locale.months, locale.days):
                for context in ("format", "stand-alone"):
                    yield from map(plain, names[context]["wide"].values())
            yield from map(plain, locale.months["format"]["abbreviated"].values())

    def _read_known(self) -> None:
        self.spellings: dict[str, list[str]] = {}
        """Of the known names, by id. The first is the usual one."""
        for locale in self._locales:
            for code in areas().keys() & locale.territories.keys():
                self.spellings.setdefault(code, []).append(locale.territories[code])
        for code, listed in self._data.get("known", {}).items():
            self.spellings.setdefault(code, []).extend(listed.split("|"))
        # Newspapers in every language leave some names in English, but "UN" is a French word.
        english = language("en").spellings if self.is_cased and self.code != "en" else {}
        inherited = [(c, s) for c, each in english.items() for s in each if len(s) > 2]
        own = [(code, s) for code, each in self.spellings.items() for s in each]
        self._known: dict[str, str] = {}
        for code, spelling in (*inherited, *own):
            if spelling.isupper() or (self.is_cased and len(spelling) <= 3):
                self._known[spelling.replace(".", "")] = code
            if not self.is_cased or len(spelling) > 3:
                self._known[self.key(spelling)] = code
        parts = [key.split() for key in self._known]
        self.known_starts = {" ".join(key[:n]) for key in parts for n in range(1, len(key))}
        lands = [plain(s).split()[-1] for code, s in own if code in areas()]
        self._lands = {land[: max(4, len(land) - cut)] for land in lands for cut in range(4)}
        if self.code == "en":  # Its languages' names are also its peoples'.
            self._tongues = {plain(name) for name in self._locales[0].languages.values()}
        else:
            self._tongues = set()

    def known(self, spelling: str, key: str | None = None) -> str | None:
        """The id of a name that the lists hold."""
        if found := self._known.get(spelling.replace(".", "")) if spelling[:1].isupper() else None:
            return found
        found = self._known.get(self.key(spelling) if key is None else key)
        is_adjective = found and spelling.lower().endswith(self.adjectives) and " " not in spelling
        return None if is_adjective else found

    def _key(self, spelling: str) -> str:
        """The same for every inflection."""
        words = _PART.findall(plain(spelling).replace(".", ""))
        return " ".join(map(self._stem, words) if self._endings or self._alternations else words)

    def _stem(self, word: str) -> str:
        # Again and again, since a bare name may itself end like a case: Vietnam, Vietnamu.
        while word.endswith(self._endings) and (shorter := next(self._shortened(word), None)):
            word = shorter
        for changed, usual in self._alternations:
            if word.endswith(changed):
                return word.removesuffix(changed) + usual
        return word

    def _shortened(self, word: str) -> Iterator[str]:
        """Without each ending that it has."""
        for ending in self._endings:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
                yield word[: -len(ending)]

    def stems(self, word: str) -> list[str]:
        """The folded word, and all that it may be an inflection of, the longest first."""
        if not word.endswith(self._endings):
            return [word]
        once = list(self._shortened(word))
        twice = [stem for each in once for stem in self._shortened(each)]
        changed = [
            stem.removesuffix(ending) + usual
            for stem in once
            for ending, usual in self._alternations
            if stem.endswith(ending)
        ]
        return sorted({word, *once, *twice, *changed}, key=lambda stem: (-len(stem), stem))

    def _word(self, text: str) -> Word:
        return Word(self._roles_of(text), self._key(text))

    def _roles_of(self, text: str) -> int:
        folded = plain(text).rstrip(".")
        roles = self._listed_roles(folded)
        if "-" in folded:  # Ex-president, Jean-Luc.
            first, *_, last = folded.split("-")
            roles |= self._listed_roles(last) & TITLE | self._roles.get(first, 0) & GIVEN
        if folded in self._stop:
            roles |= STOP
        if not self.is_cased:
            return roles
        if not text[:1].isupper():
            return roles & ~NUMERAL
        if not text.isupper():
            roles &= ~NUMERAL
        if not roles & ~ORDINARY and self._sounds_given(folded):
            roles |= GIVEN
        roles = roles & ~ORDINARY | ORDINARY * self._is_everyday(text, folded, roles)
        if _PLURAL_ACRONYM.fullmatch(text):
            roles |= NOT_A_NAME
        if not roles & GIVEN and self._is_people(folded):
            roles |= PEOPLE
        return roles

    def _is_everyday(self, text: str, folded: str, roles: int) -> bool:
        is_common = roles & ORDINARY or rarity_of(folded) < EVERYDAY
        if roles & STOP or not (is_common or self.has("nouns_have_capitals")):
            return bool(is_common)
        return meaning(text.rpartition("-")[2]).word > (_PERHAPS if is_common else _SURELY)

    def _listed_roles(self, folded: str) -> int:
        roles = self._roles.get(folded, 0)
        for letters, bits in self._beginnings.get(folded[:2], ()):
            roles |= bits * folded.startswith(letters)
        for letters, bits in self._tails.get(folded[-2:], ()):
            roles |= bits * folded.endswith(letters)
        return roles

    def _sounds_given(self, folded: str) -> bool:
        if not self._endings or (folded.isascii() and len(self._endings) < 3):
            return False
        given = _given_sounds()
        sounds = [sound(stem) for stem in self.stems(folded)]
        return any(len(s) > 2 and (s in given or (len(s) > 3 and f"{s}a" in given)) for s in sounds)

    def _is_people(self, folded: str) -> bool:
        last = folded.rpartition("-")[2]
        if not last.endswith(self._peoples):
            return last in self._tongues
        endings = filter(last.endswith, self._peoples)
        return last in self._tongues or any(last[: -len(each)] in self._lands for each in endings)


@cache
def language(code: str) -> Language:
    """One with no lists of its own is read by its capitals, CLDR's names and the shared lists."""
    return Language(code)
