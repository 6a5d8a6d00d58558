"""Read timelines, and translate their entries."""

from collections.abc import Sequence

from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineHeader
from tlsdesk.store.timelines import timelines
from tlsdesk.workspace.project.topics import OpenProject


class Timelines(OpenProject):
    def timelines(self, topic: str | None = None) -> list[TimelineHeader]:
        """Drafts before ground truths, and the latest first."""
        return timelines.timeline_headers(self._project, topic_id=self._topic_id(topic))

    def timeline(self, timeline_id: int) -> Timeline:
        return timelines.load_timeline(self._project, timeline_id)

    def translated(
        self, entries: Sequence[Entry], lang: str, *, progress: Progress = silent
    ) -> list[Entry]:
        """Those that cannot be translated come back as they were. Nothing is stored."""
        from tlsdesk.workspace.translation import translated_entries

        return translated_entries(self._project, entries, lang, progress)[0]
