"""Compile a language's word lists and rule templates into regular expressions."""

import re
from collections.abc import Iterable, Mapping

import regex

from tlsdesk.text import folding

_MARK = regex.compile(r"\p{M}")
_GAP = " {0,3}+"
# Tokenised text puts spaces round apostrophes. Escapes and character sets are left as written.
_WIDE = {" ": _GAP, "'": f"(?:{_GAP}'{_GAP})"}
_WIDENED = re.compile(r"\\.|\[[^\]]*\]|[ ']")
_SLOT = re.compile(r"(?<!\\p)\{([a-z_]+)\}")
_SEPARATORS = re.compile(r"[ '\-.]+")
_EDGELESS = (
    "stop",
    "links",
    "towards",
    "amount",
    "nth_weekday",
    "near_before",
    "near_after",
    "part",
)
# A slot named `last_before` fills the field `last`; other slots only join fields together.
_FIELD = re.compile(
    r"(?:day|year|count|weekday|nth|era|exact|hour|early|mid|late|earlier|later)$"
    r"|(?:last|next|this)(?=_|$)"
)
# Persian is typed with its own letters and with the Arabic ones that look the same.
LOOKALIKES = {"ی": "ي", "ک": "ك", "ە": "ه"}


def with_one_lookalike(folded: str) -> str:
    for letter, same in LOOKALIKES.items():
        folded = folded.replace(letter, same)
    return folded


def fold(text: str) -> str:
    return with_one_lookalike(folding.fold(text))


def lookup_key(folded_phrase: str) -> str:
    """The same for "avant-hier", "avant hier" and "avant - hier"."""
    return folded_phrase if folded_phrase.isalnum() else _SEPARATORS.sub("", folded_phrase)


def any_of(folded_phrases: Iterable[str], separator: str) -> str:
    """A pattern for the longest of the phrases, shaped as a trie so that a miss costs one step."""
    return _branch({_SEPARATORS.sub(" ", phrase).strip() for phrase in folded_phrases}, separator)


def _branch(phrases: set[str], separator: str) -> str:
    tails: dict[str, set[str]] = {}
    for phrase in sorted(phrases - {""}):
        tails.setdefault(phrase[0], set()).add(phrase[1:])
    if not tails:
        return "" if phrases else "(?!)"
    branches = "|".join(
        (separator if first == " " else re.escape(first)) + _branch(rest, separator)
        for first, rest in tails.items()
    )
    if "" in phrases:
        return f"(?:{branches})?"
    return f"(?:{branches})" if len(tails) > 1 else branches


class Templates:
    """In a template, `{name}` stands for a slot, and a space for any small gap, or none."""

    def __init__(self, words: Mapping[str, str], *, spaced: bool, prefixes: str) -> None:
        self._words = words
        # Every slot has two edges, and one that leaves out marks compiles much faster.
        letter = r"[\p{L}\p{M}]" if _MARK.search("".join(words.values())) else r"\pL"
        self._edge = f"(?!(?<={letter}){letter})" if spaced else ""
        self._prefix = f"(?:{fold(prefixes)})?" if prefixes else ""

    def forward(self, template: str) -> regex.Pattern[str]:
        return regex.compile(self._expand(template), cache_pattern=False)

    def backward(self, template: str) -> regex.Pattern[str]:
        """Its `match` ends at `endpos` and grows to the left."""
        return regex.compile(self._expand(template), regex.REVERSE, cache_pattern=False)

    def _expand(self, template: str) -> str:
        return _WIDENED.sub(lambda found: _WIDE.get(found[0], found[0]), self._fill(template))

    def _fill(self, template: str) -> str:
        return _SLOT.sub(lambda slot: self._slot(slot[1]), template)

    def _slot(self, name: str) -> str:
        if name not in self._words:
            return "(?:(?!))"
        field = _FIELD.match(name)
        opening = f"(?P<{field[0]}>" if field else "(?:"
        body = self._fill(self._words[name])
        if name.startswith("spelled_") or name in _EDGELESS:  # Other slots give the edges.
            return f"(?:{body})"
        return f"(?:{self._edge}{self._prefix}{opening}{body}){self._edge})"
