"""Methods, and how well they do."""

from collections.abc import Iterator, Sequence

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.briefings import Briefing, BriefingSettings
from tlsdesk.domain.timeline.comparisons import Gain, Statistics, Trial
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Timeline
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import lessons
from tlsdesk.store.topics import topics
from tlsdesk.workspace.project.topics import OpenProject


class Research(OpenProject):
    def method(self, topic: str | None = None) -> Method:
        """What the topic's runs use unless they are given another."""
        return topics.method_of(self._project, self.topic(topic).id)

    def set_method(self, method: Method, topic: str | None = None) -> None:
        with journal.edit(self._project, "Change the method", str(method)):
            topics.set_method(self._project, self.topic(topic).id, method)

    def brief(
        self, settings: BriefingSettings, topic: str | None = None, *, progress: Progress = silent
    ) -> Briefing:
        from tlsdesk.workspace.timelines.briefings import make_briefing

        return make_briefing(self._project, self.topic(topic), settings, progress)

    def compare(
        self,
        methods: Sequence[Method],
        topic: str | None = None,
        *,
        languages: Sequence[str] = (),
        truths: Sequence[int] = (),
        ratio: float | None = None,
        profile: str = "content",
        progress: Progress = silent,
    ) -> Iterator[Trial]:
        """Each method against each ground truth, given only its period and length.

        `languages`, and the ids in `truths`, narrow the ground truths.
        """
        from tlsdesk.workspace.research.comparisons import compare

        return compare(
            self._project, self.topic(topic), methods, languages, truths, ratio, profile, progress
        )

    def score(self, truth: Timeline, *, progress: Progress = silent) -> dict[str, float]:
        """The topic's method against one ground truth, given only its period and length."""
        from tlsdesk.workspace.research.comparisons import score_method

        return score_method(self._project, self.topic(truth.topic), truth, progress)

    def statistics(self, topic: str | None = None) -> list[Statistics]:
        from tlsdesk.workspace.research.comparisons import statistics

        return statistics(self._project, self.topic(topic))

    def learn(self, progress: Progress = silent) -> list[Gain]:
        """Adapts the default method to this project's ground truths and judged entries."""
        from tlsdesk.workspace.research.lessons import learn

        return learn(self._project, progress)

    def has_learnt(self) -> bool:
        return bool(lessons.current_lesson(self._project))

    def undo_learning(self) -> None:
        with self._project.transaction():
            if not lessons.undo_lesson(self._project):
                raise InputError("The project has learnt nothing to undo")
