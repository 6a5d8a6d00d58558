"""What is known of each candidate sentence, in terms that hold for any topic and language."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.text.folding import fold
from tlsdesk.text.words import stop_words, terms_of_folded
from tlsdesk.timeline.candidates import DAYS_AFTER, Candidate, Day
from tlsdesk.timeline.events import HEADLINE
from tlsdesk.timeline.learning.event_features import DescribedEvents
from tlsdesk.timeline.learning.own_features import OWN_FEATURES, own_features
from tlsdesk.timeline.witnesses import Rows
from tlsdesk.timeline.write.pool import Embed, Matrix, count_terms, gram, tf_idf

_SHARED_FEATURES = (
    *("near_topic", "near_own_article", "keyword_in_title", "no_keyword"),
    *("repeats_itself", "run_in", "bare_capitals"),
    *("chronology", "lone_heading", "candidates", "witnesses", "article_names_day"),
    *("words_agree", "words_agree_share", "words_of_target", "common_words"),
    *("meaning_agrees", "meaning_agrees_share", "other_languages_agree", "best_echo", "near_leads"),
)
_EVENT_FEATURES = (
    *("on_story", "better_dated", "event_strength", "event_share", "central", "undated_in_main"),
    *("near_main_event", "near_headlines", "near_own_lead", "near_recalled", "near_retellings"),
    *("told_before", "undated_told_before", "unkeyed_off_story"),
)
SENTENCE_FEATURES = (*OWN_FEATURES, *_EVENT_FEATURES, *_SHARED_FEATURES)
COLUMN = {name: number for number, name in enumerate(SENTENCE_FEATURES)}

_OWN_ARTICLE = 0.25
# Past this cosine, one sentence is a copy of the other, and no further witness.
_COPY = 0.6
_FEWEST_ITEMS = 6
_CAPITAL_AFTER_WORD = re.compile(r"(?:^[A-Z]| )([a-z]{3,}) ([A-Z][a-z]*)(?= (.))")


@dataclass(frozen=True)
class DescribedDays:
    """All days' candidates in one run of rows."""

    candidates: list[Candidate]
    rows: list[slice]
    features: Matrix
    vectors: Vectors
    events: DescribedEvents
    reports: Rows
    """Each one's row among the events' reports."""

    @property
    def event_of(self) -> Rows:
        return self.events.events.event_of[self.reports]

    @property
    def is_outvoted(self) -> NDArray[np.bool_]:
        return self.events.events.is_outvoted[self.event_of]

    def select(self, days: Collection[Day]) -> "DescribedDays | None":
        """None unless every one of their candidates is here."""
        known = {id(candidate): row for row, candidate in enumerate(self.candidates)}
        candidates = [candidate for day in days for candidate in day]
        rows = [known.get(id(candidate), -1) for candidate in candidates]
        if -1 in rows:
            return None
        features, vectors = self.features[rows], self.vectors[rows]
        return DescribedDays(
            candidates, _runs(days), features, vectors, self.events, self.reports[rows]
        )


def _runs(days: Collection[Day]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(map(len, days), initial=0))]


def describe_sentences(
    days: Collection[Day],
    described: DescribedEvents,
    target: str,
    progress: Progress,
    embed: Embed | None = None,
) -> DescribedDays:
    """Of some days among the events'. `embed` is the run's encoder, if not the built-in one."""
    events, sources = described.events, described.events.sources
    candidates = [candidate for day in days for candidate in day]
    rows = _runs(days)
    spans = [events.rows[day[0].day] for day in days]
    reports = np.concatenate(
        [span.start + np.arange(len(day)) for day, span in zip(days, spans, strict=True)]
    )
    folded, builtin = [events.folded[row] for row in reports], events.vectors[reports]
    vectors = embed([(c.text, c.lang) for c in candidates]) if embed else builtin
    counts = count_terms(
        terms_of_folded(text, c.lang) for text, c in zip(folded, candidates, strict=True)
    )
    weighted = tf_idf(counts.sign())

    keywords = sources.keyword_pattern
    features = np.zeros((len(candidates), len(SENTENCE_FEATURES)))
    features[:, : len(OWN_FEATURES)] = own_features(candidates, folded, sources, target)
    features[:, COLUMN["near_topic"]] = builtin @ sources.centre
    titles = {
        title: bool(keywords.search(fold(title))) for title in {c.article.title for c in candidates}
    }
    features[:, COLUMN["keyword_in_title"]] = [titles[c.article.title] for c in candidates]
    features[:, COLUMN["no_keyword"]] = ~features[
        :, [COLUMN["keywords"], COLUMN["keyword_in_title"]]
    ].any(axis=1)
    articles = from_bytes([candidate.article.vector for candidate in candidates])
    features[:, COLUMN["near_own_article"]] = (builtin * articles).sum(axis=1)
    features[:, COLUMN["repeats_itself"]] = np.minimum(
        4, counts.sum(axis=1) - counts.sign().sum(axis=1)
    )
    features[:, [COLUMN["run_in"], COLUMN["bare_capitals"]]] = _run_in(candidates)
    headings = {
        article_id: sum(reference.offset < 0 for reference in sources.references_of(article_id))
        for article_id in {candidate.article.id for candidate in candidates}
    }
    is_list = np.array([headings[c.article.id] >= _FEWEST_ITEMS for c in candidates])
    # A picture's caption often opens with its date too, but stands alone.
    features[:, COLUMN["chronology"]] = features[:, COLUMN["heading"]] * is_list
    features[:, COLUMN["lone_heading"]] = features[:, COLUMN["heading"]] * ~is_list
    meanings = vectors if embed else events.placed[reports]
    in_events = slice(len(OWN_FEATURES), len(OWN_FEATURES) + len(_EVENT_FEATURES))
    for done, (day, own_rows, span) in enumerate(zip(days, rows, spans, strict=True)):
        progress("Weighing sentences", done, len(days))
        shared = _agreement(day, features[own_rows], weighted[own_rows], meanings[own_rows])
        features[own_rows, COLUMN["candidates"] :] = shared
        features[own_rows, in_events] = _in_events(described, span)[: len(day)]
    return DescribedDays(candidates, rows, features, vectors, described, reports)


def _in_events(described: DescribedEvents, day: slice) -> Matrix:
    """How each of a day's reports stands to its own event, and to what the day is known for."""
    events = described.events
    placed, own, weights = events.placed[day], events.event_of[day], events.weights[day]
    strength = described.strength[own]
    share = strength / (strength.max() + 1e-9)
    articles = np.array([report.article.id for report in events.reports[day]])
    is_own_article = articles[:, None] == articles
    is_headline = events.positions[day] == HEADLINE
    cosines = (placed @ placed.T).clip(0, _COPY)
    others = cosines * weights * events.on_story[day] * ~is_own_article
    is_later = events.ages[day] > DAYS_AFTER
    recalled = others @ is_later / (weights @ is_later + 1)
    gist = described.remembered[own.min() : own.max() + 1].sum(axis=0)
    retellings = (placed @ gist).clip(min=0) / (np.linalg.norm(gist) + 1)
    told_before = events.told_before(day)
    return np.column_stack(
        [
            events.on_story[day],
            described.column("better_dated")[own],
            np.log1p(strength),
            share,
            (placed * events.centres[own]).sum(axis=1) * np.minimum(1, events.witnesses[own] / 3),
            share * (1 - events.names_day[day]),
            placed @ events.centres[own[strength.argmax()]],
            others @ is_headline / (weights @ is_headline + 1),
            (cosines * is_own_article * (events.positions[day] <= 0)).max(axis=1),
            recalled,
            retellings,
            told_before,
            told_before * (1 - events.names_day[day]),
            (1 - events.on_story[day]) * ~events.has_keyword[day],
        ]
    )


def _run_in(candidates: Sequence[Candidate]) -> list[tuple[bool, int]]:
    """A capital straight after a content word may show where a headline was run in.

    It surely does on a lone word that the other sentences write without one.
    """
    uses = Counter(" ".join(candidate.text for candidate in candidates).split())
    signs = []
    for candidate in candidates:
        stop = stop_words(candidate.lang)
        found = [m for m in _CAPITAL_AFTER_WORD.findall(candidate.text) if m[0] not in stop]
        is_sure = any(after.islower() and uses[w.lower()] > 2 * uses[w] for _, w, after in found)
        signs.append((is_sure, min(3, len(found))))
    return signs


def _agreement(day: Sequence[Candidate], own: Matrix, words: csr_array, vectors: Vectors) -> Matrix:
    """How far the day's other sentences say the same. No article vouches much for itself."""
    articles = np.array([candidate.article.id for candidate in day])
    languages = np.array([candidate.article.lang for candidate in day])
    names_day = own[:, COLUMN["explicit"]] + own[:, COLUMN["weekday_or_relative"]]
    naming_articles = np.unique(articles[names_day > 0])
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
            np.full(len(day), math.log1p(len(naming_articles))),
            np.isin(articles, naming_articles),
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
