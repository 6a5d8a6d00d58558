"""See names and square brackets through a translator, if need be behind made-up words."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import count, product
from typing import NamedTuple

from tlsdesk.engines.translators.glossary import whole_words
from tlsdesk.system.resources import language_data
from tlsdesk.text.folding import Folded, fold

_BRACKETS = re.compile(r"\[[^\[\]]+\]")
_PERCENTAGE = re.compile(r"\b\d{1,3}(?:[.,]\d+)? ?%")
_LONGEST_ENDING = 4


class Kept(NamedTuple):
    """A stretch of a sentence that must come out of translation as `spelling`."""

    start: int
    end: int
    spelling: str
    variants: tuple[str, ...] = ()
    """What else a translator may write for it, and is respelled."""
    accepted: tuple[str, ...] = ()
    """What else it may write, and is left."""
    is_familiar: bool = False
    """Dictionaries have it, and know which article it takes."""
    takes_endings: bool = False
    is_bare: bool = False
    """It is a country or a town, which in some languages has no article."""

    @property
    def is_addition(self) -> bool:
        return self.spelling.startswith("[")


def additions_in(text: str) -> list[Kept]:
    return [Kept(*found.span(), found[0]) for found in _BRACKETS.finditer(text)]


def percentages_in(text: str) -> list[Kept]:
    """Apertium's Italian drops the sign."""
    return [Kept(*found.span(), found[0], is_familiar=True) for found in _PERCENTAGE.finditer(text)]


def _stand_ins(text: str) -> Iterator[str]:
    """Words of no language, which a translator can only copy."""
    made_up = ("Xq" + "".join(each) for n in count(1) for each in product("abcdefghk", repeat=n))
    return (word for word in made_up if word.lower() not in text.lower())


class Masked:
    """A sentence with stand-ins for the `hidden` among what must be `kept`."""

    def __init__(self, sentence: str, kept: Sequence[Kept], hidden: Collection[Kept]) -> None:
        whole = [each for each in hidden if each.is_addition]
        self._kept = [k for k in kept if not any(w.start < k.start < w.end for w in whole)]
        masked = sorted(each for each in self._kept if each in hidden)
        self._stand_ins = dict(zip(masked, _stand_ins(sentence), strict=False))
        self._sentence = self.text = rest = sentence
        for each, word in reversed(self._stand_ins.items()):
            self.text = _spliced(self.text, each.start, each.end, word)
            rest = rest[: each.start] + rest[each.end :]
        self.has_words = not masked or any(map(str.isalpha, rest))

    def restored(self, output: str, target: str, *, is_rough: bool) -> tuple[str, set[Kept]]:
        """The translation in the reader's spellings, and what it lacks."""
        shown = [k for k in self._kept if k not in self._stand_ins and not k.is_addition]
        meant = {fold(form): each for each in shown for form in (*each.variants, each.spelling)}
        meant |= {fold(self._sentence[each.start : each.end]): each for each in shown}
        meant |= {fold(word): each for each, word in self._stand_ins.items()}
        lost = set()
        additions = [k for k in self._kept if k.is_addition and k not in self._stand_ins]
        if len(_BRACKETS.findall(output)) < len(additions):
            lost.update(additions)
        folded, seen = Folded(output), Counter[str]()
        for found in reversed(list(whole_words(meant).finditer(folded.text))):
            each, (start, end) = meant[found[0]], folded.original_span(*found.span())
            is_hidden = found[0] == fold(self._stand_ins.get(each, ""))
            if is_hidden or not output[start:end].islower():
                seen[found[0] if is_hidden else each.spelling] += 1
                if is_rough and each.is_bare:
                    start = _start_of_article(output, start, each.spelling, target)
                output = output[:start] + each.spelling + output[end:]
        lost.update(each for each, word in self._stand_ins.items() if seen[fold(word)] != 1)
        wanted = Counter(each.spelling for each in shown)
        for each in shown:
            # Only a translator that knows grammar can be trusted to say "Libyan" for "of Libya".
            inflected = each.takes_endings and not is_rough and _is_inflected(each, output)
            # It may also have put a pronoun for a second mention.
            is_there = seen[each.spelling] >= (wanted[each.spelling] if is_rough else 1)
            if not (is_there or inflected or whole_words(each.accepted).search(output)):
                lost.add(each)
        return output, lost


def _spliced(text: str, start: int, end: int, word: str) -> str:
    """Where a script joins words to a name, a space keeps the stand-in a word."""
    before, after = text[:start], text[end:]
    return f"{before}{' ' * before[-1:].isalnum()}{word}{' ' * after[:1].isalnum()}{after}"


def _is_inflected(name: Kept, output: str) -> bool:
    stems = (re.escape(word[: max(3, len(word) - 1)]) for word in fold(name.spelling).split())
    pattern = " ".join(rf"{stem}\w{{0,{_LONGEST_ENDING}}}" for stem in stems)
    return bool(re.search(rf"\b{pattern}\b", fold(output)))


@cache
def _articles(lang: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    data = language_data(lang, "translation")
    article, exceptions = (data.get(key, "(?!)") for key in ("article", "with_article"))
    return re.compile(rf"\b(?:{article}) $", re.IGNORECASE), re.compile(exceptions)


def _start_of_article(output: str, start: int, place: str, lang: str) -> int:
    """Word by word, "la Syrie" becomes "the Syria"."""
    article, exceptions = _articles(lang)
    found = not exceptions.search(place) and article.search(output, 0, start)
    return found.start() if found else start
