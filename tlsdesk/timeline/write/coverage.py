"""Cover the word pairs that a person's summary is likeliest to use (after Li et al., 2013)."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from tlsdesk.text.folding import fold
from tlsdesk.text.self_containment import self_sufficiency
from tlsdesk.text.words import stop_words, words
from tlsdesk.timeline.learning.weights import Scorer, shipped
from tlsdesk.timeline.write.pool import Matrix, Pool, count_terms, greedily

PAIR_FEATURES = (
    "bias",
    "uses",
    "articles",
    "earliest",
    "earliness",
    "centrality",
    "commoner_word",
    "stop_words",
)


def word_pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(words(fold(text))))


def describe_pairs(pool: Pool) -> tuple[list[tuple[str, str]], csr_array, Matrix]:
    """The pairs, which sentences hold each, and a row of features for each."""
    in_sentence = [word_pairs(text) for text, _ in pool.sentences]
    pairs = list(dict.fromkeys(pair for found in in_sentence for pair in found))
    holds = csr_array(count_terms(in_sentence).sign()[:, : len(pairs)])
    if not pairs:
        return pairs, holds, np.zeros((0, len(PAIR_FEATURES)))
    stop = frozenset[str]().union(
        *(stop_words(lang) for lang in {lang for _, lang in pool.sentences})
    )
    earliness = 1 / (1 + np.array(pool.positions))
    centrality = pool.similarity.mean(axis=1)
    articles = count_terms([article] for article in pool.articles)
    word_earliness: dict[str, float] = defaultdict(float)
    for found, weight in zip(in_sentence, earliness, strict=True):
        for word in {word for pair in found for word in pair}:
            word_earliness[word] += weight

    def most(values: Matrix) -> Matrix:
        return np.asarray((holds * values[:, None]).max(axis=0).toarray())

    features = [
        np.ones(len(pairs)),
        np.log(holds.sum(axis=0)),
        np.log((articles.T @ holds).sign().sum(axis=0)),
        np.log(most(earliness)),
        np.log1p(earliness @ holds),
        most(centrality / (centrality.max() or 1)),
        np.log1p([max(word_earliness[a], word_earliness[b]) for a, b in pairs]),
        [(a in stop) + (b in stop) for a, b in pairs],
    ]
    return pairs, holds, np.column_stack(features)


def coverage(pool: Pool, scorer: Scorer | None = None) -> Iterator[int]:
    """The most expected pairs that are new, for each word spent."""
    _, holds, features = describe_pairs(pool)
    likelihood = expit((scorer or shipped("briefing")).score(features, PAIR_FEATURES))
    lengths = np.array([len(words(text)) + 1 for text, _ in pool.sentences])
    ease = np.array([self_sufficiency(text, fold(text), lang) for text, lang in pool.sentences])

    def gains(chosen: list[int]) -> Matrix:
        is_new = holds[chosen].sum(axis=0) == 0
        return np.asarray(holds @ (likelihood * is_new) / lengths * ease**0.25)

    return greedily(len(pool), gains)
