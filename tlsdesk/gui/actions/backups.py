"""Back the project up, and restore a backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.actions.action import Handler
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.workspace.project import project_files


class Backups:
    def __init__(self, window: QWidget, desk: Desk, on_none_open: Callable[[], None]) -> None:
        self._window, self._desk, self._on_none_open = window, desk, on_none_open
        desk.restore_wanted.connect(self._ask_which)

    def handlers(self) -> dict[str, Handler]:
        desk = self._desk
        work: dict[str, Callable[[], None]] = {
            "back_up": partial(self._back_up, None),
            "back_up_to": self._ask_where,
            "restore": lambda: self._ask_which(desk.workspace.path),
        }
        return {name: Handler(run, lambda: desk.is_open) for name, run in work.items()}

    def _ask_where(self) -> None:
        name, filters = f"{self._desk.workspace.path.stem} backup", file_dialogs.PROJECTS
        file_dialogs.ask_to_save(
            self._window, "Back up to", name, filters, self._back_up, overwrites=False
        )

    def _back_up(self, target: Path | None) -> None:
        desk = self._desk

        def begin(_: None) -> None:
            desk.start(
                "Backing up",
                lambda workspace, progress: workspace.back_up(target, progress=progress),
                lambda path: desk.message.emit(Message(f"Backed up to {path}")),
                Lane.BACKUPS,
            )

        desk.start("Backing up", lambda *_: None, begin, Lane.EDITS)  # After the edits before it.

    def _ask_which(self, project: Path) -> None:
        title = "Restore a backup"
        if project_files.backups_of(project):
            preferences.remember(f"folder/{title}", str(project_files.backups_folder(project)))
        file_dialogs.ask_to_open(
            self._window,
            title,
            QFileDialog.FileMode.ExistingFile,
            file_dialogs.PROJECTS,
            lambda paths: self._restore(project, paths[0]),
        )

    def _restore(self, project: Path, backup: Path) -> None:
        work = partial(project_files.prepare_to_restore, project, backup)
        done = partial(self._complete, backup.resolve() in project_files.backups_of(project))
        self._desk.jobs.start(Job("Restoring", work, done, Lane.BACKUPS))

    def _complete(self, is_own_backup: bool, restoration: project_files.Restoration) -> None:
        desk, before = self._desk, self._desk.path
        # Text that is held can then be saved again, which in another project would be wrong.
        if not desk.close(despite_unsaved=is_own_backup and before in (None, restoration.project)):
            restoration.abandon()
            desk.message.emit(Message("Nothing was restored, since an edit is not saved.", "error"))
            return
        try:
            kept = restoration.complete()
        except TlsdeskError as error:
            if before:
                desk.open(before)
            desk.report_failure(error)
        else:
            if desk.open(restoration.project):
                keeping = f" The project as it was is kept as {kept}" if kept else ""
                desk.message.emit(Message(f"Restored.{keeping}"))
        if not desk.is_open:
            self._on_none_open()
