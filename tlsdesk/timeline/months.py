"""Events for which the articles give only a month."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

import numpy as np

from tlsdesk.dates.expressions import bare_words
from tlsdesk.dates.grammar import tense_marker
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.text.folding import Folded, fold
from tlsdesk.text.self_containment import is_background, looks_ahead, self_sufficiency
from tlsdesk.timeline.candidates import Candidate, Candidates
from tlsdesk.timeline.grouping import SAME_EVENT
from tlsdesk.timeline.period import looks_back
from tlsdesk.timeline.stages import Story

_MOST_ARTICLES = 500
# Further into a sentence, a month mostly dates its background.
_OPENING_CHARACTERS = 20
_STANDS_WELL = 0.7


def month_lines(story: Story, scope: Scope) -> Iterator[Candidate]:
    """A line for each month whose event no day tells of. The most often told come first."""
    candidates, encode = story.candidates, builtin_encoder().encode
    is_open = scope.start or looks_back(candidates.sources)
    earliest = date.min if is_open else story.days[0].replace(day=1)
    months = defaultdict(list)
    for sentence in _stated(candidates):
        if sentence.day >= earliest and scope.covers(sentence.day):
            months[sentence.day].append(sentence)
    for month, told in sorted(months.items(), key=lambda item: (-len(item[1]), item[0])):
        days = (day for day in story.days if day.replace(day=1) == month)
        dated = [sentence.text for day in candidates.on(days) for sentence in day]
        placed = candidates.sources.space.place(encode([*(s.text for s in told), *dated], ""))
        near = placed[: len(told)] @ placed.T
        is_new = near[:, len(told) :].max(axis=1, initial=0) < SAME_EVENT
        if is_new.any():
            yield told[int(np.where(is_new, near[:, : len(told)].sum(axis=1), -np.inf).argmax())]


def _stated(candidates: Candidates) -> Iterator[Candidate]:
    """Plain statements on the topic that open with a month, and name no other time."""
    sources, corpus = candidates.sources, candidates.corpus
    held = sources.articles
    best = np.lexsort((held.ids, -held.weights))
    articles = sources.facts(held.ids[best[held.on_topic[best]][:_MOST_ARTICLES]].tolist())
    ids = list(articles)
    periods = corpus.periods(ids)
    times = Counter(r[:2] for r in (*periods, *(r for i in ids for r in sources.references_of(i))))
    months = {
        r[:2]: r
        for r in periods
        if "-" in r.period and r.offset <= _OPENING_CHARACTERS and times[r[:2]] == 1
    }
    wanted = defaultdict(list)
    for article_id, position in months:
        wanted[article_id].append(position)
    for passage in corpus.passages(wanted):
        article, reference = articles[passage.article_id], months[passage[:2]]
        month, lang = date.fromisoformat(f"{reference.period}-01"), article.lang
        text, cut = " ".join(passage.text.split()), max(0, reference.offset)
        folded = Folded(text)
        is_told = reference.offset < 0 or tense_marker(lang, "past").search(bare_words(folded))
        is_framed = is_background(fold(passage.text[:cut]), fold(passage.text[cut:]), lang)
        if (
            is_told
            and month <= (article.published or month)
            and sources.keyword_pattern.search(folded.text)
            and not (is_framed or looks_ahead(folded.text, lang))
            and self_sufficiency(text, folded.text, lang) >= _STANDS_WELL
        ):
            weight = sources.weight_of(article.id)
            yield Candidate(month, article, weight, passage, (), text, lang, None, Precision.MONTH)
