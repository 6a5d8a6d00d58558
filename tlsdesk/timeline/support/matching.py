"""The one measure of whether a sentence tells of what a claim says, on the claim's days."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.corpus.evidence import Corpus
from tlsdesk.domain.timeline.figures import Figure
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import Doubt
from tlsdesk.domain.timeline.timelines import Citation
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.candidates import DAYS_AFTER
from tlsdesk.timeline.learning.weights import Scorer
from tlsdesk.timeline.support.actors import main_names, names_held
from tlsdesk.timeline.support.claims import Claim, Sentences
from tlsdesk.timeline.support.doubts import Comparison
from tlsdesk.timeline.support.reading import Nearby, Reader, Statement
from tlsdesk.timeline.support.vocabulary import Vocabulary, acts, likeness
from tlsdesk.timeline.support.wording import Mood

FEATURES = (
    "words_said", "action_said", "said_in_article", "name_missing", "same_figure", "length",
    "usual", "names_day", "follows_day", "opening", "days_late",
)  # fmt: skip
WORTH_READING = -2.5
"""A sentence with a lower score is not compared further."""
# Two accounts of one event share few of their words, so their nearness as a whole counts too.
_FOR_NEARNESS, _SAME_EVENT, _CLOSE, _NEAR = 8, 1.5, -2.5, 0.27
_WHOLE, _WHOLE_SCORE = 0.9, 0.5
_LEAST_SHARE, _MOST_LEFT_OUT = 0.2, 0.45
_MOST = 0.55
_IF_UNREAL, _NEAR_FIGURE, _FAR_FIGURE = 0.4, 0.7, 0.4
# Words are compared only in the sentences that are nearest as a whole.
_BEST, _BEST_A_LANGUAGE, _ARTICLES_A_LANGUAGE = 30, 6, 50
_NAMING_BONUS, _OPENING_BONUS, _UNRELATED = 0.15, 0.07, 0.2


class Match(NamedTuple):
    statement: Statement
    vector: Vectors
    features: np.ndarray
    score: float
    """Above 0, it tells of the claim."""
    nearness: float
    """In the space in which a day's sentences are grouped into events."""
    share: float
    """Of the claim's words that it says, by weight."""
    doubt: Doubt
    figures: tuple[tuple[Figure, Figure], ...]
    """The claim's and its own, where they count the same thing."""
    names: frozenset[int]
    """Those of the claim that it bears out."""

    @property
    def tells(self) -> bool:
        return self.score > 0 and not self.doubt

    @property
    def retells(self) -> bool:
        """It is about the same event, which is less than bearing out the claim's words."""
        return self.tells or (self.closeness > _SAME_EVENT and not self.doubt)

    @property
    def comes_close(self) -> bool:
        return self.closeness > _CLOSE or self.nearness > _NEAR

    @property
    def closeness(self) -> float:
        return self.score + _FOR_NEARNESS * self.nearness

    @property
    def says_most(self) -> bool:
        """One protest reads much like the next, so it takes this much to gainsay a claim."""
        return self.score > 0 and self.share >= _MOST


class Found(NamedTuple):
    claim: Claim
    nearby: Nearby
    matches: list[Match]
    """The best first."""


class Matcher:
    def __init__(self, corpus: Corpus, scope: Scope, scorer: Scorer) -> None:
        self.reader, self._scorer = Reader(corpus, scope), scorer
        self._vocabulary = Vocabulary()
        self._sample = Sentences(self.reader.sample(), self._vocabulary)

    def find(
        self, text: str, lang: str, days: tuple[date, date], cited: Sequence[Citation] = ()
    ) -> Found:
        """What is cited is compared too, as though it named the day."""
        claim = Claim(text, lang, days, self._vocabulary, self._sample)
        probe = self.reader.encode([text])[0]
        nearby = self.reader.nearby(*days, probe, cited)
        rows = _shortlist(claim, nearby, probe, cited) if claim.words else []
        if not rows:
            return Found(claim, nearby, [])
        sentences = Sentences([nearby.statements[row] for row in rows], self._vocabulary)
        alike = sentences.spread(likeness(claim.terms, sentences.terms, claim.are_names))
        said = _said(claim, sentences, alike)
        ids = np.array([statement.article.id for statement in sentences.statements])
        in_article = np.stack([said[:, ids == own].max(axis=1) for own in ids], axis=1)
        features = _describe(claim, sentences, said, in_article)
        scores, shares = self._scorer.score(features, FEATURES), claim.share(said)
        # An article may name someone once, but the sentence itself must say what was done.
        lacking = 1 - np.where(claim.are_names[:, None], in_article, said)
        left_out = (claim.weights[:, None] * lacking).max(axis=0) / claim.weights.sum()
        matches, main = [], main_names(claim)
        for row, statement in enumerate(sentences.statements):
            score, share, places = float(scores[row]), float(shares[row]), sentences.places_of(row)
            # A short claim has few words to score with, even when all of them are there.
            if share >= _WHOLE and len(claim.words) > 1 and is_of_its_days(claim, statement):
                score = max(score, _WHOLE_SCORE)
            doubt, figures = Doubt.PARTIAL, tuple[tuple[Figure, Figure], ...]()
            names = frozenset[int]()
            if left_out[row] > _MOST_LEFT_OUT:
                doubt = Doubt.OTHER_ACT
            elif score > WORTH_READING and share >= _LEAST_SHARE:
                wording, its_acts = sentences.wordings[row], sentences.acts[places]
                pair = Comparison(claim, wording, its_acts, alike[:, places])
                doubt, figures = pair.doubt(), tuple(pair.figures())
                names = names_held(claim, main, wording, alike[:, places])
                if _is_of_another_day(claim, statement):
                    doubt = Doubt.OTHER_ACT if doubt else Doubt.OTHER_DAY
            vector = nearby.vectors[rows[row]]
            facts = score, float(vector @ probe), share, doubt, figures, names
            matches.append(Match(statement, vector, features[row], *facts))
        return Found(claim, nearby, sorted(matches, key=lambda match: -match.score))


def _shortlist(
    claim: Claim, nearby: Nearby, probe: Vectors, cited: Sequence[Citation]
) -> list[int]:
    """The nearest of all, of each language, and of each article that is related at all."""
    statements = nearby.statements
    nearness = nearby.vectors @ probe + [
        _NAMING_BONUS * any(map(claim.falls_on, s.days)) + _OPENING_BONUS * s.is_opening
        for s in statements
    ]
    rows: list[int] = []
    taken, articles = Counter[str](), set[int]()
    for row in np.argsort(-nearness, kind="stable").tolist():
        article = statements[row].article
        is_new = article.id not in articles and nearness[row] > _UNRELATED
        most = _ARTICLES_A_LANGUAGE if is_new else _BEST_A_LANGUAGE
        # A cited headline may leave its figures to the opening.
        is_cited = statements[row].citation in cited or (
            statements[row].is_opening and any(c.article_id == article.id for c in cited)
        )
        if len(rows) < _BEST or is_cited or taken[article.lang] < most:
            rows.append(row)
            articles.add(article.id)
            taken[article.lang] += 1
    return rows


def _said(claim: Claim, sentences: Sentences, alike: Vectors) -> Vectors:
    """How far each sentence says each word. An opposite counts, so that it can contradict."""
    is_opposite = acts().are_opposite[claim.terms.acts[:, None], sentences.acts]
    alike = np.maximum(alike, is_opposite & ~np.isin(sentences.acts, claim.terms.acts))
    is_fact = (claim.moods != Mood.UNREAL) & ~claim.are_names
    is_unreal = is_fact[:, None] & (sentences.moods == Mood.UNREAL)
    said = sentences.best(alike * np.where(is_unreal, _IF_UNREAL, 1))
    # So does another figure for the same toll, in part.
    rows = (row for row, word in enumerate(claim.words) if word.term.key.isdigit())
    for row, own in zip(rows, claim.figures, strict=True):
        for column, wording in enumerate(sentences.wordings if own.toll else ()):
            for other in (figure for figure in wording.figures if figure.toll == own.toll):
                credit = _FAR_FIGURE if own.rules_out(other) else _NEAR_FIGURE
                said[row, column] = max(said[row, column], credit)
    return said


def _describe(claim: Claim, sentences: Sentences, said: Vectors, in_article: Vectors) -> np.ndarray:
    are_figures = np.array([word.term.key.isdigit() for word in claim.words])
    by_words = (
        np.log1p(claim.weights @ said),
        claim.share(said, ~claim.are_names),
        claim.share(in_article),
        ((claim.weights * claim.are_names)[:, None] * (1 - in_article)).max(axis=0),
        (said[are_figures] > _NEAR_FIGURE).any(axis=0),
        np.log1p([len(wording.words) for wording in sentences.wordings]),
        np.full(said.shape[1], claim.usual),
    )
    by_date = []
    for statement in sentences.statements:
        names_day = any(map(claim.falls_on, statement.days))
        late = claim.days_from(statement.article.published or date.max)
        by_date.append(
            (
                names_day,
                not statement.days and claim.falls_on(statement.last_named),
                statement.is_opening,
                0 if names_day else min(late, DAYS_AFTER + 1),
            )
        )
    return np.column_stack([*by_words, by_date]).astype(float)


def is_of_its_days(claim: Claim, statement: Statement) -> bool:
    if statement.days:
        return any(map(claim.falls_on, statement.days))
    if statement.is_in_chronology:
        return claim.falls_on(statement.last_named)
    return claim.falls_on(statement.story_day) or claim.falls_on(statement.article.published)


def _is_of_another_day(claim: Claim, statement: Statement) -> bool:
    """On the day itself, a paper may well name only the days that led up to it."""
    if statement.is_in_chronology and not statement.is_opening:
        return not is_of_its_days(claim, statement)
    days = (*statement.days, statement.article.published)
    return bool(statement.days) and not any(map(claim.falls_on, days))
