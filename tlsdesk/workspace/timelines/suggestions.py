"""What the articles offer that a timeline lacks: other sentences, and other days."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Entry, RunSettings, Timeline
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines.lessons import current_lesson
from tlsdesk.timeline.learning.sentence_features import describe_sentences
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.summarizers.learned import sentence_scores
from tlsdesk.workspace.timelines.drafts import TopicRuns

_MOST_ALTERNATIVES = 7
_DAYS_A_BATCH = 30
_REPEATS = 0.9


def alternatives(
    project: Project, topic: Topic, timeline: Timeline, days: Iterable[date], progress: Progress
) -> dict[date, list[Entry]]:
    """Each day's best sentences by the default method, untranslated."""
    runs = TopicRuns(project, topic, progress)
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


def important_days(
    project: Project, topic: Topic, truth: Timeline, progress: Progress
) -> list[Entry]:
    """The default draft's lines, untranslated, the most important first."""
    runs = TopicRuns(project, topic, progress)
    entries, _ = runs.run(RunSettings(truth.lang, translator="none", method=Method()))
    return sorted(entries, key=lambda entry: -entry.importance)
