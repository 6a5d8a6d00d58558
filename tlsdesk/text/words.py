"""Words, for matching and weighing."""

import re
import threading
from functools import cache

import regex
import Stemmer
import stopwordsiso

from tlsdesk.system.resources import language_data
from tlsdesk.text.folding import fold

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_WORD = regex.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_ASCII_WORD = re.compile("[A-Za-z0-9]+")  # The same words, found three times as fast.
_UNSPACED_CHARACTER = regex.compile(rf"[{UNSPACED}]")
ARABIC_ARTICLE = "[وف]?(?:[بك]?ال|لل)"
_LEADING_ARTICLE = regex.compile(rf"\b{ARABIC_ARTICLE}(?=\w\w)")
_ARABIC_OR_EASTERN = re.compile("[\u0600-\u06ff\u2e80-\U0010ffff]")
_STEM_LETTERS, _STEM_SYLLABLES = 5, 2
_per_thread = threading.local()  # A stemmer cannot be shared between threads.


def words(text: str) -> list[str]:
    """In scripts written without spaces, each character counts as a word."""
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text)


def is_korean(word: str) -> bool:
    """It ends in two syllables or more, to which a text will join its particles."""
    return len(word) >= _STEM_SYLLABLES and "가" <= word[-1] <= "힣"


@cache
def stop_words(lang: str) -> frozenset[str]:
    return frozenset(fold("\n".join(_stop_words_as_written(lang))).split())


def content_words(text: str, lang: str) -> list[str]:
    stop = stop_words(lang)
    return [word for word in words(fold(text)) if word not in stop]


def terms(text: str, lang: str) -> list[str]:
    """Content words cut short, which joins inflections and, across languages, many cognates."""
    return terms_of_folded(fold(text), lang)


def terms_of_folded(folded: str, lang: str) -> list[str]:
    stop = stop_words(lang)
    length = _STEM_SYLLABLES if lang == "ko" else _STEM_LETTERS
    return [word[:length] for word in words(folded) if word not in stop]


def as_any_keyboard(folded: str) -> str:
    """Persian is often typed with Arabic's yeh and kaf, and Polish with no stroke through its l.

    `fold` keeps them apart, as the built-in encoder's table does. Offsets stay the same.
    """
    return folded.replace("\u06cc", "\u064a").replace("\u06a9", "\u0643").replace("ł", "l")


def searchable(text: str) -> str:
    """The form that the search index holds, and that a query is put in to match it."""
    folded = fold(text)
    if folded.isascii():
        return folded
    if not _ARABIC_OR_EASTERN.search(folded):
        return as_any_keyboard(folded)
    return _LEADING_ARTICLE.sub("", _UNSPACED_CHARACTER.sub(r" \g<0> ", as_any_keyboard(folded)))


def stem_words(found: list[str], lang: str) -> list[str]:
    """By Snowball. A language that it lacks keeps its words whole."""
    stemmers = _per_thread.__dict__
    if lang not in stemmers:
        try:
            stemmers[lang] = Stemmer.Stemmer(lang)
        except KeyError:
            stemmers[lang] = None
    return stemmers[lang].stemWords(found) if stemmers[lang] else found


def stems(text: str, lang: str) -> list[str]:
    """Stemmed content words, or for Chinese and Japanese, characters."""
    stop = _stop_words_as_written(lang)
    if lang == "tr":  # Its capital I has no dot in lower case either.
        text = text.replace("I", "ı").replace("İ", "i")
    return stem_words([word for word in words(text.casefold()) if word not in stop], lang)


@cache
def _stop_words_as_written(lang: str) -> frozenset[str]:
    own = language_data(lang, "prose").get("stop_words", [])
    return frozenset(map(str.casefold, [*stopwordsiso.stopwords(lang), *own]))


def word_count(text: str) -> int:
    """As a word processor counts, with each Chinese or Japanese character as one."""
    return len(_UNSPACED_CHARACTER.sub(r" \g<0> ", text).split())
