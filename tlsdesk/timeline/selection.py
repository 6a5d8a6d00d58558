"""Choose each day's sentences, so that nothing is said twice."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tlsdesk.engines.encoders.embedder import Embedder
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language
from tlsdesk.text.standing_alone import self_sufficiency
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.summarizers.agreement import agreement

_REPEATS = 0.75
"""The cosine from which one sentence counts as another said again."""


def choose_sentences(
    days: Sequence[Sequence[Candidate]],
    per_day: int,
    keywords: Sequence[str],
    embed: Embedder,
    language_worth: Callable[[str], float],
) -> Iterator[list[Candidate]]:
    """For each day in turn, its best sentences. An earlier day has first claim on what they say."""
    pool = [candidate for candidates in days for candidate in candidates]
    if not pool:
        return
    vectors = embed([(c.passage.text, c.article.lang) for c in pool])
    folded_keywords = [fold(keyword) for keyword in keywords]
    already_said = np.zeros(len(pool))
    first = 0
    for candidates in days:
        rows = slice(first, first + len(candidates))
        first = rows.stop
        worth = [_worth(c, folded_keywords) * language_worth(c.article.lang) for c in candidates]
        scores = (0.15 + agreement(candidates, vectors[rows])) * worth
        yield list(_best(candidates, scores, per_day, rows, vectors, already_said))


def _best(
    candidates: Sequence[Candidate],
    scores: NDArray[np.float64],
    count: int,
    rows: slice,
    vectors: Vectors,
    already_said: NDArray[np.float64],
) -> Iterator[Candidate]:
    while count:
        said = already_said[rows]
        fresh = np.where(said < _REPEATS, scores * (1 - said), 0)
        index = int(fresh.argmax())
        if fresh[index] <= 0:
            return
        scores[index] = 0
        best = candidates[index]
        # Pages carry captions and comments in other languages, which would be mistranslated.
        if identify_language(best.passage.text, best.article.lang) == best.article.lang:
            chosen = vectors[rows.start + index]
            np.maximum(already_said, vectors @ chosen, out=already_said)
            count -= 1
            yield best


def _worth(candidate: Candidate, keywords: Sequence[str]) -> float:
    text, published = candidate.passage.text, candidate.article.published
    folded = fold(text)
    worth = self_sufficiency(text, candidate.article.lang) * candidate.weight**0.5
    worth *= 0.6 + 0.4 / (1 + candidate.passage.position / 2)
    if not candidate.names_its_day:
        worth *= 0.55
    if len({reference.day for reference in candidate.references}) > 1:
        worth *= 0.6
    if published and published < candidate.day:
        worth *= 0.35  # A forecast, where a report may exist.
    if keywords and not any(keyword in folded for keyword in keywords):
        worth *= 0.7
    return float(worth)
