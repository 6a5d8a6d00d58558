"""Examples to learn from: a project's ground truths, and the entries that were judged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.timelines import Status, Timeline, TimelineKind
from tlsdesk.evaluate.profiles import profile_named
from tlsdesk.evaluate.rouge import Overlap
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import topics
from tlsdesk.timeline.events import translated
from tlsdesk.timeline.learning.day_features import day_features
from tlsdesk.timeline.learning.rulings import draft_rulings, truth_rulings
from tlsdesk.timeline.learning.sentence_features import DescribedDays, describe_sentences
from tlsdesk.timeline.learning.trainer import FOLDS, Examples
from tlsdesk.timeline.write.strategies import Days
from tlsdesk.workspace.timelines.runs import TopicRuns
from tlsdesk.workspace.translation import translation_service

_DAYS_A_BLOCK = 7
# An accepted sentence's worth, on the scale of overlap with a ground truth.
_ACCEPTED = 0.3


class Example(NamedTuple):
    topic: str
    model: str
    examples: Examples


def project_examples(project: Project, translator: str, progress: Progress) -> Iterator[Example]:
    for topic in topics.all_topics(project):
        if not topic.article_count:
            continue
        runs = TopicRuns(project, topic, progress)
        for group in _teaching_timelines(project, topic.id):
            progress(f"Studying {topic.name}", 0, 0)
            try:
                teacher = _Teacher(project, runs, group, translator, progress)
            except InputError:  # The articles that it drew on are all gone or excluded.
                continue
            yield from (Example(topic.name, "days", found) for found in teacher.days())
            yield from (Example(topic.name, "sentences", found) for found in teacher.sentences())


def _teaching_timelines(project: Project, topic_id: int) -> list[list[Timeline]]:
    """Each ground truth alone, and the judged drafts of each language together."""
    truths, drafts = [], defaultdict(list)
    for header in timelines.timeline_headers(project, topic_id=topic_id):
        timeline = timelines.load_timeline(project, header.id)
        if timeline.kind == TimelineKind.GROUND_TRUTH:
            truths += [[timeline]] if timeline.entries else []
        elif any(entry.status != Status.PROPOSED for entry in timeline.entries):
            drafts[timeline.lang].append(timeline)
    return [*drafts.values(), *truths]


def _folds(days: Sequence[date]) -> np.ndarray:
    return np.array([day.toordinal() // _DAYS_A_BLOCK % FOLDS for day in days])


class _Teacher:
    def __init__(
        self,
        project: Project,
        runs: TopicRuns,
        group: Sequence[Timeline],
        translator: str,
        progress: Progress,
    ) -> None:
        latest = group[0]
        self._events = runs.events_of(latest)
        self._sources = self._events.sources
        self._service = translation_service(project, latest.lang, translator, progress)
        self._lang, self._progress = latest.lang, progress
        self._rulings = (
            truth_rulings(latest, self._sources.days)
            if latest.kind == TimelineKind.GROUND_TRUTH
            else draft_rulings(group)
        )
        self._length = len(self._rulings.lines) or latest.day_count
        self._period = {entry.day for entry in latest.entries}.union(self._rulings.days)

    def days(self) -> Iterator[Examples]:
        ruled, first, last = self._rulings.days, min(self._period), max(self._period)
        days = [day for day in self._sources.days if first <= day <= last]
        rows = [row for row, day in enumerate(days) if day in ruled]
        labels = np.array([ruled[days[row]] for row in rows], float)
        if len(set(labels)) == 2:
            features = day_features(self._sources, self._lang, days, self._length)
            yield Examples(features[rows], labels, _folds(days)[rows], (30 / self._length) ** 0.5)

    def sentences(self) -> Iterator[Examples]:
        wanted = sorted({*self._rulings.lines, *(day for day, _ in self._rulings.quotes)})
        if days := list(self._events.on(wanted)):
            described = describe_sentences(days, self._sources, self._lang, self._progress)
            if self._rulings.lines:
                yield from self._by_overlap(days, described)
            else:
                yield from self._by_verdict(described)

    def _by_verdict(self, described: DescribedDays) -> Iterator[Examples]:
        verdicts = self._rulings.quotes
        keys = [(c.day, c.passage.text) for c in described.candidates]
        rows = [row for row, key in enumerate(keys) if key in verdicts]
        labels = np.array([_ACCEPTED * verdicts[keys[row]] for row in rows])
        if len(set(labels)) == 2:
            yield Examples(described.features[rows], labels, _folds([keys[row][0] for row in rows]))

    def _by_overlap(self, days: Days, described: DescribedDays) -> Iterator[Examples]:
        counted = profile_named("content", self._lang).counted
        for day, span in zip(translated(self._service, days), described.rows, strict=True):
            rows = [row for row, candidate in enumerate(day) if candidate.lang == self._lang]
            if len(rows) > 1:
                words = [counted(day[row].text) for row in rows]
                truth = counted(" ".join(self._rulings.lines[day[0].day]))
                single, pairs = (Overlap(words, [[truth]], n).pairwise_f1()[:, 0] for n in (1, 2))
                yield Examples(
                    described.features[span][rows],
                    (single + pairs) / 1.5,
                    _folds([day[0].day] * len(rows)),
                    len(rows) ** -0.5,
                )
