"""The installed models as the window knows them, and the jobs that change them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE
from tlsdesk.domain.models import Model, Pair
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import listed
from tlsdesk.gui.jobs.runner import Job, Jobs, Lane
from tlsdesk.workspace import models

_USUAL_LANGUAGES = ("en", "es", "fr", "it", "de", "pt")
_MOST_PROJECT_LANGUAGES = 10


class Stock(NamedTuple):
    models: Sequence[Model] = ()
    encoders: Sequence[str] = ("builtin",)
    pairs: Sequence[Pair] = ()
    project_languages: Sequence[str] = ()


class InstalledModels(QObject):
    changed = Signal()

    def __init__(
        self, jobs: Jobs, topics: Callable[[], list[Topic]], say: Callable[[str], None]
    ) -> None:
        super().__init__(jobs)
        self._jobs, self._topics, self._say = jobs, topics, say
        self._target: str | None = None
        self.stock = Stock()

    def refresh(self, target: str | None = None) -> None:
        held = (lang for topic in self._topics() for lang in topic.articles_by_language)
        in_project = [lang for lang in dict.fromkeys(held) if lang != UNKNOWN_LANGUAGE]
        del in_project[_MOST_PROJECT_LANGUAGES:]

        def look(progress: Progress) -> Stock:
            pairs = models.language_pairs([*in_project, target or "en", *_USUAL_LANGUAGES])
            return Stock(models.all_models(), models.encoder_names(), pairs, in_project)

        self._target = target
        self._jobs.forget(Lane.CATALOGUE)
        self._jobs.start(Job("Looking for models", look, self._restock, Lane.CATALOGUE))

    def install(self, requests: Sequence[str], *, download: bool = False) -> None:
        def work(request: str, progress: Progress) -> str:
            names = [model.name for model in models.install(request, progress=progress)]
            return f"Installed {listed(names)}." if names else f"{request} is already installed."

        for request in requests:
            self._change("Installing", partial(work, request), uses_network=download)

    def remove(self, names: Sequence[str]) -> None:
        def work(progress: Progress) -> str:
            models.remove(names)
            return f"Removed {listed(names)}."

        self._change("Removing", work)

    def pack(self, names: Sequence[str], path: Path) -> None:
        def work(progress: Progress) -> str:
            packed = [model.name for model in models.pack(names, path, progress=progress)]
            return f"Packed {listed(packed)} into {path}"

        self._change("Packing", work)

    def _change(
        self, title: str, work: Callable[[Progress], str], *, uses_network: bool = False
    ) -> None:
        def done(outcome: str) -> None:
            self._say(outcome)
            self.refresh(self._target)

        self._jobs.start(Job(title, work, done, Lane.MODELS, uses_network))

    def _restock(self, stock: Stock) -> None:
        self.stock = stock
        self.changed.emit()
