"""Whether a sentence has a claim's names, and has its subject beside the deed.

"The loser is declared president" shares nearly every word with the report of who was.
"""

from itertools import groupby

import numpy as np

from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.support.claims import MAIN_SHARE, Claim
from tlsdesk.timeline.support.wording import Link, Wording

_SAME_NAME, _SAME_DEED = 0.2, 0.5
"""The first is low enough for a country and its adjective."""
_LEAST_WEIGHT = 0.4
_OPENING, _BEFORE, _AFTER = 4, 4, 3
"""In telling words: where a claim has its subject, and how far from its verb a sentence may."""


def main_names(claim: Claim) -> list[list[int]]:
    """Each one's rows. A lighter name is a detail, or goes without saying in this topic."""
    words, weights = claim.words, claim.weights
    are_names = claim.are_names & [
        bool(word.term.sound) or word.term.is_capitalized for word in words
    ]
    starts = np.cumsum([word.link != Link.NONE for word in words])
    runs = groupby(range(len(words)), lambda row: are_names[row] and starts[row])
    names = [list(rows) for is_name, rows in runs if is_name]
    least = max(MAIN_SHARE * weights.sum(), _LEAST_WEIGHT)
    return [rows for rows in names if weights[rows].sum() > least]


def names_held(
    claim: Claim, names: list[list[int]], said: Wording, alike: Vectors
) -> frozenset[int]:
    """The first row of each of these names of the claim that the sentence bears out."""
    held = set()
    for rows in names:
        matches, weights = alike[rows] >= _SAME_NAME, claim.weights[rows]
        is_said, places = np.asarray(matches.any(axis=1)), np.flatnonzero(matches.any(axis=0))
        # A surname stands for the whole name, but a given name is shared by many.
        is_named = is_said[-1] or 2 * weights @ is_said > weights.sum()
        if is_named and _is_beside_deed(claim, rows, places, said, alike):
            held.add(rows[0])
    return frozenset(held)


def _is_beside_deed(
    claim: Claim, rows: list[int], places: np.ndarray, said: Wording, alike: Vectors
) -> bool:
    verb = rows[-1] + 1
    is_subject = rows[0] < _OPENING and not claim.are_names[: rows[0]].any()
    if not is_subject or verb == len(claim.words) or claim.words[verb].term.is_capitalized:
        return True
    deeds = np.flatnonzero(alike[verb] >= _SAME_DEED)
    # The sentence's first name may be parted from its verb by a long description.
    before = said.words[1 : max(0, int(places[0]) - 1)]
    is_first = not any(word.term.is_capitalized for word in before)
    ahead = deeds[:, None] - places
    return not len(deeds) or bool(((ahead >= -_AFTER) & ((ahead <= _BEFORE) | is_first)).any())
