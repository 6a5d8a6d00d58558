"""A sentence as its telling words, each with whether it is asserted, denied or only foreseen."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from tlsdesk.dates.cldr import cldr_names
from tlsdesk.domain.timeline.figures import Figure
from tlsdesk.engines.encoders.builtin import builtin_encoder, pieces
from tlsdesk.system.resources import language_data
from tlsdesk.text.figures import any_named, figures_in
from tlsdesk.text.folding import Folded, fold
from tlsdesk.text.phonetics import consonants
from tlsdesk.text.words import UNSPACED, stop_words

_HAN = regex.compile(rf"[{UNSPACED}]")
_TREEBANK_BRACKET = regex.compile(r"-[LR][RS]B-")
_MOST_CHARACTERS = 1200
_COMMON, RARE = 0.35, 0.98
_STOP_WORD_SHARE, _LEAST_WEIGHT, _TOLL_WEIGHT, _FIGURE_WEIGHT = 0.5, 0.5, 0.9, 0.7
_FEWEST_CONSONANTS = 3


class Mood(IntEnum):
    ASSERTED = 0
    DENIED = 1
    UNREAL = 2
    """Demanded, promised, feared or rumoured."""


_CUES = {"negation": (Mood.DENIED, 3), "unreal": (Mood.UNREAL, 5)}
"""What each makes of the words after it, and of how many."""


class Link(Enum):
    """What stands between a telling word and the one before it."""

    NONE = auto()
    AGENT = auto()
    """The "by" of a passive verb."""
    OTHER = auto()


class Term(NamedTuple):
    """A word, wherever it stands."""

    key: str
    """Folded. For a figure, its value; for a toll's word or an idiom, the English."""
    sound: str
    """For what may be a name."""
    is_capitalized: bool
    weight: float


class Word(NamedTuple):
    term: Term
    mood: Mood
    link: Link
    clause: int


class Wording(NamedTuple):
    words: tuple[Word, ...]
    figures: tuple[Figure, ...]
    has_voice: bool
    """Its language shows who did what by the order of words, and by an agent's "by"."""


@cache
def _scanner(lang: str) -> regex.Pattern[str]:
    data = language_data(lang, "claims")
    cues = {name: data.get(name, "") for name in ("negation", "unreal", "agent", "clause")}
    marked = any_named(cues | data.get("idioms", {}) | data.get("tolls", {}))
    # Chinese runs on, so a run of it ends where a marked word begins.
    word = rf"[^\W\d_{UNSPACED}]+|(?:(?!{marked})[{UNSPACED}])+"
    return regex.compile(rf"{marked}|(?P<word>{word})|(?P<clause>[,;:()。])")


@cache
def _has_voice(lang: str) -> bool:
    return "agent" in language_data(lang, "claims")


@cache
def _calendar(lang: str) -> frozenset[str]:
    """As they are written, so that a march is not March."""
    months, _, weekdays = cldr_names(lang)
    return frozenset(name for names in (*months, *weekdays) for name in names)


@lru_cache(100_000)
def _terms(written: str, lang: str) -> tuple[Term, ...]:
    encoder, folded = builtin_encoder(), fold(written)
    if written in _calendar(lang):
        return ()
    found = []
    for key in pieces(folded, encoder) if _HAN.match(folded) else [folded]:
        rarity = encoder.rarity(key)
        # German gives every noun a capital.
        is_capitalized = written[0].isupper() and (lang != "de" or rarity > RARE)
        if key not in stop_words(lang):
            weight = max(rarity, _LEAST_WEIGHT) * bool(len(key) > 1 or _HAN.match(key))
        else:  # The lists also hold words like "fire" and "open".
            weight = rarity * _STOP_WORD_SHARE * (rarity > _COMMON and len(key) > 2)
        sound = "" if written[0].islower() else consonants(key)
        if 0 < len(sound) < _FEWEST_CONSONANTS:
            sound += key[:2]
        found += [Term(key, sound, is_capitalized, weight)] * bool(weight)
    return tuple(found)


def _tokens(text: str, lang: str, figures: Sequence[Figure]) -> list[tuple[int, int, str]]:
    """Spans, each with its kind or, for a figure, its value."""
    folded = Folded(text)
    scanned = _scanner(lang).finditer(folded.text)
    found = [(*folded.original_span(*match.span()), match.lastgroup or "") for match in scanned]
    for figure in figures:
        found = [token for token in found if not figure.start <= token[0] < figure.end]
        found.append((figure.start, figure.end, f"{figure.value:.0f}"))
    return sorted(found)


@lru_cache(10_000)
def wording_of(text: str, lang: str) -> Wording:
    text = _TREEBANK_BRACKET.sub("(", text[:_MOST_CHARACTERS])
    figures, found = figures_in(text, lang), list[Word]()
    mood, reach, link, clause = Mood.ASSERTED, 0, Link.OTHER, 0
    for start, end, kind in _tokens(text, lang, figures):
        if kind == "clause":
            reach, link, clause = 0, Link.OTHER, clause + 1
        elif kind == "agent":
            link = Link.AGENT
        elif kind in _CUES:
            if kind == "negation" or not reach:
                mood, reach = _CUES[kind]
        else:
            marked = Term(kind, "", False, _FIGURE_WEIGHT if kind.isdigit() else _TOLL_WEIGHT)
            terms = _terms(text[start:end], lang) if kind == "word" else (marked,)
            if not terms and link == Link.NONE:
                link = Link.OTHER
            for term in terms:
                found.append(Word(term, mood if reach else Mood.ASSERTED, link, clause))
                reach, link = max(0, reach - 1), Link.NONE
    return Wording(tuple(found), tuple(figures), _has_voice(lang))
