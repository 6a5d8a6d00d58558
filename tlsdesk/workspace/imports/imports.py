"""Bring files in."""

from collections.abc import Sequence
from pathlib import Path

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.corpus.imports import Choices, Columns, ImportReport
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles import articles, captures
from tlsdesk.workspace.project.topics import AnyPath, OpenProject


class Importing(OpenProject):
    def import_paths(
        self,
        paths: Sequence[AnyPath],
        *,
        topic: str | None = None,
        lang: str | None = None,
        day_first: bool | None = None,
        columns: Columns | None = None,
        progress: Progress = silent,
    ) -> ImportReport:
        """Saves as it goes, so importing again after a cancel finishes the job."""
        return self.import_with(paths, Choices(topic, lang, day_first, columns or {}), progress)

    def import_with(
        self, paths: Sequence[AnyPath], choices: Choices, progress: Progress = silent
    ) -> ImportReport:
        from tlsdesk.workspace.imports.files import import_paths

        if isinstance(paths, str):  # It would be taken for a path a letter.
            raise InputError("Give a list of paths, even for one")
        return import_paths(self._project, [Path(path) for path in paths], choices, progress)

    def capture(self, article_id: int) -> Capture | None:
        """The bytes that the article was read from, if they were kept."""
        return captures.capture(self._project, articles.article(self._project, article_id).sha256)

    def export_original(self, article_id: int, path: AnyPath) -> None:
        from tlsdesk.workspace.imports.originals import export_original

        export_original(self.capture(article_id), Path(path))

    def retag(self, progress: Progress = silent) -> int:
        """Tags again the articles that other rules tagged, and says how many there were."""
        from tlsdesk.workspace.articles.annotations import retag

        return retag(self._project, progress)
