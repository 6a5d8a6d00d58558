"""Propose a topic's keywords in its other languages.

A country's name comes from CLDR. Otherwise the best guide is what that language's articles say:
the phrase nearest in meaning, in sound and, if a translator is installed, to the translation.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache

import numpy as np

from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword, Proposals
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_name, locale_of
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import listed
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.text.folding import fold
from tlsdesk.text.matching import finds
from tlsdesk.text.phonetics import consonants
from tlsdesk.text.phrases import candidate_phrases, key_of
from tlsdesk.text.words import stop_words
from tlsdesk.workspace.keywords.counts import TopicArticles
from tlsdesk.workspace.keywords.suggestions import sampled_openings
from tlsdesk.workspace.translation import translation_service

_MOST_PHRASES = 4000
_SOUND_WEIGHT = 0.5
_SPELLING_WEIGHT = 0.3
_USE_WEIGHT = 0.3
_EXTRA_WORD_COST = 0.15
_ENOUGH = 0.72
_SOUNDS_ALIKE = 0.75
_TELLING_CONSONANTS = 4
_SPELLINGS = 3
_SHARE_OF_COMMONEST = 1 / 3
_SHOWN_MISSING = 8


class _Vocabulary:
    """The phrases that one language's articles on the topic open with."""

    def __init__(self, texts: Sequence[str], lang: str) -> None:
        found = candidate_phrases(texts, lang)
        uses = Counter(key for held in found for key in dict.fromkeys(each.key for each in held))
        spellings = Counter((each.key, each.written) for held in found for each in held)
        written = {key: phrase for (key, phrase), _ in reversed(spellings.most_common())}
        common = uses.most_common(_MOST_PHRASES)
        self._phrases = [written[key] for key, _ in common]
        self._sounds = [consonants(phrase) for phrase in self._phrases]
        self._vectors = builtin_encoder().encode(self._phrases, lang)
        self._use = np.log([count for _, count in common]) / math.log(len(texts) + 1)

    def nearest(self, phrase: str) -> list[str]:
        """The best, if any is good enough, and then other spellings of a name."""
        if not self._phrases:
            return []
        scores = self._vectors @ builtin_encoder().encode([phrase], "")[0]
        scores += _USE_WEIGHT * self._use
        sound, plain = consonants(phrase), fold(phrase)
        may_be_name = phrase != phrase.lower() or (phrase == phrase.upper() and len(sound) > 2)
        spellings = []
        for row, other in enumerate(self._phrases):
            scores[row] -= _EXTRA_WORD_COST * abs(other.count(" ") - phrase.count(" "))
            starts_alike = len(sound) > 1 and sound[0] == self._sounds[row][:1]
            if phrase.isupper() and other.islower():
                scores[row] = 0  # To the encoder, NATO is also an Italian word.
            elif starts_alike and (alike := _likeness(sound, self._sounds[row])) >= _SOUNDS_ALIKE:
                is_sure = alike == 1 and len(sound) >= _TELLING_CONSONANTS
                by_sound = _ENOUGH if is_sure else _SOUND_WEIGHT * alike**2
                scores[row] += by_sound * (may_be_name and not other.islower())
                scores[row] += _SPELLING_WEIGHT * _likeness(plain, fold(other)) ** 2
                spellings += [row] * may_be_name
        rows = [int(scores.argmax()), *sorted(spellings, key=lambda row: -scores[row])[:_SPELLINGS]]
        return [self._phrases[row] for row in rows if scores[row] >= _ENOUGH]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


@cache
def _countries(lang: str) -> dict[tuple[str, ...], str]:
    return {key_of(name): code for code, name in locale_of(lang).territories.items()}


def _country(keyword: Keyword, lang: str) -> str | None:
    code = _countries(keyword.lang or "en").get(key_of(keyword.phrase))
    known = locale_of(lang).language == lang
    return locale_of(lang).territories.get(code) if code and known else None


def propose(held: TopicArticles, langs: Sequence[str], progress: Progress) -> Proposals:
    sources = [keyword for keyword in held.keywords if not keyword.unreviewed]
    if not sources:
        raise InputError("The topic has no keywords yet; add some in one language first")
    targets = [t for t in dict.fromkeys(langs) if t not in (EVERY_LANGUAGE, UNKNOWN_LANGUAGE)]
    if all(keyword.lang == lang for keyword in sources for lang in targets):
        raise InputError("The topic has no other language yet; choose one to propose keywords in")
    proposed: list[Keyword] = []
    notices = []
    for number, lang in enumerate(targets):
        progress("Proposing keywords", number, len(targets))
        foreign = [keyword for keyword in sources if keyword.lang != lang]
        known = [k.phrase for k in held.keywords if k.lang in (lang, EVERY_LANGUAGE)]
        missing = []
        for keyword, phrase in _counterparts(held, foreign, lang, progress):
            if phrase is None:
                missing.append(keyword.phrase)
            elif not any(finds(other, phrase) for other in known):
                known.append(phrase)
                proposed.append(Keyword(phrase, lang, keyword.excludes, unreviewed=True))
        if missing := list(dict.fromkeys(missing)):
            more = [f"{len(missing) - _SHOWN_MISSING} more"] * (len(missing) > _SHOWN_MISSING)
            notices.append(
                f"No {language_name(lang)} found for {listed(missing[:_SHOWN_MISSING] + more)}."
            )
    return Proposals(proposed, notices)


def _counterparts(
    held: TopicArticles, foreign: Sequence[Keyword], lang: str, progress: Progress
) -> Iterator[tuple[Keyword, str | None]]:
    if not foreign:
        return
    in_language = held.in_language(lang)
    vocabulary = (
        _Vocabulary(sampled_openings(held.project, in_language), lang) if in_language else None
    )
    service = translation_service(held.project, lang, "auto", progress)
    translations = service.translate([(k.phrase, k.lang or lang) for k in foreign])
    for keyword, translation in zip(foreign, translations, strict=True):
        progress("Proposing keywords", 0, 0)
        typed = keyword.phrase
        translated = (
            _bare(translation.text, typed, lang) if translation and not translation.fault else ""
        )
        nearest = vocabulary.nearest(typed) if vocabulary else []
        guesses = [
            _country(keyword, lang),
            translated,
            # "fuego" is only a part of "alto el fuego".
            *(phrase for phrase in nearest if f" {fold(phrase)}" not in fold(translated)),
            typed if typed != typed.lower() and _is_in_script_of(typed, lang) else None,
        ]
        # What the articles really say comes before what they might.
        uses = {g: len(held.holding(g) & in_language) for g in guesses if g and key_of(g)}
        enough = _SHARE_OF_COMMONEST * max(uses.values(), default=0)
        found = next((guess for guess, count in uses.items() if count >= enough), None)
        yield keyword, found


def _bare(translation: str, original: str, lang: str) -> str:
    """Engines take a keyword for a sentence, and give it an article, a capital and a full stop."""
    bare = translation.strip(" .。")
    while (first := re.match(r"(\w{1,3})[ '’](?=\w)", bare)) and fold(first[1]) in stop_words(lang):
        bare = bare[first.end() :]
    if original.isupper() and " " not in bare:
        return bare.upper()
    return bare.lower() if original.islower() and lang != "de" else bare


def _is_in_script_of(phrase: str, lang: str) -> bool:
    scripts = (
        unicodedata.name(text[0], "").split(" ")[0] for text in (phrase, language_name(lang, lang))
    )
    return len(set(scripts)) == 1
