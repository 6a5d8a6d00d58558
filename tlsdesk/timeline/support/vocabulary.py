"""How alike words are, in any languages: by meaning, by spelling or, for names, by sound."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.timeline.support.wording import Term

Numbers = NDArray[np.intp]

NO_ACT = -1
_STEM_LETTERS = 6
_UNRELATED, _SYNONYMS = 0.3, 0.75
"""Cosines."""
_NAMES_ACT = 0.75
_SAME_STEM, _SAME_ACT = 0.8, 0.9
_ALIKE_NAMES = 0.6


class Acts(NamedTuple):
    names: list[str]
    examples: Vectors
    of_example: Numbers
    are_opposite: NDArray[np.bool_]
    """By act and act, with a last row and column for `NO_ACT`."""
    mutual: list[str]


@cache
def acts() -> Acts:
    data = read_toml(LANGUAGES / "acts.toml")
    names = list(data["acts"])
    examples = [(word, n) for n, name in enumerate(names) for word in data["acts"][name].split()]
    are_opposite = np.zeros((len(names) + 1,) * 2, bool)
    for one, other in data["opposites"]:
        are_opposite[names.index(one), names.index(other)] = True
    vectors = builtin_encoder().encode([word for word, _ in examples], "en")
    of_example = np.array([n for _, n in examples])
    return Acts(names, vectors, of_example, are_opposite | are_opposite.T, data["mutual"])


class Terms(NamedTuple):
    """A row for each. Equal stems have equal numbers, and so have equal sounds; 0 is none."""

    vectors: Vectors
    stems: Numbers
    sounds: Numbers
    acts: Numbers


class Vocabulary:
    """It remembers the words that it has met."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Vectors, int]] = {}
        self._numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})

    def _learn(self, keys: Iterable[str]) -> None:
        if new := [key for key in dict.fromkeys(keys) if key not in self._known]:
            vectors = builtin_encoder().encode(new, "")
            nearness = vectors @ acts().examples.T
            nearest = acts().of_example[nearness.argmax(axis=1)]
            act = np.where(nearness.max(axis=1) >= _NAMES_ACT, nearest, NO_ACT)
            self._known.update(zip(new, zip(vectors, act.tolist(), strict=True), strict=True))

    def describe(self, terms: Sequence[Term]) -> Terms:
        self._learn(term.key for term in terms)
        known = [self._known[term.key] for term in terms]
        stems = (t.key if t.key.isdigit() else t.key[:_STEM_LETTERS] for t in terms)
        vectors = np.array([vector for vector, _ in known], np.float32)
        return Terms(
            vectors.reshape(len(terms), builtin_encoder().dimensions),
            np.array([self._numbers[stem] for stem in stems], np.intp),
            np.array([self._numbers[term.sound] for term in terms], np.intp),
            np.array([act for _, act in known], np.intp),
        )


def likeness(asked: Terms, said: Terms, are_names: NDArray[np.bool_]) -> Vectors:
    """From 0 to 1, with a row for each that is asked."""
    cosines = asked.vectors @ said.vectors.T
    # To the encoder, one country or leader is much like the next.
    unrelated = np.where(are_names, _ALIKE_NAMES, _UNRELATED)[:, None]
    alike = ((cosines - unrelated) / (_SYNONYMS - _UNRELATED)).clip(0, 1)
    alike[cosines > 0.9] = 1
    own = asked.acts[:, None]
    alike[acts().are_opposite[own, said.acts]] = 0
    alike = np.maximum(alike, _SAME_ACT * ((own == said.acts) & (own != NO_ACT)))
    alike = np.maximum(alike, _SAME_STEM * (asked.stems[:, None] == said.stems))
    sounds = asked.sounds[:, None]
    return np.asarray(np.maximum(alike, (sounds == said.sounds) & (sounds != 0)), np.float32)
