"""Collect articles from the web."""

from tlsdesk.domain.corpus.collections import (
    CollectPlan,
    CollectReport,
    CollectRequest,
    Gap,
    NewsSearch,
    SearchSource,
    Task,
    TaskKind,
    new_search,
)
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.collection import gaps, queue
from tlsdesk.store.file import journal
from tlsdesk.store.imports.log import importing
from tlsdesk.store.topics import keywords
from tlsdesk.system.offline import require_network
from tlsdesk.workspace.collection.plans import Planning


class Collecting(Planning):
    def collect(
        self, request: CollectRequest, topic: str | None = None, *, progress: Progress = silent
    ) -> CollectReport:
        """Uses the network. Saves as it goes, so `resume_collection` finishes it after a stop."""
        require_network()
        return self._start(self.plan_collection(request, topic), [], progress)

    def repeat_collection(
        self, topic: str | None = None, *, progress: Progress = silent
    ) -> CollectReport:
        """Uses the network, for the last search from its last day to today, and the last feeds."""
        require_network()
        plan = self.plan_repeat(topic)
        return self._start(plan, list(self._recently_unfinished(self.topic(topic).id)), progress)

    def _start(self, plan: CollectPlan, earlier: list[int], progress: Progress) -> CollectReport:
        from tlsdesk.workspace.collection.runs import Run

        request, search = plan.request, plan.request.search
        tasks = [
            *(new_search(search.source, *query) for query in plan.queries if search),
            *(Task(TaskKind.FEED, url) for url in request.feeds),
            *(Task(TaskKind.PAGE, url) for url in request.urls),
        ]
        look_ups = self._look_ups(plan.topic) if plan.dead_links else []
        with importing(self._project, "The web") as run:
            with self._project.transaction():
                topic_id = run.topic(plan.topic)
                if search and not keywords.read_keywords(self._project, topic_id):
                    run.add_keywords(topic_id, _as_keywords(search))
                collection_id = queue.begin(self._project, topic_id, search)
                queue.add(self._project, collection_id, tasks)
                queue.renew(self._project, collection_id, look_ups)
                queue.retry(self._project, earlier)
            ids = [collection_id, *earlier]
            return Run(run, plan.topic, topic_id, ids, uses_archive=request.wayback).finish(
                progress
            )

    def resume_collection(
        self, topic: str | None = None, *, progress: Progress = silent
    ) -> CollectReport:
        """Uses the network, for what still waits and what failed for a passing reason."""
        require_network()
        from tlsdesk.workspace.collection.runs import Run

        held = self.topic(topic)
        with self._project.transaction():
            ids = list(queue.unfinished(self._project, held.id))
            if not ids:
                raise InputError(f"{held.name} has no collection to resume")
            queue.retry(self._project, ids)
        with importing(self._project, "The web") as run:
            return Run(run, held.name, held.id, ids).finish(progress)

    def unfinished_collection(self, topic: str | None = None) -> int:
        """How many searches, feeds and pages `resume_collection` would start with."""
        return queue.unfinished(self._project, self._one_topic_id(topic)).total()

    def collection_was_interrupted(self, topic: str | None = None) -> bool:
        """Whether the queue holds anything that has not been tried."""
        topic_id = self._one_topic_id(topic)
        return bool(queue.unfinished(self._project, topic_id, with_retries=False))

    def discard_collection(self, topic: str | None = None) -> None:
        """Empties the queue. The articles and the log stay."""
        held = self.topic(topic)
        with self._project.transaction():
            if ids := list(queue.unfinished(self._project, held.id)):
                queue.discard(self._project, ids)
                journal.note(self._project, "Empty the collection queue", held.name)

    def collection_log(self, topic: str | None = None) -> list[Task]:
        """Every search, feed and page, the earliest first."""
        ids = queue.collections(self._project, self._one_topic_id(topic))
        return queue.log(self._project, ids)

    def collection_gaps(self, topic: str | None = None) -> list[Gap]:
        """Days that were searched in vain or only in part, by language and then by day."""
        return gaps.gaps(self._project, self._one_topic_id(topic))


def _as_keywords(search: NewsSearch) -> list[Keyword]:
    is_english = search.source == SearchSource.GDELT
    return [
        Keyword(phrase.removeprefix("-"), "en" if is_english else lang, phrase.startswith("-"))
        for lang, phrases in search.keywords.items()
        for phrase in phrases
    ]
