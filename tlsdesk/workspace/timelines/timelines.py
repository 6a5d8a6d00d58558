"""Read timelines, see who reported their entries, and translate them."""

from collections.abc import Sequence

from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineHeader
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.timelines import timelines
from tlsdesk.workspace.project.topics import OpenProject


class Timelines(OpenProject):
    def timelines(self, topic: str | None = None) -> list[TimelineHeader]:
        """Drafts before ground truths, and the latest first."""
        return timelines.timeline_headers(self._project, topic_id=self._topic_id(topic))

    def timeline(self, timeline_id: int) -> Timeline:
        return timelines.load_timeline(self._project, timeline_id)

    def reporting(self, timeline: Timeline, *, progress: Progress = silent) -> dict[int, Reporting]:
        """For each entry's id, which languages report it and which are silent."""
        from tlsdesk.timeline.support import reporting

        topic = self.topic(timeline.topic)
        corpus, languages = StoredCorpus(self._project, topic.id), list(topic.articles_by_language)
        return reporting(corpus, Scope(), timeline.entries, languages, progress)

    def translated(
        self, entries: Sequence[Entry], lang: str, *, progress: Progress = silent
    ) -> list[Entry]:
        """Those that cannot be translated come back as they were. Nothing is stored."""
        from tlsdesk.workspace.translation import translated_entries

        return translated_entries(self._project, entries, lang, progress)[0]
