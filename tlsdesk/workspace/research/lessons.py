"""Adapt the default method to a project."""

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.comparisons import Gain
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import lessons
from tlsdesk.workspace.project.topics import OpenProject

_FEWEST_EXAMPLES = 8


class Lessons(OpenProject):
    def learn(self, progress: Progress = silent) -> list[Gain]:
        """From ground truths and judged entries. A correction must gain on days it has not seen."""
        from tlsdesk.timeline.learning.trainer import adapt
        from tlsdesk.timeline.learning.weights import MODELS, shipped
        from tlsdesk.workspace.research.examples import project_examples

        project = self._project
        # Translating every candidate would take a neural engine hours, so only native ones teach.
        found = list(project_examples(project, "none", progress))
        lesson = {}
        gains: list[Gain] = []
        for name in MODELS:
            groups = [example.examples for example in found if example.model == name]
            if sum(len(group.labels) for group in groups) >= _FEWEST_EXAMPLES:
                progress("Learning", len(gains), len(MODELS))
                scorer, gain = adapt(name, shipped(name), groups)
                gains.append(gain)
                if gain.is_kept:
                    lesson[name] = {"linear": scorer.linear}
        if not gains:
            raise InputError(
                "There is too little to learn from; "
                "import a ground truth, or accept and reject more entries"
            )
        if lesson and lesson != lessons.current_lesson(project):
            with journal.edit(project, "Learn"):
                lessons.add_lesson(project, lesson)
        return gains

    def has_learnt(self) -> bool:
        return bool(lessons.current_lesson(self._project))

    def undo_learning(self) -> None:
        with journal.edit(self._project, "Forget the last lesson"):
            if not lessons.delete_last(self._project):
                raise InputError("The project has learnt nothing to undo")
