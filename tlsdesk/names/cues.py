"""What one mention's words and neighbours suggest. A mention's cues are stored as these letters."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

TITLE = "T"
NEAR_TITLE = "t"
OFFICE = "f"
"""It follows "president of", and may run on into the holder's name."""
GIVEN_NAME = "G"
BESIDE_PERSON = "g"
SPEAKS = "S"
PLACE_WORD = "P"
NEAR_PLACE_WORD = "p"
BESIDE_PLACE = "b"
LOCATIVE = "l"
PREPOSITION = "r"
ORGANISATION_WORD = "O"
NEAR_ORGANISATION_WORD = "o"
QUOTED = "Q"
DETERMINER = "D"
THING_WORD = "X"
NEAR_THING_WORD = "x"
UNSURE = "U"
"""Nothing shows that it is a name: it opens a sentence, say, and would have a capital anyway."""
FIRST_WORD_UNSURE = "V"
ORDINARY = "w"
"""It is, or holds, what looks like an everyday word."""
ALSO_LOWER_CASE = "c"
NEVER_IN_FULL = "n"
"""One word, in an article so long that it would have given a person's whole name."""
BARE = "B"
"""Only a word such as Council, which is a name if the article has given the name in full."""


class Find(NamedTuple):
    """A stretch of text that may be a name. The topic as a whole decides."""

    start: int
    end: int
    spelling: str
    cues: str
    in_full: str = ""
    """The longer spelling in the same article that this may be short for."""


as_find: Callable[[tuple[int, int, str, str, str]], Find] = partial(tuple.__new__, Find)
"""In a third of the time."""
