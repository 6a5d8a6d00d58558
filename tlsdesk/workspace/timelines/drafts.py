"""Draft timelines, and offer what one lacks: other sentences, and other days."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import TYPE_CHECKING

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.days import as_day
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Entry, RunSettings, Timeline, TimelineKind
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.store.timelines.entries import load_entries, revised_entries
from tlsdesk.store.topics import topics
from tlsdesk.timeline.kept_edits import carried, to_keep
from tlsdesk.workspace.timelines.timelines import Timelines
from tlsdesk.workspace.timelines.verdicts import judged_entries

if TYPE_CHECKING:
    from tlsdesk.workspace.timelines.runs import TopicRuns


class Drafts(Timelines):
    def _runs(self, topic: Topic, progress: Progress, *, taught: bool = True) -> "TopicRuns":
        from tlsdesk.workspace.timelines.runs import TopicRuns

        return TopicRuns(self._project, topic, progress, taught=taught)

    def method(self, topic: str | None = None) -> Method:
        """What the topic's runs use unless they are given another."""
        return topics.method_of(self._project, self.topic(topic).id)

    def set_method(self, method: Method, topic: str | None = None) -> None:
        with journal.edit(self._project, "Change the method", str(method)):
            topics.set_method(self._project, self.topic(topic).id, method)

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
        drafted = self.topic(topic)
        runs = self._runs(drafted, progress)
        plan = runs.plan(settings)
        plan.service.before_translating = before_translating
        entries, period = runs.draft(plan)
        notices = runs.notices(plan, entries, period)
        if unknown := [word for word in settings.keywords if not runs.corpus.keyword_scores(word)]:
            notices.append(f"No article has the keyword {' or '.join(unknown)}.")
        progress("Saving", 0, 0)
        return self.timeline(_save(self._project, drafted, plan.settings, entries, notices))

    def alternatives(
        self, timeline: Timeline, days: Iterable[date], *, progress: Progress = silent
    ) -> dict[date, list[Entry]]:
        """Each day's best sentences by the default method, untranslated."""
        from tlsdesk.timeline.write.learned import alternatives

        runs, wanted = self._runs(self.topic(timeline.topic), progress), list(map(as_day, days))
        return alternatives(
            runs.candidates_of(timeline), wanted, timeline.lang, runs.lesson, progress
        )

    def important_days(self, truth: Timeline, *, progress: Progress = silent) -> list[Entry]:
        """A line for each day that a default draft would hold, the most important first."""
        from tlsdesk.export.report.omissions import Sentences

        rejected = Sentences.rejected_among(judged_entries(self._project, truth))
        runs = self._runs(self.topic(truth.topic), progress)
        entries, _ = runs.draft(
            runs.plan(RunSettings(truth.lang, translator="none", method=Method()))
        )
        return sorted((e for e in entries if e.text not in rejected), key=lambda e: -e.importance)


def _save(
    project: Project, topic: Topic, settings: RunSettings, entries: list[Entry], notices: list[str]
) -> int:
    with journal.edit(project, f"Draft in {language_name(settings.target)}", topic.name):
        kept = to_keep(revised_entries(project, topic.id, settings.target), settings)
        entries = carried(entries, kept, _previous_draft(project, topic, settings.target))
        return timelines.save_draft(project, topic.id, settings, entries, notices)


def _previous_draft(project: Project, topic: Topic, lang: str) -> tuple[Entry, ...]:
    for header in timelines.timeline_headers(project, topic_id=topic.id):
        if (header.kind, header.lang) == (TimelineKind.DRAFT, lang):
            return load_entries(project, header.id)
    return ()
