"""Which words ROUGE counts."""

import re
import string
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import regex
import stopwordsiso

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.comparisons import PROFILES
from tlsdesk.system.resources import language_data
from tlsdesk.text.words import stem_words

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]|[[\p{{L}}\p{{N}}\p{{M}}_]--[{_UNSPACED}]]+")
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")


class Profile(NamedTuple):
    counted: Callable[[str], list[str]]
    aligned_on: Callable[[str], list[str]] | None = None
    """The words that say which days are alike, if not the counted ones."""


def profile_named(name: str, lang: str) -> Profile:
    if name == "tilse":
        return Profile(_as_rouge_does, _as_typed)
    if name != "content":
        raise InputError(f"'{name}' is not a scoring profile; choose from {', '.join(PROFILES)}")
    stop = frozenset(stopwordsiso.stopwords(lang))

    def content_words(text: str) -> list[str]:
        words = _WORD.findall(unicodedata.normalize("NFC", text).casefold())
        return stem_words([word for word in words if word not in stop], lang)

    return Profile(content_words)


@cache
def _rouge_stop_words() -> frozenset[str]:
    return frozenset(" ".join(language_data("en", "function_words").values()).split())


@cache
def _base_forms() -> dict[str, str]:
    """ROUGE looks these up in WordNet. The common ones are enough to agree with it."""
    irregular = language_data("en", "irregular")
    return {form: base for base, forms in irregular.items() for form in forms.split()}


def _as_rouge_does(text: str) -> list[str]:
    """English stop words and Porter's stems in every language; an accent splits a word."""
    stop = _rouge_stop_words()
    words = [word for word in map(str.lower, _ASCII_WORD.findall(text)) if word not in stop]
    stems = stem_words([_base_forms().get(word, word) for word in words], "porter")
    return [stem if len(word) > 3 else word for word, stem in zip(words, stems, strict=True)]


def _as_typed(text: str) -> list[str]:
    return [token for token in text.split() if token not in string.punctuation]
