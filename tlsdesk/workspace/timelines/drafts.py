"""Draft timelines, and offer what one lacks: other sentences, and other days."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.days import as_day
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Entry, RunSettings, Timeline, timeline_name
from tlsdesk.domain.wording import one_line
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
    def _runs(
        self,
        topic: Topic,
        progress: Progress,
        *,
        taught: bool = True,
        focus: RunSettings | None = None,
    ) -> "TopicRuns":
        from tlsdesk.workspace.timelines.runs import TopicRuns

        return TopicRuns(self._project, topic, progress, taught=taught, focus=focus)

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
        name: str = "",
        progress: Progress = silent,
        before_translating: Callable[[int], None] | None = None,
    ) -> Timeline:
        """Stores a new run of the timeline with this name, or else of the topic's main one.

        With `settings.about` it is named after that. A later run keeps to the same question.

        `before_translating` is told how many sentences must be translated, and may raise.
        """
        drafted = self.topic(topic)
        name = timeline_name(name or settings.about)
        earlier = timelines.runs_named(
            self._project, drafted.id, language_code(settings.target), name
        )
        asked = self.timeline(earlier[0].id).settings if earlier and name else None
        settings = replace(
            settings, about=one_line(settings.about) or (asked.about if asked else "")
        )
        runs = self._runs(drafted, progress, focus=settings)
        plan = runs.plan(settings)
        plan.service.before_translating = before_translating
        entries, period = runs.draft(plan)
        notices = runs.notices(plan, entries, period)
        if unknown := [word for word in settings.keywords if not runs.corpus.keyword_scores(word)]:
            notices.append(f"No article has the keyword {' or '.join(unknown)}.")
        progress("Saving", 0, 0)
        saved = _save(self._project, drafted, name, plan.settings, entries, notices)
        return self.timeline(saved)

    def alternatives(
        self, timeline: Timeline, days: Iterable[date], *, progress: Progress = silent
    ) -> dict[date, list[Entry]]:
        """Each day's best sentences by the default method, untranslated.

        They are shortened unless the timeline's own lines were left whole.
        """
        from tlsdesk.timeline.shortening.entries import entry_of
        from tlsdesk.timeline.write.learned import alternatives

        runs = self._runs(self.topic(timeline.topic), progress, focus=timeline.settings)
        wanted = list(map(as_day, days))
        found = alternatives(
            runs.candidates_of(timeline), wanted, timeline.lang, runs.lesson, progress
        )
        settings = timeline.settings or RunSettings(timeline.lang)
        if (settings.method or Method()).shortens and not settings.verbatim:
            found = {day: runs.shortened(some) for day, some in found.items()}
        return {day: list(map(entry_of, some)) for day, some in found.items()}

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
    project: Project,
    topic: Topic,
    name: str,
    settings: RunSettings,
    entries: list[Entry],
    notices: list[str],
) -> int:
    with journal.edit(project, f"Draft in {language_name(settings.target)}", name or topic.name):
        runs = timelines.runs_named(project, topic.id, settings.target, name)
        kept = to_keep(revised_entries(project, [run.id for run in runs]), settings)
        entries = carried(entries, kept, load_entries(project, runs[0].id) if runs else ())
        name = runs[0].name if runs else name
        return timelines.save_draft(project, topic.id, settings, entries, notices, name)
