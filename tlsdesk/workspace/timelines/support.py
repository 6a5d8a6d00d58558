"""Check entries against the articles, and see who reported them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineKind
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.workspace.project.topics import AnyPath, OpenProject


def reporting_on(
    project: Project, topic: Topic, timeline: Timeline, progress: Progress
) -> dict[int, Reporting]:
    is_draft = timeline.kind == TimelineKind.DRAFT
    found = _reporting(project, topic, timeline.entries, progress, are_drafted=is_draft)
    return {entry.id: each for entry, each in zip(timeline.entries, found, strict=True)}


def _reporting(
    project: Project,
    topic: Topic,
    entries: Sequence[Entry],
    progress: Progress,
    *,
    are_drafted: bool,
) -> list[Reporting]:
    from tlsdesk.timeline.support.reporting import reporting

    corpus, languages = StoredCorpus(project, topic.id), list(topic.articles_by_language)
    return reporting(corpus, Scope(), entries, languages, progress, are_drafted=are_drafted)


class Support(OpenProject):
    def reporting(self, timeline: Timeline, *, progress: Progress = silent) -> dict[int, Reporting]:
        """For each entry's id, its verdict, who reports it, and where they disagree."""
        return reporting_on(self._project, self.topic(timeline.topic), timeline, progress)

    def check(
        self, entries: Sequence[Entry], topic: str | None = None, *, progress: Progress = silent
    ) -> list[Reporting]:
        """As `reporting`, in order, for entries that need not be stored."""
        return _reporting(self._project, self.topic(topic), entries, progress, are_drafted=False)

    def check_file(
        self,
        path: AnyPath,
        topic: str | None = None,
        lang: str | None = None,
        *,
        day_first: bool | None = None,
        warn: Callable[[str], object] = lambda _: None,
        progress: Progress = silent,
    ) -> list[tuple[Entry, Reporting]]:
        """Any file that `import_ground_truth` reads. Only its dates and words count."""
        from tlsdesk.ingest.timelines.files import read_ground_truths

        found = read_ground_truths(Path(path), lang and language_code(lang), day_first, warn)
        entries = [read.entry for timeline in found for read in timeline.entries]
        return list(zip(entries, self.check(entries, topic, progress=progress), strict=True))
