"""Compare a topic's timelines with its new articles. It loads the heavy libraries."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.news import News, NewsItem
from tlsdesk.domain.timeline.timelines import Entry, RunSettings, Timeline
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports.fresh_corpus import FreshCorpus
from tlsdesk.timeline.news import Comparison, lines_a_day, on_topic
from tlsdesk.timeline.support.reporting import reporter
from tlsdesk.workspace.articles.annotations import retag
from tlsdesk.workspace.names.corpus import NamedCorpus
from tlsdesk.workspace.timelines.runs import TopicRuns
from tlsdesk.workspace.translation import translated_by, translation_service


class _NamedFreshCorpus(NamedCorpus, FreshCorpus):
    pass


class TopicNews:
    def __init__(
        self, project: Project, topic: Topic, ids: Sequence[int], progress: Progress
    ) -> None:
        retag(project, progress)
        self._project, self._topic, self._progress = project, topic, progress
        self._fresh = _NamedFreshCorpus(project, topic, progress)
        self._fresh.ids = ids
        self._on_topic = on_topic(self._fresh)
        report = partial(reporter, languages=list(topic.articles_by_language), progress=progress)
        whole = StoredCorpus(project, topic.id)
        self._comparison = Comparison(
            self._fresh, cache(report(self._fresh)), cache(report(whole)), self._fresh.count_of_all
        )

    def of(self, timeline: Timeline) -> News:
        settings = timeline.settings or RunSettings(timeline.lang)
        items = self._comparison.items(timeline, self._drafted(settings))
        return News(timeline, len(self._fresh.articles()), self._translated(items, settings))

    def _drafted(self, settings: RunSettings) -> list[Entry]:
        """By the default method, on the timeline's subject, period and sources."""
        wanted = replace(
            settings,
            dates=None,
            ratio=None,
            sentences=lines_a_day(self._on_topic),
            translator="none",
            method=Method(),
        )
        try:
            runs = TopicRuns(
                self._project, self._topic, self._progress, focus=wanted, corpus=self._fresh
            )
            plan, ids = runs.plan(wanted), frozenset(article.id for article in self._on_topic)
            return runs.draft(plan._replace(scope=replace(plan.scope, article_ids=ids)))[0]
        except InputError:  # They say nothing of its subject or its period.
            return []

    def _translated(self, items: Sequence[NewsItem], settings: RunSettings) -> tuple[NewsItem, ...]:
        service = translation_service(
            self._project, settings.target, settings.translator, self._progress, self._topic.id
        )
        new = [item.rival or item.entry for item in items if item.rival or not item.entry.id]
        done = iter(translated_by(service, new))
        return tuple(
            replace(item, rival=next(done))
            if item.rival
            else replace(item, entry=item.entry if item.entry.id else next(done))
            for item in items
        )
