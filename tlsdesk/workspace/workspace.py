"""An open project, and all that can be done with it.

The heavy parts are imported by the methods that need them, so that the window opens at once.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from os import PathLike
from pathlib import Path

from tlsdesk.domain.articles import (
    Article,
    ArticleHeader,
    ArticleOrder,
    ArticleTranslation,
    Mention,
    Topic,
)
from tlsdesk.domain.briefings import Briefing, BriefingSettings
from tlsdesk.domain.comparisons import Gain, Statistics, Trial
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.imports import ImportReport
from tlsdesk.domain.methods import Method
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timelines import Entry, RunSettings, Status, Timeline, TimelineHeader
from tlsdesk.store import articles, glossary, lessons, timelines, topics
from tlsdesk.store.project import Project

AnyPath = str | PathLike[str]


class Workspace:
    """Use it on the thread that opened it. Another thread opens its own on the same file."""

    def __init__(self, path: AnyPath | None, *, create: bool = False) -> None:
        """With no path, a scratch project in memory."""
        self._project = Project(None if path is None else Path(path), create=create)
        self.path = self._project.path

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._project.close()

    def topics(self) -> list[Topic]:
        return topics.all_topics(self._project)

    def topic(self, name: str | None = None) -> Topic:
        """The name may be left out when the project has one topic."""
        held = self.topics()
        found = [
            t for t in held if name is None or topics.topic_key(t.name) == topics.topic_key(name)
        ]
        if len(found) == 1:
            return found[0]
        if not held:
            raise InputError("The project has no articles yet; import some first")
        problem = "Several topics" if name is None else f"No topic '{name}'"
        raise InputError(
            f"{problem} in this project; choose from {', '.join(t.name for t in held)}"
        )

    def _topic_id(self, name: str | None) -> int | None:
        return (
            None if name is None else topics.find_topic(self._project, name) or self.topic(name).id
        )

    def import_paths(
        self,
        paths: Sequence[AnyPath],
        *,
        topic: str | None = None,
        lang: str | None = None,
        progress: Progress = silent,
    ) -> ImportReport:
        """Saves as it goes, so importing again after a cancel finishes the job."""
        from tlsdesk.workspace.importing import import_paths

        return import_paths(self._project, [Path(path) for path in paths], topic, lang, progress)

    def retag(self, progress: Progress = silent) -> int:
        """Tags again the articles that other rules tagged, and says how many there were."""
        from tlsdesk.workspace.retagging import retag

        return retag(self._project, progress)

    def article_ids(
        self,
        topic: str | None = None,
        *,
        search: str = "",
        order: ArticleOrder = ArticleOrder.PUBLISHED,
        descending: bool = False,
    ) -> list[int]:
        """Of one topic, or of the whole project."""
        topic_id = self._topic_id(topic)
        return articles.article_ids(self._project, topic_id, search, order, descending=descending)

    def article_headers(self, ids: Sequence[int]) -> dict[int, ArticleHeader]:
        return articles.headers(self._project, ids)

    def article(self, article_id: int) -> Article:
        return articles.article(self._project, article_id)

    def mentions(self, article_id: int) -> list[Mention]:
        return articles.mentions(self._project, article_id)

    def search_by_meaning(
        self, query: str, topic: str | None = None, *, progress: Progress = silent
    ) -> list[int]:
        """The ids of the articles nearest to the query, in any language, the nearest first."""
        from tlsdesk.workspace.meaning import search_by_meaning

        return search_by_meaning(self._project, self._topic_id(topic), query, progress)

    def translate_article(
        self, article_id: int, target: str, *, progress: Progress = silent
    ) -> ArticleTranslation:
        from tlsdesk.workspace.translating import translate_article, translation_service

        service = translation_service(self._project, target, "auto", progress)
        return translate_article(self.article(article_id), service)

    def glossary(self) -> list[GlossaryTerm]:
        return glossary.read_glossary(self._project)

    def save_glossary(self, terms: Sequence[GlossaryTerm]) -> None:
        """Replaces the whole glossary. It applies to translations from now on."""
        from tlsdesk.workspace.typed import checked_glossary

        with self._project.transaction():
            glossary.replace_glossary(self._project, checked_glossary(terms))

    def coverage(self, topic: str | None = None) -> dict[str, dict[date, int]]:
        """How many articles each language published on each day."""
        return articles.coverage(self._project, self._topic_id(topic) or self.topic().id)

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

    def method(self, topic: str | None = None) -> Method:
        """What the topic's runs use unless they are given another."""
        return topics.method_of(self._project, self.topic(topic).id)

    def set_method(self, method: Method, topic: str | None = None) -> None:
        with self._project.transaction():
            topics.set_method(self._project, self.topic(topic).id, method)

    def set_status(self, entry: Entry, status: Status) -> None:
        with self._project.transaction():
            timelines.set_status(self._project, entry.id, status)

    def brief(
        self, settings: BriefingSettings, topic: str | None = None, *, progress: Progress = silent
    ) -> Briefing:
        from tlsdesk.workspace.briefing import make_briefing

        return make_briefing(self._project, self.topic(topic), settings, progress)

    def compare(
        self,
        methods: Sequence[Method],
        topic: str | None = None,
        *,
        languages: Sequence[str] = (),
        ratio: float | None = None,
        profile: str = "content",
        progress: Progress = silent,
    ) -> Iterator[Trial]:
        """Each method against each ground truth, given only its period and length."""
        from tlsdesk.workspace.comparing import compare

        return compare(
            self._project, self.topic(topic), methods, languages, ratio, profile, progress
        )

    def statistics(self, topic: str | None = None) -> list[Statistics]:
        from tlsdesk.workspace.comparing import statistics

        return statistics(self._project, self.topic(topic))

    def learn(self, progress: Progress = silent) -> list[Gain]:
        """Adapts the default method to this project's ground truths and judged entries."""
        from tlsdesk.workspace.learning import learn

        return learn(self._project, progress)

    def has_learnt(self) -> bool:
        return bool(lessons.current_lesson(self._project))

    def undo_learning(self) -> None:
        with self._project.transaction():
            if not lessons.undo_lesson(self._project):
                raise InputError("The project has learnt nothing to undo")

    def timelines(self, topic: str | None = None) -> list[TimelineHeader]:
        """Drafts before ground truths, and the latest first."""
        return timelines.timeline_headers(self._project, topic_id=self._topic_id(topic))

    def timeline(self, timeline_id: int) -> Timeline:
        return timelines.load_timeline(self._project, timeline_id)

    def export(self, timeline: Timeline, path: AnyPath) -> None:
        """The extension picks the format."""
        from tlsdesk.workspace.exporting import export_timeline

        export_timeline(self._project, timeline, Path(path))

    def export_timeml(self, article_id: int, path: AnyPath) -> None:
        from tlsdesk.workspace.exporting import export_timeml

        export_timeml(self._project, article_id, Path(path))
