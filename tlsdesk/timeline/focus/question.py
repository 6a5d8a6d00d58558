"""Read what the analyst asked for: names, and the words of themes, in any language."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.corpus.names import Name
from tlsdesk.domain.errors import InputError
from tlsdesk.engines.encoders.builtin import builtin_encoder, split_words
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.names.language import HEAD, TITLE, language
from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.text.folding import fold
from tlsdesk.text.queries import Group, Term, parse, terms_of
from tlsdesk.text.words import stop_words

FindName = Callable[[str], Name | None]

_MOST_SUBJECTS, _LONGEST_NAME = 20, 6
_TOKEN = re.compile(r"[,;&+/，、،]|[^\s,;&+/，、،?!¿¡:]+")
_JOINTS = {*",;&+/，、،", "and", "or", "y", "et", "ou", "e", "ed", "o", "und", "oder", "и", "или"}
_POSSESSIVE = re.compile(r"['’]s$|^[dl]['’]", re.IGNORECASE)
# By the encoder's rarity, under which a word of any language is a function word, or an English one.
_FUNCTION_WORD, _ENGLISH_FUNCTION_WORD = 0.06, 0.25
_SAME_MEANING = 0.76


class Subject(NamedTuple):
    """A sentence about it has all of these: "fighting in Homs" has a word and a name."""

    names: tuple[Name, ...]
    words: tuple[str, ...]
    """Folded."""
    is_proper: bool = False
    """The words are a name that the topic's list lacks, so what is merely like them will not do."""


class Question(NamedTuple):
    wanted: list[Subject]
    """Any of them will do."""
    unwanted: list[Subject]


@cache
def _meanings(name: str) -> Vectors:
    return builtin_encoder().encode(read_toml(LANGUAGES / "questions.toml")[name].split(), "")


def are_like(name: str, vectors: Vectors) -> NDArray[np.bool_]:
    """For each word, whether it means one of a list in `questions.toml`."""
    return np.asarray((vectors @ _meanings(name).T).max(axis=1) >= _SAME_MEANING)


def read_question(typed: str, find_name: FindName) -> Question:
    """It may be written as a search, with OR, brackets and minus signs."""
    query = parse(typed)
    wanted = [s for reading in _readings(query) for s in _subjects(reading, find_name)]
    unwanted = (_subjects(term.typed, find_name) for term in terms_of(query) if term.is_unwanted)
    if not wanted:
        raise InputError(f"“{typed}” names no person, place, organisation or theme")
    _check_count(len(wanted))
    return Question(wanted, [*chain.from_iterable(unwanted)])


def _check_count(count: int) -> None:
    if count > _MOST_SUBJECTS:
        raise InputError(f"A timeline can be about at most {_MOST_SUBJECTS} things")


def _readings(query: Term | Group) -> list[str]:
    if query.is_unwanted or isinstance(query, Term):
        return [query.typed if isinstance(query, Term) and not query.is_unwanted else ""]
    found = [] if query.is_either else [""]
    for part in map(_readings, query.parts):
        found = found + part if query.is_either else list(map(" ".join, product(found, part)))
        _check_count(len(found))
    return found


def _subjects(typed: str, find_name: FindName) -> Iterator[Subject]:
    tokens = [_POSSESSIVE.sub("", token) for token in _TOKEN.findall(typed)]
    names: list[Name] = []
    others: list[str] = []
    for part in (*_with_names(tokens, find_name), ","):
        if isinstance(part, Name):
            names.append(part)
        elif fold(part) not in _JOINTS:
            others.append(part)
        else:
            # "President" and "Square" belong to the name beside them.
            telling = [each for each in others if not (names and _is_part_of_a_name(each))]
            words = tuple(filter(_is_telling, split_words(fold(" ".join(telling)))))
            if names or words:
                is_everyday = len(words) == 1 and words[0] in builtin_encoder()
                is_proper = not is_everyday and all(each[:1].isupper() for each in telling)
                yield Subject(tuple(names), words, is_proper)
            names, others = [], []


def _with_names(tokens: Sequence[str], find_name: FindName) -> Iterator[str | Name]:
    """The longest name wins, so that Bosnia and Herzegovina stays one."""
    start = 0
    while start < len(tokens):
        for end in range(min(len(tokens), start + _LONGEST_NAME), start, -1):
            spelled = " ".join(tokens[start:end])
            is_bounded = _JOINTS.isdisjoint((tokens[start], tokens[end - 1]))
            may_be_one = end > start + 1 or spelled.isupper() or _is_telling(fold(spelled))
            if name := is_bounded and may_be_one and find_name(spelled):
                break
        if name and end > start + 1:
            # The list may hold "President Obama" or "Red Square" apart from the usual name.
            bare = find_name(" ".join(t for t in tokens[start:end] if not _is_part_of_a_name(t)))
            if bare and not name.reference and bare.kind == name.kind and bare.weight > name.weight:
                name = bare
        yield name or tokens[start]
        start = end


def _is_part_of_a_name(token: str) -> bool:
    return token[:1].isupper() and bool(language("en").word(token).roles & (TITLE | HEAD))


def _is_telling(word: str) -> bool:
    encoder = builtin_encoder()
    least = _ENGLISH_FUNCTION_WORD if word in stop_words("en") else _FUNCTION_WORD
    is_asking = are_like("asking", encoder.encode([word], ""))[0]
    return encoder.rarity(word) >= least and not is_asking
