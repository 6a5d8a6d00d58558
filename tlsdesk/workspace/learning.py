"""Learn from a project's ground truths, and from the entries that were accepted or rejected."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.comparisons import Gain
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timelines import RunSettings, Status, Timeline, TimelineKind, lines_by_day
from tlsdesk.evaluate.profiles import profile_named
from tlsdesk.evaluate.rouge import Overlap
from tlsdesk.store import lessons, timelines, topics
from tlsdesk.store.project import Project
from tlsdesk.timeline.candidates import translated
from tlsdesk.timeline.learning.day_features import day_features
from tlsdesk.timeline.learning.fitting import FOLDS, Examples, adapt
from tlsdesk.timeline.learning.sentence_features import describe_sentences
from tlsdesk.timeline.learning.weights import MODELS, shipped
from tlsdesk.workspace.drafting import TopicRuns
from tlsdesk.workspace.translating import translation_service

_DAYS_A_BLOCK = 7
_FEWEST_EXAMPLES = 8
# A verdict on a sentence, on the scale of its overlap with a ground truth.
_VERDICTS = {Status.ACCEPTED: 0.3, Status.REJECTED: 0.0}


class Example(NamedTuple):
    topic: str
    model: str
    examples: Examples


def learn(project: Project, progress: Progress) -> list[Gain]:
    """A correction is kept only if it does better on days that it has not seen."""
    # Translating every candidate would take a neural engine hours, so only native ones teach.
    found = list(project_examples(project, "none", progress))
    lesson = {}
    gains: list[Gain] = []
    for name in MODELS:
        groups = [example.examples for example in found if example.model == name]
        if sum(len(group.labels) for group in groups) >= _FEWEST_EXAMPLES:
            progress("Learning", len(gains), len(MODELS))
            scorer, gain = adapt(name, shipped(name), groups)
            gains.append(gain)
            if gain.is_kept:
                lesson[name] = {"linear": scorer.linear}
    if not gains:
        raise InputError(
            "There is too little to learn from; "
            "import a ground truth, or accept and reject more entries"
        )
    if lesson and lesson != lessons.current_lesson(project):
        with project.transaction():
            lessons.add_lesson(project, lesson)
    return gains


def project_examples(project: Project, translator: str, progress: Progress) -> Iterator[Example]:
    for topic in topics.all_topics(project):
        runs = TopicRuns(project, topic, progress)
        for header in (
            timelines.timeline_headers(project, topic_id=topic.id) if topic.article_count else ()
        ):
            timeline = timelines.load_timeline(project, header.id)
            if timeline.kind == TimelineKind.GROUND_TRUTH or any(
                e.status in _VERDICTS for e in timeline.entries
            ):
                progress(f"Studying {topic.name}", 0, 0)
                teacher = _Teacher(project, runs, timeline, translator, progress)
                yield from (Example(topic.name, "days", group) for group in teacher.days())
                yield from (
                    Example(topic.name, "sentences", group) for group in teacher.sentences()
                )


def _folds(days: Sequence[date]) -> np.ndarray:
    return np.array([day.toordinal() // _DAYS_A_BLOCK % FOLDS for day in days])


class _Teacher:
    def __init__(
        self,
        project: Project,
        runs: TopicRuns,
        timeline: Timeline,
        translator: str,
        progress: Progress,
    ) -> None:
        settings = runs.completed(timeline.settings or RunSettings(timeline.lang))
        self._sources = runs.drafter.sources(settings.sources, settings.keywords)
        self._finder = runs.drafter.finder(settings.sources, settings.keywords)
        self._service = translation_service(project, timeline.lang, translator, progress)
        self._timeline, self._progress = timeline, progress
        self._is_truth = timeline.kind == TimelineKind.GROUND_TRUTH
        self._judged = [entry for entry in timeline.entries if entry.status in _VERDICTS]
        self._lines = lines_by_day(timeline.entries if self._is_truth else self._judged)

    def days(self) -> Iterator[Examples]:
        """A ground truth rules on every day of its period; a draft only on those judged."""
        first, last = self._timeline.entries[0].day, self._timeline.entries[-1].day
        days = [day for day in self._sources.days() if first <= day <= last]
        judged = {entry.day for entry in self._judged}
        rows = [row for row, day in enumerate(days) if self._is_truth or day in judged]
        labels = np.array([days[row] in self._lines for row in rows], float)
        if len(set(labels)) == 2:
            features = day_features(
                self._sources, self._timeline.lang, days, self._timeline.day_count
            )
            yield Examples(
                features[rows], labels, _folds(days)[rows], (30 / self._timeline.day_count) ** 0.5
            )

    def sentences(self) -> Iterator[Examples]:
        wanted = sorted(self._lines if self._is_truth else {entry.day for entry in self._judged})
        days = list(
            filter(None, (self._finder.for_day(day, "both", strict=True) for day in wanted))
        )
        if not days:
            return
        described = describe_sentences(
            days, self._sources, self._timeline.lang, None, self._progress
        )
        if not self._is_truth:
            verdicts = {
                (e.day, e.citations[0].quote): _VERDICTS[e.status]
                for e in self._judged
                if e.citations
            }
            keys = [(c.day, c.passage.text) for c in described.candidates]
            rows = [row for row, key in enumerate(keys) if key in verdicts]
            labels = np.array([verdicts[keys[row]] for row in rows])
            if len(set(labels)) == 2:
                yield Examples(
                    described.features[rows], labels, _folds([keys[row][0] for row in rows])
                )
            return
        counted = profile_named("content", self._timeline.lang).counted
        for day, span in zip(translated(self._service, days), described.rows, strict=True):
            rows = [
                row for row, candidate in enumerate(day) if candidate.lang == self._timeline.lang
            ]
            if len(rows) > 1:
                words, truth = (
                    [counted(day[row].text) for row in rows],
                    counted(" ".join(self._lines[day[0].day])),
                )
                single, pairs = (Overlap(words, [[truth]], n).pairwise_f1()[:, 0] for n in (1, 2))
                labels = (single + pairs) / 1.5
                yield Examples(
                    described.features[span][rows],
                    labels,
                    _folds([day[0].day] * len(rows)),
                    len(rows) ** -0.5,
                )
