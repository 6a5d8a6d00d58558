"""What the articles say of a timeline: who reported each entry, and what else they offer."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache, partial

import numpy as np

from tlsdesk.domain.articles import Topic
from tlsdesk.domain.methods import Method
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.reporting import Reporting
from tlsdesk.domain.timelines import Entry, RunSettings, Timeline
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.store import topics
from tlsdesk.store.lessons import current_lesson
from tlsdesk.store.nearby import nearby, sample_vectors
from tlsdesk.store.project import Project
from tlsdesk.timeline.learning.sentence_features import describe_sentences
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.reporting import report_on
from tlsdesk.timeline.summarizers.learned import sentence_scores
from tlsdesk.workspace.drafting import TopicRuns

_MOST_ALTERNATIVES = 7
_DAYS_A_BATCH = 30
_REPEATS = 0.9


def _topic_of(project: Project, timeline: Timeline) -> Topic:
    return next(topic for topic in topics.all_topics(project) if topic.name == timeline.topic)


def reporting(project: Project, timeline: Timeline, progress: Progress) -> dict[int, Reporting]:
    """By entry id."""
    topic = _topic_of(project, timeline)
    sample = sample_vectors(project, topic.id)
    centre = np.zeros(builtin_encoder().dimensions, np.float32)
    if sample:
        centre = unit_rows(from_bytes(sample).mean(axis=0)[None])[0]
    around = lru_cache(1)(partial(nearby, project, topic.id))
    found = {}
    for done, entry in enumerate(timeline.entries):
        progress("Comparing languages", done, len(timeline.entries))
        statements = around(entry.day, entry.when.last_day)
        found[entry.id] = report_on(entry, statements, list(topic.articles_by_language), centre)
    return found


def alternatives(
    project: Project, timeline: Timeline, days: Iterable[date], progress: Progress
) -> dict[date, list[Entry]]:
    """Each day's best sentences by the default method, untranslated."""
    runs = TopicRuns(project, _topic_of(project, timeline), progress)
    settings = runs.completed(timeline.settings or RunSettings(timeline.lang))
    sources = runs.drafter.sources(settings.sources, settings.keywords)
    finder = runs.drafter.finder(settings.sources, settings.keywords)
    scorer = with_lesson("sentences", current_lesson(project))
    found: dict[date, list[Entry]] = {day: [] for day in days}
    wanted = list(found)
    for first in range(0, len(wanted), _DAYS_A_BATCH):
        batch = wanted[first : first + _DAYS_A_BATCH]
        pools = list(filter(None, (finder.for_day(day, "both", strict=True) for day in batch)))
        if not pools:
            continue
        described = describe_sentences(pools, sources, timeline.lang, None, progress)
        scores, vectors = sentence_scores(described, scorer), described.vectors
        for rows in described.rows:
            chosen: list[int] = []
            for row in rows.start + np.argsort(-scores[rows], kind="stable"):
                is_new = (vectors[chosen] @ vectors[row]).max(initial=0) < _REPEATS
                if is_new and len(chosen) < _MOST_ALTERNATIVES:
                    chosen.append(row)
            day = described.candidates[rows.start].day
            found[day] = [described.candidates[row].as_entry() for row in chosen]
    return found


def important_days(project: Project, truth: Timeline, progress: Progress) -> list[Entry]:
    """The default draft's lines, untranslated, the most important first."""
    runs = TopicRuns(project, _topic_of(project, truth), progress)
    entries, _ = runs.run(RunSettings(truth.lang, translator="none", method=Method()))
    return sorted(entries, key=lambda entry: -entry.importance)
