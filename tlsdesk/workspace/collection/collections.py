"""Collect articles from the web."""

from tlsdesk.domain.corpus.collections import (
    CollectPlan,
    CollectReport,
    CollectRequest,
    Gap,
    NewsSearch,
    Task,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.collection import gaps, queue
from tlsdesk.store.file import journal
from tlsdesk.store.topics import topics
from tlsdesk.system.offline import require_network
from tlsdesk.workspace.project.topics import OpenProject


class Collecting(OpenProject):
    def usual_search(self, topic: str) -> NewsSearch:
        """The keywords, range and budget that a search has unless it is given others."""
        from tlsdesk.workspace.collection.plans import completed

        return completed(self._project, topics.find_topic(self._project, topic), NewsSearch())

    def usual_feeds(self, topic: str) -> list[str]:
        """The feeds that were last read for the topic."""
        return queue.feeds(self._project, topics.find_topic(self._project, topic) or 0)

    def plan_collection(self, request: CollectRequest, topic: str | None = None) -> CollectPlan:
        """What `collect` would send. The topic may be a new one."""
        from tlsdesk.workspace.collection.plans import plan

        if topic is None and not self.topics():
            raise InputError("The project has no topic yet; name one to collect for")
        topic_id = None if topic is None else topics.find_topic(self._project, topic)
        if topic is None or topic_id:
            held = self.topic(topic)
            topic, topic_id = held.name, held.id
        return plan(self._project, topic, topic_id, request)

    def collect(
        self, request: CollectRequest, topic: str | None = None, *, progress: Progress = silent
    ) -> CollectReport:
        """Uses the network. Saves as it goes, so `resume_collection` finishes it after a stop."""
        require_network()
        from tlsdesk.workspace.collection.runs import collect

        return collect(self._project, self.plan_collection(request, topic), progress)

    def resume_collection(
        self, topic: str | None = None, *, progress: Progress = silent
    ) -> CollectReport:
        """Uses the network, for what still waits and what failed for a passing reason."""
        require_network()
        from tlsdesk.workspace.collection.runs import resume

        held = self.topic(topic)
        return resume(self._project, held.name, held.id, progress)

    def unfinished_collection(self, topic: str | None = None) -> int:
        """How many searches, feeds and pages `resume_collection` would start with."""
        return queue.unfinished(self._project, self._one_topic(topic)).total()

    def collection_was_interrupted(self, topic: str | None = None) -> bool:
        """Whether the queue holds anything that has not been tried."""
        topic_id = self._one_topic(topic)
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
        ids = queue.collections(self._project, self._one_topic(topic))
        return queue.log(self._project, ids)

    def collection_gaps(self, topic: str | None = None) -> list[Gap]:
        """Days that were searched in vain or only in part, by language and then by day."""
        return gaps.gaps(self._project, self._one_topic(topic))

    def _one_topic(self, topic: str | None) -> int:
        return self._topic_id(topic) or self.topic().id
