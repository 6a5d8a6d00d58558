"""The phrases of a text that could be keywords. With no tagger, they are cut at stop words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from tlsdesk.domain.languages import locale_of
from tlsdesk.text.folding import fold
from tlsdesk.text.matching import is_unspaced
from tlsdesk.text.words import UNSPACED, searchable, stop_words, words

_LETTERS = rf"[^\W_{UNSPACED}]+"
_TOKEN = regex.compile(rf"[{UNSPACED}]+|{_LETTERS}(?:-{_LETTERS})*|[^\w ]")
_PARTICLES = frozenset(("al", "el", "bin", "ben", "ibn", "abu", "van", "von"))
_SENTENCE_ENDS = frozenset('.!?¿¡:"«“\n')
_LONGEST_NAME = 5
_UNSPACED_LENGTHS = range(2, 6)
_FRAGMENT_SHARE = 0.7


class Occurrence(NamedTuple):
    key: tuple[str, ...]
    """Its words, as the search index holds them."""
    written: str
    position: int
    """In words from the start of its text."""
    is_name: bool = False


@lru_cache(maxsize=50_000)
def key_of(written: str) -> tuple[str, ...]:
    return tuple(words(searchable(written)))


@cache
def _unwanted(lang: str) -> frozenset[str]:
    locale = locale_of(lang)
    calendar = [*locale.months["format"]["wide"].values(), *locale.days["format"]["wide"].values()]
    return stop_words(lang) | set(map(fold, calendar))


def candidate_phrases(texts: Sequence[str], lang: str) -> list[list[Occurrence]]:
    """For each text: its whole names, its other words, and their pairs."""
    tokenised = [_TOKEN.findall(text) for text in texts]
    uses = Counter(token for tokens in tokenised for token in tokens)
    folded = dict(zip(uses, fold("\0".join(uses)).split("\0"), strict=False))
    stop = _unwanted(lang)
    useless = {
        token
        for token, plain in folded.items()
        if plain in stop or not plain[:1].isalpha() or (len(plain) < 3 and not is_unspaced(plain))
    }
    inside = Counter(
        token
        for tokens in tokenised
        for before, token in pairwise(tokens)
        if before not in _SENTENCE_ENDS
    )
    # A word that only opens sentences with a capital is no name.
    names = {
        token
        for token in uses
        if token != token.lower()
        and token[0].isalpha()
        and not is_unspaced(token)
        and (
            inside[token] > uses[token.lower()] / 4 or not (uses[token.lower()] or token in useless)
        )
    }
    links = _links(tokenised, names, uses)
    found = [list(_occurrences(tokens, names, links, useless, stop)) for tokens in tokenised]
    fragments = _fragments(found)
    return [[each for each in held if each.written not in fragments] for held in found]


def _links(
    tokenised: Sequence[list[str]], names: set[str], uses: Counter[str]
) -> set[tuple[str, ...]]:
    """The small words that stand inside a name, as in "Consejo Nacional de Transición"."""
    between = Counter(
        (left, word, right)
        for tokens in tokenised
        for left, word, right in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if left in names and right in names and word.islower() and len(word) <= 3
    )
    return {
        (left, word, right)
        for (left, word, right), count in between.items()
        if word in _PARTICLES or (count > 1 and count * 2 > min(uses[left], uses[right]))
    }


def _occurrences(
    tokens: list[str],
    names: set[str],
    links: set[tuple[str, ...]],
    useless: set[str],
    stop: frozenset[str],
) -> Iterator[Occurrence]:
    def kind(at: int) -> str:
        token = tokens[at]
        if token in names or tuple(tokens[at - 1 : at + 2]) in links:
            return "name"
        if token in useless:
            return ""
        return "word" if token.isascii() or not is_unspaced(token) else "run"

    for found, group in groupby(range(len(tokens)), kind):
        places = list(group)
        run, first = tokens[places[0] : places[-1] + 1], places[0]
        if found == "name":
            if len(run) <= _LONGEST_NAME and not useless.issuperset(run):
                yield Occurrence(key_of(" ".join(run)), " ".join(run), first, True)
        elif found == "word":
            yield from _words_and_pairs(run, first)
        elif found == "run":
            for at, characters in enumerate(run):
                yield from _stretches(characters, first + at, stop)


def _words_and_pairs(run: list[str], first: int) -> Iterator[Occurrence]:
    for at, word in enumerate(run, first):
        yield Occurrence(key_of(word), word.lower(), at)
    for at, (left, right) in enumerate(pairwise(run), first):
        yield Occurrence(key_of(left) + key_of(right), f"{left} {right}".lower(), at)


def _stretches(characters: str, position: int, stop: frozenset[str]) -> Iterator[Occurrence]:
    """Chinese and Japanese show no edges of words, so every short stretch is tried."""
    for length in _UNSPACED_LENGTHS:
        for start in range(len(characters) - length + 1):
            part = characters[start : start + length]
            if not {part, part[0], part[-1]} & stop and "的" not in part:
                yield Occurrence(tuple(part), part, position)


def _fragments(found: Sequence[list[Occurrence]]) -> set[str]:
    """Stretches that nearly always continue alike, or that join two words by chance."""
    uses = Counter(
        each.written
        for held in found
        for each in held
        if len(each.key) == len(each.written) and is_unspaced(each.written)
    )
    fragments = set()
    for stretch, count in uses.items():
        ends = (stretch[:n] for n in range(2, len(stretch)))
        parts = [*ends, *(stretch[n:] for n in range(1, len(stretch) - 1))]
        bound = [part for part in parts if count > 1 and count >= _FRAGMENT_SHARE * uses[part]]
        fragments.update(bound)
        if count == 1 or any(count < uses[part] / 2 for part in parts[:1] + parts[-1:]):
            fragments.add(stretch)
    return fragments
