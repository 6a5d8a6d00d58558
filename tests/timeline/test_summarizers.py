"""Each method against a case worked by hand, or against a plain second implementation."""

import math
import random
from itertools import islice, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from tests.corpora import ENGLISH, sample_records
from tlsdesk.domain.timeline.briefings import BRIEFING_SUMMARIZERS
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.text.pagerank import pagerank
from tlsdesk.timeline.learning.weights import Scorer
from tlsdesk.timeline.write import centroid, corerank, lsa, pacsum, submodular, textrank
from tlsdesk.timeline.write.coverage import coverage
from tlsdesk.timeline.write.pool import Pool
from tlsdesk.timeline.write.writer import summarizer_named


def pool(*texts, articles=None, embed=None, lang="xx"):
    """The language "xx" has no stop words or stems, so that its words can be counted by eye."""
    return Pool([(text, lang) for text in texts], articles or [0] * len(texts), embed)


def embed(sentences):
    return builtin_encoder().encode([text for text, _ in sentences], "")


def first(name, sentences, count=4):
    return list(islice(summarizer_named(name)(sentences), count))


@pytest.fixture(scope="module")
def news():
    lines = [line for r in sample_records() if r["lang"] == "en" for line in r["text"].split("\n")]
    return pool(*lines, lang="en")


def by_networkx(weights, count=4):
    ranks = nx.pagerank(nx.DiGraph(weights), tol=1e-12, max_iter=500)
    return sorted(ranks, key=lambda node: -round(ranks[node], 9))[:count]


def test_tf_idf_agrees_with_scikit_learn(news):
    vectors = TfidfVectorizer(analyzer=list).fit_transform(news.stems)
    assert np.allclose(news.similarity, (vectors @ vectors.T).toarray())


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_pagerank_agrees_with_networkx(seed, size):
    generator = np.random.default_rng(seed)
    weights = generator.random((size, size)) * (generator.random((size, size)) < 0.3)
    expected = nx.pagerank(nx.DiGraph(weights), tol=1e-12, max_iter=500)
    assert np.allclose(pagerank(weights), [expected[node] for node in range(size)], atol=1e-6)


def test_textrank_overlap_by_hand():
    sentences = pool("a b c", "b c d e", "e", "E")
    weights = textrank.overlap_weights(sentences)
    assert weights[0].tolist() == pytest.approx([0, 2 / (math.log(3) + math.log(4)), 0, 0])
    assert weights[2, 3] == 1
    assert first("textrank", sentences) == by_networkx(weights)


def test_bm25_by_hand():
    weights = textrank.bm25_weights(pool("a b", "a c c", "d e", "d f", "d g h"))
    saturation = 2.2 / (1 + 1.2 * (0.25 + 0.75 * 3 / 2.4))
    assert weights[0, 1] == pytest.approx(math.log(3.5 / 2.5) * saturation)
    # "d" is in more than half of the sentences, so it gets the floor.
    mean_idf = (math.log(3.5 / 2.5) + math.log(2.5 / 3.5) + 6 * math.log(4.5 / 1.5)) / 8
    assert weights[2, 4] == pytest.approx(0.3 * mean_idf * saturation)


def test_lexrank_and_embedding_pagerank_agree_with_networkx(news):
    assert first("lexrank", news) == by_networkx((news.similarity > 0.1) * 1.0)
    embedded = Pool(news.sentences, news.articles, embed)
    weights = (embedded.similarity * (1 - np.eye(len(news)))).clip(min=0)
    assert first("pagerank", embedded) == by_networkx(weights)


def test_pacsum_by_hand():
    similarity = np.array([[1, 1.0, 0.8], [1.0, 1, 0], [0.8, 0, 1]])
    assert pacsum.centrality(similarity).tolist() == pytest.approx([0.6, -0.8, -0.4])


def test_corerank_by_hand():
    # The triangle a-b-c is the 2-core; d hangs from c.
    assert corerank.word_scores([["a", "b", "c"], ["c", "d"]]) == {"a": 4, "b": 4, "c": 5, "d": 2}
    assert first("corerank", pool("a b", "b c a", "c d"), 1) == [2]


def test_radev_by_hand():
    sentences = pool("a", "b", "A", articles=[0, 0, 1])
    assert centroid.radev_scores(sentences).tolist() == pytest.approx([3, 0.5 + 0.5 + 0, 3])
    assert first("centroid", sentences) == [0, 1, 2]  # The repeat goes last.


def test_centroid_rank_and_opt_agree_with_plain_vectors(news):
    vectors = TfidfVectorizer(analyzer=list).fit_transform(news.stems).toarray()

    def nearness(rows):
        total = vectors[rows].sum(axis=0)
        return total @ vectors.mean(axis=0) / np.linalg.norm(total)

    assert (
        first("centroid-rank", news) == sorted(range(len(news)), key=lambda n: -nearness([n]))[:4]
    )
    assert first("centroid-opt", news) == plain_greedy(nearness, len(news))


def plain_greedy(objective, size):
    chosen = []
    for _ in range(4):
        rest = (row for row in range(size) if row not in chosen)
        chosen.append(max(rest, key=lambda row: objective([*chosen, row])))
    return chosen


def test_submodular_agrees_with_the_papers_objective(news):
    w, size = news.similarity, len(news)
    clusters = submodular.clusters_of(w)

    def objective(rows):
        covered = sum(min(sum(w[i, j] for j in rows), 5 / size * w[i].sum()) for i in range(size))
        drawn = (sum(w[:, j].mean() for j in rows if clusters[j] == k) for k in set(clusters))
        return covered + 6 * sum(map(math.sqrt, drawn))

    assert len(set(clusters)) == round(0.2 * size)
    assert first("submodular", news) == plain_greedy(objective, size)


def test_lsa_agrees_with_a_full_svd():
    choose = random.Random(0)
    texts = [" ".join(choose.choices("abcdefghijklmnopqrstuvwxyz", k=9)) for _ in range(60)]
    terms = [[*text.split(), *pairwise(text.split())] for text in texts]
    rows = []
    for term in {term for found in terms for term in found}:
        counts = [found.count(term) for found in terms]
        entropy = -sum(n / sum(counts) * math.log(n / sum(counts)) for n in counts if n)
        rows.append([bool(n) * entropy / math.log(60) for n in counts])
    _, singular, right = np.linalg.svd(rows, full_matrices=False)
    f, expected = (singular[:, None] * right)[:5], []  # 8% of 60.
    for _ in range(4):
        expected.append(int(np.linalg.norm(f, axis=0).argmax()))
        best = f[:, expected[-1]]
        f = f - np.outer(best, best) / (best @ best) @ f
    assert first("lsa", pool(*texts)) == expected


def test_lsa_takes_chinese_by_the_character():
    sentences = pool("港口关闭", "港口开放", "天晴", lang="zh")
    assert lsa.term_matrix(sentences).sum(axis=1).nonzero()[0].tolist() == [0, 1]


def test_coverage_by_hand():
    # With every pair equally likely, it is new pairs for each word.
    sentences = pool("A b c d e f.", "A b c d e g.", "H i j k l m.")
    assert list(coverage(sentences, Scorer())) == [0, 2, 1]


@pytest.mark.parametrize("name", BRIEFING_SUMMARIZERS)
@pytest.mark.parametrize("embedder", [None, embed])
@pytest.mark.parametrize("texts", [[ENGLISH], [ENGLISH] * 3, ["It is the.", "Of it."], ["!", "?"]])
def test_degenerate_days_give_every_sentence_once(name, embedder, texts):
    ranked = list(summarizer_named(name)(pool(*texts, lang="en", embed=embedder)))
    assert ranked[0] == 0
    assert sorted(ranked) == list(range(len(texts)))
