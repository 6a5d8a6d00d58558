"""Back the project up, and restore a backup."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.workspace import projects


class BackupActions:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        desk.restore_wanted.connect(self._ask_which)
        add = desk.actions.section("backups", lambda: desk.is_open).add
        add("back_up", "&Back up now", partial(self._back_up, None))
        add("back_up_to", "Back &up to…", self._ask_where)
        add("restore", "Restore &a backup…", lambda: self._ask_which(desk.workspace.path))

    def _ask_where(self) -> None:
        name, filters = f"{self._desk.workspace.path.stem} backup", file_dialogs.PROJECTS
        file_dialogs.ask_to_save(
            self._desk.window, "Back up to", name, filters, self._back_up, overwrites=False
        )

    def _back_up(self, target: Path | None) -> None:
        desk = self._desk

        def begin(_: None) -> None:
            desk.start(
                "Backing up",
                lambda workspace, progress: workspace.back_up(target, progress=progress),
                lambda path: desk.say(f"Backed up to {path}"),
                Lane.BACKUPS,
            )

        desk.start("Backing up", lambda *_: None, begin, Lane.EDITS)  # After the edits before it.

    def _ask_which(self, project: Path) -> None:
        title = "Restore a backup"
        if projects.backups_of(project):
            preferences.remember(f"folder/{title}", str(projects.backups_folder(project)))
        file_dialogs.ask_to_open(
            self._desk.window,
            title,
            QFileDialog.FileMode.ExistingFile,
            file_dialogs.PROJECTS,
            lambda paths: self._restore(project, paths[0]),
        )

    def _restore(self, project: Path, backup: Path) -> None:
        work = partial(projects.prepare_to_restore, project, backup)
        done = partial(self._complete, backup.resolve() in projects.backups_of(project))
        self._desk.jobs.start(Job("Restoring", work, done, Lane.BACKUPS))

    def _complete(self, is_own_backup: bool, restoration: projects.Restoration) -> None:
        desk, before = self._desk, self._desk.path
        # Text that is held can then be saved again, which in another project would be wrong.
        if not desk.close(despite_unsaved=is_own_backup and before in (None, restoration.project)):
            restoration.abandon()
            desk.say("Nothing was restored, since an edit is not saved.", "error")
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
                desk.say(f"Restored.{keeping}")
        if not desk.is_open:
            desk.actions["corpus"].trigger()  # With no project, that is the welcome screen.
