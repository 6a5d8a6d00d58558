"""Find more names in scripts without capitals, from what the rest of the topic has shown.

A name that had a title once is known without it, and one from another language by its sound.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ahocorasick_rs import AhoCorasick

from tlsdesk.names import cues
from tlsdesk.names.characters import is_everyday, matcher
from tlsdesk.names.cues import Find
from tlsdesk.names.finder import apart, words_of
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.kinds import PERSON, rarity
from tlsdesk.names.language import GIVEN, LOCATIVE, PARTICLE, Language, language
from tlsdesk.names.likeness import Sounded, sounded_words, word_likeness
from tlsdesk.names.terms import Group
from tlsdesk.names.words import Token, find_of, tokens_of

_LEAST_MENTIONS = 3
_MOST_TRANSLITERATED = 500
_ALIKE = 0.85
_UNCOMMON = 0.7
_RARE, _VERY_RARE = 0.9, 0.98
_CITY, _TOWN_OF_THE_STORY = 500_000, 50_000
_UNSPACED = re.compile("[\u30a0-\u30ff\u3400-\u9fff]{2,}")


class Repeats:
    def __init__(self, groups: Sequence[Group]) -> None:
        named = sorted((g for g in groups if g.kind), key=lambda group: -group.mention_count)
        self._countries = {g.place.country for g in named[:30] if g.place}
        self._spellings: set[str] = set()
        self._keys: set[tuple[str, str]] = set()
        self._sounds: defaultdict[str, list[Sounded]] = defaultdict(list)
        self._judged: dict[tuple[str, str], str | None] = {}
        for rank, group in enumerate(named):
            is_common = rank < _MOST_TRANSLITERATED and group.mention_count >= _LEAST_MENTIONS
            if group.terms and not group.terms[0].known:
                self._learn(group, is_common=is_common)

    def _learn(self, group: Group, *, is_common: bool) -> None:
        for rank, term in enumerate(group.terms):
            words = words_of(term.spelling)
            if len(words) > 1 and group.kind != PERSON:
                continue
            if not term.language.is_cased:
                # One chance cue must not turn every use of a word into a name.
                if len(words) > 1 or group.place or rarity(words[0]) >= _VERY_RARE:
                    self._spellings.update((term.spelling, words[-1]))
                    self._keys.add((term.language.code, term.language.key(words[-1])))
            elif is_common and rank < _LEAST_MENTIONS:
                word = sounded_words(words[-1], term.language)[-1]
                self._sounds[word.sounds[0][0]].append(word)

    def find(self, text: str, lang: str, held: Iterable[tuple[int, int]]) -> list[Find]:
        """Only those that overlap none of the spans held."""
        rules = language(lang)
        found = self._spaced(text, rules) if rules.script == "spaced" else self._unspaced(text)
        taken = {position for span in held for position in range(*span)}
        return apart(find for find in found if taken.isdisjoint(range(find.start, find.end)))

    def _spaced(self, text: str, rules: Language) -> Iterator[Find]:
        tokens = tokens_of(text, rules)
        for at, token in enumerate(tokens):
            before = tokens[at - 1] if token.follows else None
            if before and self._is_city(pair := text[before.start : token.end], rules):
                yield Find(before.start, token.end, pair, "")
            elif find := self._word(text, token, rules):
                is_located = before and before.roles & LOCATIVE
                yield find._replace(cues=find.cues + cues.LOCATIVE * bool(is_located))

    def _word(self, text: str, token: Token, rules: Language) -> Find | None:
        for reading in token.readings:
            if reading.roles & ~(GIVEN | PARTICLE):
                return None
            find = find_of(text, token, token, (reading.skipped, reading.dropped), "")
            if (key := (rules.code, reading.key)) not in self._judged:
                self._judged[key] = self._judge(find.spelling, key, reading.rarity, rules)
            if (found := self._judged[key]) is not None:
                return find._replace(cues=found)
            if reading.rarity < _UNCOMMON:
                return None
        return None

    def _judge(self, word: str, key: tuple[str, str], rare: float, rules: Language) -> str | None:
        if len(word) > 2 and self._is_city(word, rules):
            return cues.NEAR_PLACE_WORD
        if rare >= _UNCOMMON and key in self._keys:
            return ""
        if rare >= _UNCOMMON and not rules.word(word).roles:
            sounded = sounded_words(word, rules)[-1]
            bones = sounded.sounds[0][0]
            others = self._sounds.get(bones, ()) if len(bones) >= 3 + (rare < _RARE) else ()
            if any(word_likeness(sounded, other) >= _ALIKE for other in others):
                return ""
        return None

    def _is_city(self, spelling: str, rules: Language) -> bool:
        """Small towns' names are too often everyday words."""
        is_odd = " " in spelling or rarity(spelling) >= _RARE
        return any(
            place.level == "capital"
            or (place.population >= _CITY and (is_odd or place.country in self._countries))
            or (
                place.population >= _TOWN_OF_THE_STORY
                and is_odd
                and place.country in self._countries
            )
            for place in gazetteer().places(spelling, rules)
        )

    @cached_property
    def _matcher(self) -> AhoCorasick:
        held = gazetteer()
        cities = (
            spelling
            for spelling in filter(_UNSPACED.fullmatch, held.keys_between("\u30a0", "\ua000"))
            if (place := held.place(held.rows(spelling)[0])).population >= _CITY
            or place.level == "capital"
        )
        repeated = (s for s in self._spellings if len(s) > 2 or not is_everyday(s))
        return matcher({*cities, *(s for s in repeated if len(s) > 1)})

    def _unspaced(self, text: str) -> Iterator[Find]:
        for _, start, end in self._matcher.find_matches_as_indexes(text):
            straddles = (text[start - 1 : start + 1], text[end - 1 : end + 1])
            if end - start > 2 or not any(
                len(pair) == 2 and is_everyday(pair) for pair in straddles
            ):
                yield Find(start, end, text[start:end], "")
