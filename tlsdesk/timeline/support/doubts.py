"""What keeps a sentence from supporting a claim, though they share their words."""

from collections.abc import Iterator, Sequence

import numpy as np

from tlsdesk.domain.timeline.figures import Figure, Toll
from tlsdesk.domain.timeline.support import Doubt
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.support.claims import MAIN_SHARE, Claim
from tlsdesk.timeline.support.vocabulary import NO_ACT, Numbers, acts
from tlsdesk.timeline.support.wording import Link, Mood, Word, Wording

_ALIKE, _SAME = 0.5, 0.75
_NEAR, _OPENING = 5, 4
"""Telling words apart."""


class Comparison:
    """A claim beside one sentence. `alike` has a row for each word of the claim."""

    def __init__(self, claim: Claim, said: Wording, its_acts: Numbers, alike: Vectors) -> None:
        self._claim, self._said, self._acts, self._alike = claim, said, its_acts, alike
        self._are_main = claim.weights > MAIN_SHARE * claim.weights.sum()

    def doubt(self) -> Doubt:
        claim = self._claim
        rows = np.flatnonzero(claim.terms.acts != NO_ACT).tolist()
        main = np.flatnonzero(~claim.are_names & self._are_main)[:2].tolist()
        if any(map(self._is_denied, {*rows, *main})):
            return Doubt.OPPOSITE
        found = {row: self._on_act(row) for row in rows}
        for doubt in (Doubt.OPPOSITE, Doubt.ROLES):
            if doubt in found.values():
                return doubt
        # Further into a long claim, an act is a detail that a report may well leave out.
        is_lacking = any(
            found[row]
            for row in rows
            if (row < _OPENING and not claim.words[row].clause) or self._are_main[row]
        )
        return Doubt.OTHER_ACT if is_lacking else Doubt.NONE

    def _places(self, row: int | None, least: float) -> list[int]:
        return [] if row is None else np.flatnonzero(self._alike[row] >= least).tolist()

    def _beside(self, row: int, step: int) -> int | None:
        words, other = self._claim.words, row + step
        is_there = 0 <= other < len(words) and words[other].clause == words[row].clause
        return other if is_there else None

    def _is_denied(self, row: int) -> bool:
        moods = {self._said.words[place].mood for place in self._places(row, _SAME)}
        own = self._claim.words[row].mood
        return {own, *moods} == {Mood.ASSERTED, Mood.DENIED} and own not in moods

    def _on_act(self, row: int) -> Doubt:
        claim, words = self._claim, self._said.words
        act, mood = claim.terms.acts[row], claim.words[row].mood
        is_toll = acts().names[act] in tuple(Toll)
        alike = self._places(row, _SAME if is_toll else _ALIKE)  # Damage is no injury.
        told = [p for p in alike if words[p].mood == mood or mood != Mood.ASSERTED]
        is_opposite = acts().are_opposite[act, self._acts] & ~np.isin(self._acts, claim.terms.acts)
        opposed = [
            p
            for p in np.flatnonzero(is_opposite).tolist()
            if words[p].mood == mood == Mood.ASSERTED
        ]
        after = self._beside(row, 1)
        has_object = after is not None and claim.words[after].link == Link.NONE
        is_of_others = is_toll and (has_object or _is_counted(claim.words, row))
        name = [] if is_of_others else self._name_before(row)
        named = [place for word in name for place in self._places(word, _SAME)]
        # "The president returned" may well be the one whom the article has named.
        is_unnamed = not named and any(self._has_no_name_before(place) for place in told)
        if (named or self._are_main[name].any()) and not (is_unnamed and not is_toll):
            # "He was wounded in an attack that killed seven" does not say that he was killed.
            own = [p for p in told + opposed if not (is_toll and _is_counted(words, p))]
            nearest = min(own, key=lambda place: _apart(place, named), default=None)
            if nearest is None or _apart(nearest, named) > _NEAR:
                return Doubt.OTHER_ACT
            if nearest in opposed:
                return Doubt.OPPOSITE
        elif opposed and not told and not is_toll:
            done_to = self._places(after, _SAME)
            if any(_apart(place, done_to) <= _NEAR for place in opposed):
                return Doubt.OPPOSITE
        if not told:
            return Doubt.OTHER_ACT
        is_mutual = acts().names[act] in acts().mutual
        return (
            Doubt.ROLES
            if is_mutual and all(self._is_reversed(row, p) for p in told)
            else Doubt.NONE
        )

    def _name_before(self, row: int) -> list[int]:
        """Its last two words, either of which may stand for it."""
        last = self._beside(row, -1)
        if last is None or not self._claim.are_names[last]:
            return []
        first = self._beside(last, -1)
        return [last] if first is None or not self._claim.are_names[first] else [first, last]

    def _has_no_name_before(self, place: int) -> bool:
        words = self._said.words[:place]
        return place <= _NEAR and not any(word.term.is_capitalized for word in words)

    def _is_reversed(self, row: int, place: int) -> bool:
        """Those on either side of the act have changed sides, and the voice does not explain it."""
        before, after, words = self._beside(row, -1), self._beside(row, 1), self._said.words
        while after is not None and self._claim.words[after].term.key.isdigit():
            after = self._beside(after, 1)
        if before is None or after is None or not (self._claim.has_voice and self._said.has_voice):
            return False
        left, right = (
            [p for p in self._places(side, _SAME) if abs(p - place) <= _NEAR]
            for side in (before, after)
        )
        if not left:
            return False
        is_passive = any(
            word.link == Link.AGENT for word in words[place + 1 : max(left + right) + 1]
        )
        if not right:  # "Protesters kill ten" is not "the death of ten protesters".
            is_counted = all(words[p - 1].term.key.isdigit() for p in left)
            return is_counted and after > row + 1 and not is_passive
        is_same_voice = is_passive == (self._claim.words[after].link == Link.AGENT)
        if is_same_voice:
            return max(right) < place < min(left)
        return max(left) < place < min(right)

    def figures(self) -> Iterator[tuple[Figure, Figure]]:
        """Each of the claim's, with each of the sentence's that counts the same thing."""
        for own, row in _counted(self._claim.words, self._claim.figures):
            for other, place in _counted(self._said.words, self._said.figures):
                if own.toll or other.toll:
                    is_same = own.toll == other.toll
                else:
                    is_same = place in self._places(row, _SAME)
                if is_same:
                    yield own, other


def _apart(place: int, others: Sequence[int]) -> int:
    return min((abs(place - other) for other in others), default=_NEAR + 1)


def _is_counted(words: Sequence[Word], place: int) -> bool:
    near = words[max(0, place - 2) : place + 2]
    return any(word.term.key.isdigit() and word.clause == words[place].clause for word in near)


def _counted(
    words: Sequence[Word], figures: Sequence[Figure]
) -> Iterator[tuple[Figure, int | None]]:
    """Each with the place of the word after it."""
    places = (place for place, word in enumerate(words) if word.term.key.isdigit())
    for figure, place in zip(figures, places, strict=True):
        is_followed = place + 1 < len(words) and words[place + 1].clause == words[place].clause
        yield figure, place + 1 if is_followed else None
