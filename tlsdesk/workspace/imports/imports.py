"""Bring files in."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.corpus.imports import Choices, Columns, ImportReport, PastImport
from tlsdesk.domain.errors import ExportError, InputError, ProjectError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles import articles, captures, erasure
from tlsdesk.store.file import journal
from tlsdesk.store.imports import log, withdrawal
from tlsdesk.store.imports.paths import note_exported_original
from tlsdesk.system.files import whole_file
from tlsdesk.workspace.articles.corrections import derive_again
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
        erased_too: bool = False,
        progress: Progress = silent,
    ) -> ImportReport:
        """Saves as it goes, so importing again after a cancel finishes the job."""
        choices = Choices(topic, lang, day_first, columns or {}, erased_too=erased_too)
        return self.import_with(paths, choices, progress)

    def import_with(
        self, paths: Sequence[AnyPath], choices: Choices, progress: Progress = silent
    ) -> ImportReport:
        from tlsdesk.workspace.imports.files import import_paths

        if isinstance(paths, str):  # It would be taken for a path a letter.
            raise InputError("Give a list of paths, even for one")
        return import_paths(self._project, [Path(path) for path in paths], choices, progress)

    def imports(self) -> list[PastImport]:
        """With collections and merges, the latest first."""
        return log.past_imports(self._project)

    def undo_import(self, import_id: int) -> str:
        """Takes out what it alone brought, except what the analyst has used. Says what it did."""
        with self._project.transaction():
            name, done = withdrawal.withdraw(self._project, import_id)
            derive_again(self._project, done.corrected)
            journal.note(self._project, "Undo import", f"{name}: {done}")
        return str(done)

    def capture(self, article_id: int) -> Capture | None:
        """The bytes that the article was read from, if they were kept."""
        return captures.capture(self._project, articles.article(self._project, article_id).sha256)

    def export_original(self, article_id: int, path: AnyPath) -> None:
        if (capture := self.capture(article_id)) is None:
            raise ExportError("This article's original was not kept; importing it again brings it")
        with whole_file(self.check_target(path)) as file:
            file.write(capture.data)
        with suppress(ProjectError):  # A read-only project can be exported from.
            note_exported_original(self._project, Path(path), capture.sha256)

    def retag(self, progress: Progress = silent) -> int:
        """Tags again the articles that other rules tagged, and says how many there were."""
        from tlsdesk.workspace.articles.annotations import retag

        erasure.sweep(self._project)  # If the last erasure was cut short.
        return retag(self._project, progress)
