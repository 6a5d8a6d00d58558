"""The installed models as the window knows them, and the jobs that change them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.models import Model, Need
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import listed
from tlsdesk.gui.jobs.runner import Job, Jobs, Lane
from tlsdesk.workspace import models


class Stock(NamedTuple):
    models: Sequence[Model] = ()
    encoders: Sequence[str] = ("builtin",)
    needs: Sequence[Need] = ()


class InstalledModels(QObject):
    changed = Signal()
    """The stock was read again."""
    altered = Signal()
    """What translates may be another now."""

    def __init__(
        self, jobs: Jobs, topics: Callable[[], list[Topic]], say: Callable[[str], None]
    ) -> None:
        super().__init__(jobs)
        self._jobs, self._topics, self._say = jobs, topics, say
        self.stock = Stock()

    def refresh(self) -> None:
        topics = self._topics()

        def look(progress: Progress) -> Stock:
            return Stock(models.all_models(), models.encoder_names(), models.needs(topics))

        self._jobs.forget(Lane.CATALOGUE)
        self._jobs.start(Job("Looking for models", look, self._restock, Lane.CATALOGUE))

    def install(self, requests: Sequence[str], *, download: bool = False) -> None:
        def work(request: str, progress: Progress) -> str:
            names = [model.name for model in models.install(request, progress=progress)]
            again = " Run again to draft with it." * (download and "translate-" in "".join(names))
            return (
                f"Installed {listed(names)}.{again}"
                if names
                else f"{request} is already installed."
            )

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

    def disconnect_language_model(self) -> None:
        def work(progress: Progress) -> str:
            models.disconnect()
            return "No language model is used now."

        self._change("Disconnecting", work)

    def follow_change(self) -> None:
        self.altered.emit()
        self.refresh()

    def _change(
        self, title: str, work: Callable[[Progress], str], *, uses_network: bool = False
    ) -> None:
        def done(outcome: str) -> None:
            self._say(outcome)
            self.follow_change()

        self._jobs.start(Job(title, work, done, Lane.MODELS, uses_network))

    def _restock(self, stock: Stock) -> None:
        self.stock = stock
        self.changed.emit()
