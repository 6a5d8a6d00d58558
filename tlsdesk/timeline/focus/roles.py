"""Whether a sentence is about a name, or merely holds it."""

import re
from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from tlsdesk.domain.corpus.evidence import Passage
from tlsdesk.domain.corpus.names import Name, NameKind, NameMention
from tlsdesk.engines.encoders.builtin import builtin_encoder, split_words
from tlsdesk.text.folding import fold
from tlsdesk.timeline.focus.question import are_like
from tlsdesk.timeline.write.pool import Matrix

CENTRAL, SECONDARY, PASSING = 3, 2, 1
"""How far a sentence is about something. 0 is not at all."""
CITING_WORDS = 4
"""How far "according to" reaches."""

_SUBJECT_WORDS, _MAIN_CLAUSE_WORDS = 14, 28
_WORDS_BEFORE = 7
_DATELINE = re.compile(r"[^.,;]{0,30}?(?:\.-|\s[-–—]\s|\)\s*[-–—:.])")
_DATELINE_WORDS = 2
_NEXT_WORD = re.compile(r"(?:['’]s)? (\w+)")


def name_strengths(
    name: Name, passages: Sequence[Passage], mentions: Sequence[Sequence[NameMention]]
) -> Matrix:
    """For each sentence, which has these mentions of names."""
    own = [
        (row, passages[row].text[: m.start - passages[row].start], _after(passages[row], m))
        for row, held in enumerate(mentions)
        for m in held
        if m.name_id == name.id
    ]
    company = [_company(before, after) for _, before, after in own]
    words = list({*chain.from_iterable(company)})
    others, citing = _alike("entourage", words), _alike("citing", words)
    found = np.zeros(len(passages), int)
    reach = _SUBJECT_WORDS if name.kind != NameKind.PLACE else _MAIN_CLAUSE_WORDS
    for (row, before, after), near in zip(own, company, strict=True):
        place = len(before.split())
        strength = CENTRAL if place <= reach else SECONDARY
        is_source = not citing.isdisjoint(near[-CITING_WORDS - 1 : -1])
        if is_source or (name.kind == NameKind.PERSON and not others.isdisjoint(near)):
            strength = PASSING
        if name.kind == NameKind.PLACE and place <= _DATELINE_WORDS and _DATELINE.match(after):
            strength = 0
        found[row] = max(found[row], strength)
    return found


def _after(passage: Passage, mention: NameMention) -> str:
    return passage.text[mention.end - passage.start :]


def _company(before: str, after: str) -> list[str]:
    """The words that may govern the name: "forces loyal to Gaddafi", or "Gaddafi's forces"."""
    following = _NEXT_WORD.match(after)
    earlier = split_words(fold(before))[-_WORDS_BEFORE:]
    return [*earlier, fold(following[1]) if following else ""]


def _alike(name: str, words: list[str]) -> set[str]:
    return (
        set(compress(words, are_like(name, builtin_encoder().encode(words, ""))))
        if words
        else set()
    )
