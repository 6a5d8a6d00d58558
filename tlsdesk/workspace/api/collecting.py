"""Collect articles from the web."""

from tlsdesk.domain.collecting import Gap
from tlsdesk.store import collection_gaps
from tlsdesk.workspace.api.base import OpenProject


class Collecting(OpenProject):
    def collection_gaps(self, topic: str | None = None) -> list[Gap]:
        """Days that were searched in vain or only in part, by language and then by day."""
        return collection_gaps.gaps(self._project, self._topic_id(topic) or self.topic().id)
