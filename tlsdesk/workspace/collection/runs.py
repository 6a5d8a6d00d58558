"""Run a collection: feed the queue to the crawler, and save each result as it comes."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tlsdesk.domain.corpus.collections import (
    CONSENT,
    UNDATED,
    CollectReport,
    Outcome,
    Task,
    TaskKind,
)
from tlsdesk.domain.corpus.imports import Choices, ImportReport
from tlsdesk.domain.errors import InputError, ProjectError
from tlsdesk.domain.progress import Progress
from tlsdesk.ingest.parsers.page_notices import wall
from tlsdesk.ingest.web.crawler import Crawler, crawling
from tlsdesk.ingest.web.results import Result
from tlsdesk.ingest.web.wayback import for_archive
from tlsdesk.store.articles import articles
from tlsdesk.store.collection import queue
from tlsdesk.store.file import journal
from tlsdesk.store.imports.log import Import
from tlsdesk.store.topics import topics
from tlsdesk.system.offline import require_network
from tlsdesk.workspace.collection.budget import spend_budget
from tlsdesk.workspace.imports.documents import ERASED, Saver

_POLL_SECONDS = 0.1
_LULL_SECONDS = 3


class Run:
    def __init__(
        self, run: Import, topic: str, topic_id: int, ids: list[int], *, uses_archive: bool = False
    ) -> None:
        project, self._run, self._saver = run.project, run, Saver(run, ImportReport(), Choices())
        self._project, self._topic, self._topic_id, self._ids = project, topic, topic_id, ids
        self._collected = queue.collected_before(project)
        self._rests = queue.rests(project)
        self._touched: set[int] = set()
        self._searches = self._done = 0
        self._uses_archive, self._source = uses_archive, ""

    def finish(self, progress: Progress) -> CollectReport:
        try:
            with crawling(self._rests) as crawler:
                self._work_through(crawler, progress)
        except BaseException:
            with suppress(ProjectError):  # It would hide what stopped the run.
                self._conclude("Collect from the web (stopped)")
            raise
        return self._conclude("Collect from the web")

    def _work_through(self, crawler: Crawler, progress: Progress) -> None:
        with self._project.transaction():
            self._enqueue(crawler, queue.waiting(self._project, self._ids))
        last_result = time.monotonic()
        while crawler.pending:
            is_lull = time.monotonic() - last_result > _LULL_SECONDS
            progress(self._stage(is_lull=is_lull), self._done, self._done + crawler.pending)
            require_network()
            if results := crawler.results(_POLL_SECONDS):
                last_result = time.monotonic()
                with self._project.transaction():
                    self._check_topic()
                    for result in results:
                        self._enqueue(crawler, self._save(result))
                    queue.save_rests(self._project, self._rests)

    def _check_topic(self) -> None:
        if not queue.has_topic(self._project, self._ids[0]):
            raise InputError(f"Collecting stopped, because {self._topic} was deleted")

    def _stage(self, *, is_lull: bool) -> str:
        resting = [host for host, until in list(self._rests.items()) if until > time.time()]
        if is_lull and resting:
            return f"Waiting, as {resting[-1]} asked"
        return f"Searching {self._source}" if self._searches else "Fetching articles"

    def _enqueue(self, crawler: Crawler, tasks: Sequence[Task]) -> None:
        for task in tasks:
            self._touched.add(task.id)
            if task.kind == TaskKind.PAGE and self._is_held(task.url):
                self._settle(replace(task, outcome=Outcome.ADDED), self._collected[task.url])
            else:
                if task.kind == TaskKind.SEARCH:
                    self._searches, self._source = self._searches + 1, task.source.label
                crawler.add(task)

    def _is_held(self, url: str) -> bool:
        """Not if an earlier release kept a wall as its article."""
        article_id = self._collected.get(url)
        if article_id and (demand := wall(articles.article(self._project, article_id).text)):
            queue.block(self._project, article_id, f"the site asked for {demand}")
            return False
        return bool(article_id)

    def _save(self, result: Result) -> list[Task]:
        """Gives the tasks that follow from it."""
        if self._uses_archive and (look_up := for_archive(result.task)):
            result = Result(look_up)
        project, task = self._project, result.task
        self._searches -= task.kind == TaskKind.SEARCH
        self._done += task.outcome != Outcome.WAITING
        if not queue.is_waiting(project, task):
            return []
        if result.article:
            document, analysis = result.article
            if saved := self._saver.save(self._topic_id, [document], {document: analysis}):
                self._settle(task, saved[0].article_id, is_new=saved[0].is_new)
            else:
                bare = replace(task, title="", summary="", may_retry=False)
                queue.update(project, replace(bare, outcome=Outcome.FAILED, detail=ERASED))
            return []
        queue.update(project, task)
        if task.outcome == Outcome.WAITING:
            return [task]
        following = queue.add(project, task.collection_id, result.listed, task.id)
        if task.kind == TaskKind.SEARCH:
            following += spend_budget(project, task.collection_id, task.lang)
        return following

    def _settle(self, task: Task, article_id: int, *, is_new: bool = False) -> None:
        project, task = self._project, replace(task, article_id=article_id)
        if task.outcome == Outcome.ADDED:
            self._collected[task.url] = article_id
            if not (self._run.add_articles(self._topic_id, [article_id], [])[0] or is_new):
                task = replace(task, outcome=Outcome.DUPLICATE, detail="")
        if bettered := queue.stand_ins(project, task):
            with journal.beside_edits(project, self._run.author()):
                topics.remove_articles(project, self._topic_id, bettered)
        queue.update(project, task)

    def _conclude(self, name: str) -> CollectReport:
        report = CollectReport(self._topic)
        with self._project.transaction():
            for task in queue.log(self._project, self._ids):
                report.resumable += task.can_resume
                if task.id in self._touched:
                    counts = report.pages if task.kind == TaskKind.PAGE else report.listings
                    counts[task.outcome] += 1
                    report.needs_consent |= task.may_retry and CONSENT in task.detail
                    report.undated += task.outcome == Outcome.ADDED and task.detail == UNDATED
            queue.save_rests(self._project, self._rests)
            self._run.outcome = f"{self._topic}: {report}"
            journal.note(self._project, name, self._run.outcome)
        return report
