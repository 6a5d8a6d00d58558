"""Find names in Chinese and Japanese, which have neither spaces nor capitals."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ahocorasick_rs import AhoCorasick, MatchKind

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.names import cues
from tlsdesk.names.cues import Find
from tlsdesk.names.language import ORGANISATION, Language

DOTS = "·・•‧"
_HAN = "[\u3400-\u9fff]"
_EVERYDAY = 0.9
_LONGEST_WORD = 4


def matcher(spellings: Iterable[str]) -> AhoCorasick:
    return AhoCorasick(sorted(spellings), matchkind=MatchKind.LeftmostLongest)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(map(re.escape, words), key=len, reverse=True)) or "(?!)"


class _Patterns:
    def __init__(self, language: Language) -> None:
        listed = language.listed
        self.known = matcher(s for each in language.spellings.values() for s in each if len(s) > 1)
        foreign = f"[{''.join(listed('foreign_letters'))}]"
        self.foreign = re.compile(rf"{foreign}+(?:[{DOTS}]{_HAN}?{foreign}*)+|{foreign}{{2,}}")
        self.head = re.compile(_any_of(listed("places") + listed("organisations")))
        self.titles, self.speech = tuple(listed("titles")), tuple(listed("speech"))
        self.locatives = tuple(listed("locatives"))
        family, titles = _any_of(listed("given")), _any_of(self.titles)
        self.native = re.compile(
            rf"(?:{family}){_HAN}{{0,2}}?(?={titles})"
            rf"|(?:{family}){_HAN}{{1,2}}?(?={_any_of(self.speech)})"
        )
        self.after_title = re.compile(rf"(?:{titles})((?:{family}){_HAN}{{1,2}})")


@cache
def _patterns(language: Language) -> _Patterns:
    return _Patterns(language)


def is_everyday(word: str) -> bool:
    return builtin_encoder().rarity(word) < _EVERYDAY


def find_unspaced(text: str, language: Language) -> Iterator[Find]:
    """They may overlap."""
    patterns = _patterns(language)
    known = [(start, end) for _, start, end in patterns.known.find_matches_as_indexes(text)]
    for start, end in known:
        yield Find(start, end, text[start:end], "")
        if organisation := _organisation(text, start, end, language):
            yield organisation
    for match in patterns.foreign.finditer(text):
        yield from _foreign(text, *match.span(), language)
    for pattern in (patterns.native, patterns.after_title):
        for match in pattern.finditer(text):
            start, end = match.span(pattern.groups)
            if end - start == 3 and is_everyday(text[end - 1 : end + 1]):
                end -= 1
            words = (text[start - 1 : start + 1], text[start : start + 2], text[start + 1 : end])
            if end - start > 1 and not any(len(w) == 2 and is_everyday(w) for w in words):
                yield Find(start, end, text[start:end], cues.TITLE)


def _foreign(text: str, start: int, end: int, language: Language) -> Iterator[Find]:
    """Foreign names are spelled with a few hundred signs, which everyday words also use."""
    patterns = _patterns(language)
    if start and is_everyday(text[start - 1 : start + 1]) and end - start > 2:
        start += 1
    if end < len(text) and is_everyday(text[end - 1 : end + 1]) and end - start > 2:
        end -= 1
    spelling = text[start:end].rstrip(DOTS)
    end = start + len(spelling)
    if organisation := _organisation(text, start, end, language):
        yield organisation
    found = cues.GIVEN_NAME * any(dot in spelling for dot in DOTS)
    if text.endswith(patterns.titles, 0, start) or text.startswith(patterns.titles, end):
        found += cues.TITLE
    elif (head := patterns.head.match(text, end)) and not _is_organisation(head[0], language):
        found += cues.PLACE_WORD
    found += cues.SPEAKS * text.startswith(patterns.speech, end)
    is_sure = found or (len(spelling) > 2 and not language.has("titles_follow"))
    found += cues.LOCATIVE * text.endswith(patterns.locatives, 0, start)
    if len(spelling) > 2 or not is_everyday(spelling):
        yield Find(start, end, spelling, found if is_sure else found + cues.UNSURE)


def _is_organisation(head: str, language: Language) -> bool:
    return bool(language.word(head).roles & ORGANISATION)


def _organisation(text: str, start: int, end: int, language: Language) -> Find | None:
    """A name, a few more signs, and a word such as "bank"."""
    for head in _patterns(language).head.finditer(text, end, end + _LONGEST_WORD * 2):
        between = text[end : head.start()]
        if _is_organisation(head[0], language) and len(between) in (0, 2, 4):
            if not re.fullmatch(f"{_HAN}*", between) or any(map(language.is_stop_word, between)):
                return None
            return Find(start, head.end(), text[start : head.end()], cues.ORGANISATION_WORD)
    return None
