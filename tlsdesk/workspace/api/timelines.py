"""Draft and read timelines."""

from collections.abc import Callable, Sequence

from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timelines import RunSettings, Timeline, TimelineHeader
from tlsdesk.store import glossary, timelines
from tlsdesk.workspace.api.base import OpenProject


class Timelines(OpenProject):
    def draft(
        self,
        settings: RunSettings,
        topic: str | None = None,
        *,
        progress: Progress = silent,
        before_translating: Callable[[int], None] | None = None,
    ) -> Timeline:
        """Drafts a timeline and stores it beside the earlier ones.

        `before_translating` is told how many sentences must be translated, and may raise.
        """
        from tlsdesk.workspace.drafting import draft

        return self.timeline(
            draft(self._project, self.topic(topic), settings, progress, before_translating)
        )

    def timelines(self, topic: str | None = None) -> list[TimelineHeader]:
        """Drafts before ground truths, and the latest first."""
        return timelines.timeline_headers(self._project, topic_id=self._topic_id(topic))

    def timeline(self, timeline_id: int) -> Timeline:
        return timelines.load_timeline(self._project, timeline_id)

    def glossary(self) -> list[GlossaryTerm]:
        return glossary.read_glossary(self._project)

    def save_glossary(self, terms: Sequence[GlossaryTerm]) -> None:
        """Replaces the whole glossary. It applies to translations from now on."""
        from tlsdesk.workspace.typed import checked_glossary

        with self._project.transaction():
            glossary.replace_glossary(self._project, checked_glossary(terms))
