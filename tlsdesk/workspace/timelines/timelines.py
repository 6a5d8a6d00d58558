"""Read, rename and delete timelines, and translate their entries."""

from collections.abc import Sequence

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.timelines import (
    Entry,
    Timeline,
    TimelineHeader,
    TimelineKind,
    latest_runs,
    timeline_name,
)
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import summaries, timelines
from tlsdesk.workspace.project.topics import OpenProject


class Timelines(OpenProject):
    def timelines(
        self, topic: str | None = None, *, earlier_runs: bool = True
    ) -> list[TimelineHeader]:
        """Drafts before ground truths, and the latest first."""
        headers = timelines.timeline_headers(self._project, topic_id=self._topic_id(topic))
        return headers if earlier_runs else latest_runs(headers)

    def runs(self, timeline_id: int) -> list[TimelineHeader]:
        """Of the timeline that this is a run of, the latest first. A ground truth has one."""
        header = timelines.timeline_header(self._project, timeline_id)
        return list(filter(header.is_run_with, self.timelines(header.topic))) or [header]

    def timeline(self, timeline_id: int) -> Timeline:
        return timelines.load_timeline(self._project, timeline_id)

    def rename_timeline(self, timeline_id: int, name: str) -> None:
        """With all its runs. Two drafts cannot share a name, or they would share their verdicts."""
        project, name = self._project, timeline_name(name)
        with journal.edit(project, "Rename timeline", name):
            [latest, *_] = runs = self.runs(timeline_id)
            namesakes = timelines.runs_named(
                project, self.topic(latest.topic).id, latest.lang, name
            )
            if latest.kind == TimelineKind.DRAFT and namesakes not in ([], runs):
                taken = f"a timeline named {name}" if name else "a main timeline"
                raise InputError(f"The topic already has {taken} in {language_name(latest.lang)}")
            summaries.rename(project, latest.id, name)
            for run in runs:
                timelines.rename_timeline(project, run.id, name)

    def delete_timeline(self, timeline_id: int, *, all_runs: bool = False) -> None:
        header = timelines.timeline_header(self._project, timeline_id)
        name = f"Delete {header.kind} in {language_name(header.lang)}"
        with journal.edit(self._project, name, header.name):
            runs = self.runs(timeline_id)
            if all_runs or len(runs) == 1:
                summaries.delete(self._project, timeline_id)
            for run in runs if all_runs else [header]:
                timelines.delete_timeline(self._project, run.id)

    def headlines(
        self,
        articles: Sequence[ArticleHeader],
        lang: str,
        topic: str | None = None,
        *,
        progress: Progress = silent,
    ) -> dict[int, Entry]:
        """By the article's id, each title that could be translated, as a line in `lang`."""
        from tlsdesk.workspace.translation import translated_headlines, translation_service

        service = translation_service(self._project, lang, "auto", progress, self._topic_id(topic))
        return translated_headlines(service, articles)

    def translated(
        self, entries: Sequence[Entry], lang: str, *, progress: Progress = silent
    ) -> list[Entry]:
        """Those that cannot be translated come back as they were. Nothing is stored."""
        from tlsdesk.workspace.translation import translated_entries

        return translated_entries(self._project, entries, lang, progress)[0]
