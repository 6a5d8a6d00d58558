"""What is known of each candidate sentence, in terms that hold for any topic and language."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tlsdesk.domain.articles import MentionKind
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.text.folding import fold
from tlsdesk.text.standing_alone import is_background, self_sufficiency
from tlsdesk.text.words import terms_of_folded
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.learning.day_features import Matrix
from tlsdesk.timeline.sources import Sources
from tlsdesk.timeline.summarizers.pool import Embed, count_terms, gram, tf_idf

_OWN_FEATURES = (
    *("native", "article_weight", "position", "is_first", "length", "stands_alone", "keywords"),
    *("has_number", "quotation_marks", "capitals", "commas", "names_other_days"),
    *("explicit", "weekday_or_relative", "heading", "date_offset", "background"),
    *("same_day", "age", "forecast", "article_days"),
)
_SHARED_FEATURES = (
    *("near_topic", "near_own_article", "keyword_in_title", "candidates"),
    *("words_agree", "words_agree_share", "words_of_target", "common_words"),
    *("meaning_agrees", "meaning_agrees_share", "other_languages_agree", "best_echo", "near_leads"),
)
SENTENCE_FEATURES = (*_OWN_FEATURES, *_SHARED_FEATURES)
COLUMN = {name: number for number, name in enumerate(SENTENCE_FEATURES)}

_OWN_ARTICLE = 0.25
_NUMBER = re.compile(r"\d")
_CAPITAL = re.compile(r" [A-ZÀ-ÞΑ-ΩА-Я]")


@dataclass(frozen=True)
class DescribedDays:
    """All days' candidates in one run of rows."""

    candidates: list[Candidate]
    rows: list[slice]
    features: Matrix
    vectors: Vectors


def describe_sentences(
    days: Sequence[Sequence[Candidate]],
    sources: Sources,
    target: str,
    embed: Embed | None,
    progress: Progress,
) -> DescribedDays:
    """`embed` is the run's encoder, if that is not the built-in one."""
    candidates = [candidate for day in days for candidate in day]
    ends = np.cumsum([len(day) for day in days]).tolist()
    rows = [slice(end - len(day), end) for day, end in zip(days, ends, strict=True)]
    folded = fold("\n".join(candidate.text for candidate in candidates)).split("\n")
    builtin = builtin_encoder().encode([candidate.text for candidate in candidates], "")
    vectors = embed([(c.text, c.lang) for c in candidates]) if embed else builtin
    counts = count_terms(
        terms_of_folded(text, c.lang) for text, c in zip(folded, candidates, strict=True)
    )
    weighted = tf_idf(counts.sign())

    keywords = re.compile("|".join(re.escape(fold(k)) for k in sources.keywords) or "(?!)")
    own = [
        _own(c, text, sources, target, keywords) for c, text in zip(candidates, folded, strict=True)
    ]
    features = np.zeros((len(candidates), len(SENTENCE_FEATURES)))
    features[:, : len(_OWN_FEATURES)] = own
    features[:, COLUMN["near_topic"]] = builtin @ sources.centre
    titles = {
        title: bool(keywords.search(fold(title))) for title in {c.article.title for c in candidates}
    }
    features[:, COLUMN["keyword_in_title"]] = [titles[c.article.title] for c in candidates]
    articles = from_bytes([candidate.article.vector for candidate in candidates])
    features[:, COLUMN["near_own_article"]] = (builtin * articles).sum(axis=1)
    for done, (day, span) in enumerate(zip(days, rows, strict=True)):
        progress("Weighing sentences", done, len(days))
        shared = _agreement(day, features[span], weighted[span], vectors[span])
        features[span, COLUMN["candidates"] :] = shared
    return DescribedDays(candidates, rows, features, vectors)


def _own(
    candidate: Candidate, folded: str, sources: Sources, target: str, keywords: re.Pattern[str]
) -> tuple[float, ...]:
    text, article, naming = candidate.text, candidate.article, candidate.naming
    age = (article.published - candidate.day).days if article.published else 30
    words = text.count(" ") + 1
    offset = naming.offset if naming else len(text) // 2
    return (
        article.lang == target,
        candidate.weight,
        math.log1p(candidate.passage.position),
        candidate.passage.position == 0,
        math.log(len(text)),
        self_sufficiency(text, folded, candidate.lang),
        min(3, len(keywords.findall(folded))),
        bool(_NUMBER.search(folded)),
        '"' in folded or "''" in folded,
        len(_CAPITAL.findall(text)) / words,
        text.count(",") / words,
        len({reference.day for reference in candidate.references}) > 1,
        naming.kind == MentionKind.EXPLICIT if naming else False,
        naming.kind != MentionKind.EXPLICIT if naming else False,
        offset < 0,
        max(offset, 0) / len(text),
        bool(naming)
        and is_background(
            candidate.passage.text[max(0, offset - 30) : max(0, offset)], article.lang
        ),
        age == 0,
        math.log1p(max(age, 0)),
        age < 0,
        math.log1p(len(sources.references[article.id])),
    )


def _agreement(day: Sequence[Candidate], own: Matrix, words: csr_array, vectors: Vectors) -> Matrix:
    """How far the day's other sentences say the same. No article vouches much for itself."""
    articles = np.array([candidate.article.id for candidate in day])
    languages = np.array([candidate.article.lang for candidate in day])
    names_day = own[:, COLUMN["explicit"]] + own[:, COLUMN["weekday_or_relative"]]
    votes = own[:, COLUMN["article_weight"]] * (0.5 + 0.5 * names_day)
    witness = np.where(articles[:, None] == articles, _OWN_ARTICLE, 1.0) * votes
    np.fill_diagonal(witness, 0)
    total = witness.sum(axis=1) + 1
    by_words = gram(words)
    # Past this, one sentence is a copy of the other, and no further witness.
    words_agree = (np.minimum(by_words, 0.5) * witness).sum(axis=1)
    by_meaning = (vectors @ vectors.T).clip(0, 0.8) * witness
    meaning_agrees = by_meaning.sum(axis=1)
    in_target = witness * own[:, COLUMN["native"]]
    in_others = languages[:, None] != languages
    leads = own[:, COLUMN["is_first"]]
    present = words.sign()
    shares = (votes @ present) / (votes.sum() + 1)
    return np.column_stack(
        [
            np.full(len(day), math.log(len(day))),
            words_agree / total,
            words_agree / (words_agree.max() + 1e-9),
            (by_words * in_target).sum(axis=1) / (in_target.sum(axis=1) + 1),
            (present @ shares) / (present.sum(axis=1) + 10),
            meaning_agrees / total,
            meaning_agrees / (meaning_agrees.max() + 1e-9),
            (by_meaning * in_others).sum(axis=1) / ((witness * in_others).sum(axis=1) + 1),
            by_meaning.max(axis=1),
            by_meaning @ leads / (witness @ leads + 1),
        ]
    )
