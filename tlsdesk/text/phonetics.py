"""How a name sounds, roughly, so that Gaddafi meets Kadhafi, Каддафи and القذافي."""

import re
import unicodedata
from functools import cache

from tlsdesk.text.words import searchable

_ALIKE = {
    letter: group[0]
    for group in ("bp", "fv", "kcgjqx", "sz", "td", "l", "m", "n", "r")
    for letter in group
}
_SOFT_C = re.compile("c(?=[eiy])")
_REPEATED = re.compile(r"(.)\1+")


@cache
def _consonant(letter: str) -> str:
    """Unicode names most letters by their sound: QAF, LAMDA, DE, and for a few, EL or EM."""
    _, is_letter, name = unicodedata.name(letter, "").lower().partition(" letter ")
    name = name.removeprefix("final ")
    sound = name[1:] if len(name) == 2 and name[0] == "e" else name.replace("ph", "f")
    return _ALIKE.get(sound[:1], "") if is_letter else ""


def consonants(name: str) -> str:
    return _REPEATED.sub(r"\1", "".join(map(_consonant, _SOFT_C.sub("s", searchable(name)))))
