"""How a word sounds, roughly, so that Gaddafi meets Kadhafi, Каддафи and القذافي."""

import re
from functools import cache, lru_cache
from sys import intern

from anyascii import anyascii

from tlsdesk.system.resources import LANGUAGES, read_toml

_REWRITES = {
    **dict.fromkeys(("tsch", "tch", "sch", "ch", "sh", "sz", "cz", "ts", "tz", "z"), "s"),
    **dict.fromkeys(("dzh", "dsch", "dj", "zh", "j", "y"), "i"),
    "ph": "f",
    "w": "v",
    "x": "ks",
    "ou": "u",
    "oo": "u",
    "ee": "i",
    "h": "",
    "qu": "k",
    "ce": "se",
    "ci": "si",
    "cy": "si",
    "chr": "kr",
    "c": "k",
    "q": "k",
    "g": "k",
}
_REWRITTEN = re.compile("|".join(sorted(_REWRITES, key=len, reverse=True)))
_NOT_A_LETTER = re.compile("[^a-z]")
_REPEATED = re.compile(r"(.)(?=\1)")
_CONSONANT_CLASSES = str.maketrans("pvdl", "bftr", "aeiou")


@cache
def _letters() -> dict[int, str]:
    return str.maketrans(read_toml(LANGUAGES / "names.toml")["letters"])


@lru_cache(2**14)
def sound(word: str) -> str:
    """In Latin letters, without the differences that transliterations disagree on."""
    latin = _NOT_A_LETTER.sub("", anyascii(word.lower().translate(_letters())).lower())
    return _REPEATED.sub("", _REWRITTEN.sub(lambda found: _REWRITES[found[0]], latin))


def other_reading(word: str) -> str:
    """Of a word in lower case: Greek writes d as nt, and an English g may be a j."""
    for letters, other in _alternatives().items():
        word = word.replace(letters, other)
    return word


@cache
def _alternatives() -> dict[str, str]:
    return dict(read_toml(LANGUAGES / "names.toml")["alternatives"])


def skeleton(sounded: str) -> str:
    """Its consonants, with those that scripts confuse made one."""
    return intern(_REPEATED.sub("", sounded.translate(_CONSONANT_CLASSES).replace("nb", "mb")))
