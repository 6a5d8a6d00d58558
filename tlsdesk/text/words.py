"""Words, for matching and weighing."""

from functools import cache

import regex
import stopwordsiso

from tlsdesk.text.folding import fold

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_UNSPACED_CHARACTER = regex.compile(rf"[{_UNSPACED}]")
_ARABIC_ARTICLE = regex.compile(r"\b[وف]?(?:[بك]?ال|لل)(?=\w\w)")
_STEM_LETTERS = 5


def words(text: str) -> list[str]:
    """In scripts written without spaces, each character counts as a word."""
    return _WORD.findall(text)


@cache
def stop_words(lang: str) -> frozenset[str]:
    return frozenset(fold("\n".join(stopwordsiso.stopwords(lang))).split())


def content_words(text: str, lang: str) -> list[str]:
    stop = stop_words(lang)
    return [word for word in words(fold(text)) if word not in stop]


def terms(text: str, lang: str) -> list[str]:
    """Content words cut short, which joins inflections and, across languages, many cognates."""
    return [word[:_STEM_LETTERS] for word in content_words(text, lang)]


def searchable(text: str) -> str:
    """The form that the search index holds, and that a query is put in to match it."""
    folded = fold(text)
    if folded.isascii():
        return folded
    return _ARABIC_ARTICLE.sub("", _UNSPACED_CHARACTER.sub(r" \g<0> ", folded))
