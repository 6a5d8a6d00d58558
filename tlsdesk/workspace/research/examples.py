"""Examples to learn from: a project's ground truths, and the entries that were judged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.timelines import Status, Timeline, TimelineKind
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.evaluate.profiles import profile_named
from tlsdesk.evaluate.rouge import Overlap
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import topics
from tlsdesk.timeline.candidates import Candidates, Day, translated
from tlsdesk.timeline.learning.day_features import day_features
from tlsdesk.timeline.learning.event_features import describe_events
from tlsdesk.timeline.learning.rulings import Rulings, draft_rulings, truth_rulings
from tlsdesk.timeline.learning.sentence_features import DescribedDays, describe_sentences
from tlsdesk.timeline.learning.trainer import FOLDS, Examples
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
                candidates = runs.candidates_of(group[0])
            except InputError:  # The articles that it drew on are all gone or excluded.
                continue
            service = translation_service(project, group[0].lang, translator, progress)
            yield from (
                Example(topic.name, *e) for e in _examples(group, candidates, service, progress)
            )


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


def _examples(
    group: Sequence[Timeline],
    candidates: Candidates,
    service: TranslationService,
    progress: Progress,
) -> Iterator[tuple[str, Examples]]:
    latest, sources = group[0], candidates.sources
    is_truth = latest.kind == TimelineKind.GROUND_TRUTH
    rulings = truth_rulings(latest, sources.days) if is_truth else draft_rulings(group)
    length = len(rulings.lines) or latest.day_count
    period = sorted({entry.day for entry in latest.entries}.union(rulings.days))
    days = [day for day in sources.days if period[0] <= day <= period[-1]]
    rows = [row for row, day in enumerate(days) if day in rulings.days]
    labels = np.array([rulings.days[days[row]] for row in rows], float)
    events = None
    if len(set(labels)) == 2:
        features, events = day_features(candidates, latest.lang, days, length, progress)
        yield "days", Examples(features[rows], labels, _folds(days)[rows], (30 / length) ** 0.5)
    if told := list(candidates.on(sorted({*rulings.lines, *(day for day, _ in rulings.quotes)}))):
        if not (events and all(day[0].day in events.events.days for day in told)):
            events = describe_events(candidates, told, progress)
        described = describe_sentences(told, events, latest.lang, progress)
        if rulings.lines:
            found = _by_overlap(translated(service, told), described, rulings, latest.lang)
        else:
            found = _by_verdict(described, rulings)
        yield from (("sentences", examples) for examples in found)


def _by_verdict(described: DescribedDays, rulings: Rulings) -> Iterator[Examples]:
    keys = [(c.day, c.passage.text) for c in described.candidates]
    rows = [row for row, key in enumerate(keys) if key in rulings.quotes]
    labels = np.array([_ACCEPTED * rulings.quotes[keys[row]] for row in rows])
    if len(set(labels)) == 2:
        yield Examples(described.features[rows], labels, _folds([keys[row][0] for row in rows]))


def _by_overlap(
    days: Sequence[Day], described: DescribedDays, rulings: Rulings, lang: str
) -> Iterator[Examples]:
    counted = profile_named("content", lang).counted
    for day, span in zip(days, described.rows, strict=True):
        rows = [row for row, candidate in enumerate(day) if candidate.lang == lang]
        if len(rows) > 1:
            words = [counted(day[row].text) for row in rows]
            truth = counted(" ".join(rulings.lines[day[0].day]))
            single, pairs = (Overlap(words, [[truth]], n).pairwise_f1()[:, 0] for n in (1, 2))
            labels, folds = (single + pairs) / 1.5, _folds([day[0].day] * len(rows))
            yield Examples(described.features[span][rows], labels, folds, len(rows) ** -0.5)
