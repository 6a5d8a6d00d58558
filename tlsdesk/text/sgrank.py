"""SGRank (Danesh, Sumner and Martin, 2015), as Magdeska (2021, 4.3.2) uses it to find keywords.

Phrases are weighed by frequency, rarity, length and first position; the best are then ranked by
PageRank on a graph whose edges are heavier the nearer two phrases stand.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from tlsdesk.text.matching import is_unspaced
from tlsdesk.text.pagerank import pagerank
from tlsdesk.text.phrases import Occurrence, candidate_phrases

Key = tuple[str, ...]

_IN_GRAPH = 100
_WINDOW = 1500
_POSITION_CUTOFF = 3000
# In place of the thesis's filter by part of speech: a name is surely a noun.
_NAME_WEIGHT = 2


def sgrank(texts: Sequence[str], lang: str, rarity: Callable[[str], float]) -> list[str]:
    """The best first, each as it is most often written. `rarity` stands for a word's IDF."""
    found = candidate_phrases(texts, lang)
    by_key: dict[Key, list[Occurrence]] = defaultdict(list)
    for occurrences in found:
        for occurrence in occurrences:
            by_key[occurrence.key].append(occurrence)
    weights = _weights(by_key, rarity)
    if not weights:
        return []
    keys, strengths = list(weights), np.array(list(weights.values()))
    ranks = pagerank(_nearness(found, keys) * np.outer(strengths, strengths))
    return [
        Counter(each.written for each in by_key[keys[row]]).most_common(1)[0][0]
        for row in np.argsort(-ranks, kind="stable")
    ]


def _weights(
    by_key: dict[Key, list[Occurrence]], rarity: Callable[[str], float]
) -> dict[Key, float]:
    # A pair that occurs once is an accident of the sentence.
    held = {
        key: each
        for key, each in by_key.items()
        if len(key) == 1 or len(each) > 1 or each[0].is_name
    }
    idf = {key: max(map(rarity, ["".join(key)] if is_unspaced(key[0]) else key)) for key in held}
    best = sorted(held, key=lambda key: -len(held[key]) * idf[key])[:_IN_GRAPH]
    subsumed = Counter[Key]()
    for key in best:
        if len(key) == 2 and not held[key][0].is_name:
            subsumed.update(dict.fromkeys((key[:1], key[1:]), len(held[key])))
    weights = {}
    for key in best:
        first = min(each.position for each in held[key]) + 1
        early = math.log(_POSITION_CUTOFF / min(first, _POSITION_CUTOFF / math.e))
        length = 1 if is_unspaced(key[0]) else math.sqrt(len(key))
        named = sum(each.is_name for each in held[key]) / len(held[key])
        uses = len(held[key]) - subsumed[key]
        weights[key] = uses * idf[key] * early * length * _NAME_WEIGHT**named
    return {key: weight for key, weight in weights.items() if weight > 0}


def _nearness(found: Sequence[list[Occurrence]], keys: list[Key]) -> NDArray[np.float64]:
    """For each two phrases, the mean of log(window / distance) over their meetings."""
    rows = {key: row for row, key in enumerate(keys)}
    sums, meetings = np.zeros((2, len(keys), len(keys)))
    for occurrences in found:
        placed = [(rows[each.key], each.position) for each in occurrences if each.key in rows]
        # In pieces, so that a very long text needs no more memory than a short one.
        for first in range(0, len(placed), _WINDOW):
            which, positions = np.array(placed[first : first + _WINDOW]).T
            distances = np.abs(positions[:, None] - positions).clip(1)
            pairs = (which[:, None], which)
            np.add.at(sums, pairs, np.log(_WINDOW / distances).clip(0))
            np.add.at(meetings, pairs, (distances < _WINDOW) * 1.0)
    np.fill_diagonal(sums, 0)
    return np.asarray(sums / meetings.clip(1))
