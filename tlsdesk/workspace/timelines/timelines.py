"""Draft and read timelines."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date

from tlsdesk.domain.days import as_day
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Entry, RunSettings, Timeline, TimelineHeader
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import glossary
from tlsdesk.workspace.project.topics import OpenProject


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
        from tlsdesk.workspace.timelines.drafts import draft

        return self.timeline(
            draft(self._project, self.topic(topic), settings, progress, before_translating)
        )

    def timelines(self, topic: str | None = None) -> list[TimelineHeader]:
        """Drafts before ground truths, and the latest first."""
        return timelines.timeline_headers(self._project, topic_id=self._topic_id(topic))

    def timeline(self, timeline_id: int) -> Timeline:
        return timelines.load_timeline(self._project, timeline_id)

    def reporting(self, timeline: Timeline, *, progress: Progress = silent) -> dict[int, Reporting]:
        """For each entry's id, which languages report it and which are silent."""
        from tlsdesk.workspace.timelines.support import reporting

        return reporting(self._project, timeline, progress)

    def alternatives(
        self, timeline: Timeline, days: Iterable[date], *, progress: Progress = silent
    ) -> dict[date, list[Entry]]:
        """Each day's best sentences, untranslated."""
        from tlsdesk.workspace.timelines.suggestions import alternatives

        days = list(map(as_day, days))
        return alternatives(self._project, self.topic(timeline.topic), timeline, days, progress)

    def important_days(self, truth: Timeline, *, progress: Progress = silent) -> list[Entry]:
        """A line for each day that a default draft would hold, the most important first."""
        from tlsdesk.workspace.timelines.suggestions import important_days

        return important_days(self._project, self.topic(truth.topic), truth, progress)

    def translated(
        self, entries: Sequence[Entry], lang: str, *, progress: Progress = silent
    ) -> list[Entry]:
        """Those that cannot be translated come back as they were. Nothing is stored."""
        from tlsdesk.workspace.translation import translated_entries

        return translated_entries(self._project, entries, lang, progress)[0]

    def glossary(self) -> list[GlossaryTerm]:
        return glossary.read_glossary(self._project)

    def save_glossary(self, terms: Sequence[GlossaryTerm]) -> None:
        """Replaces the whole glossary. It applies to translations from now on."""
        from tlsdesk.workspace.inputs import checked_glossary

        with journal.edit(self._project, "Edit the glossary"):
            glossary.replace_glossary(self._project, checked_glossary(terms))
