"""Put a backup in a project's place. The project as it was becomes a backup itself."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from tlsdesk.domain.errors import DamagedProjectError, InputError, ProjectError
from tlsdesk.domain.progress import Progress
from tlsdesk.store.file import backups
from tlsdesk.store.file.connections import (
    connect_unlocked,
    error_name,
    is_read_only,
    stored_version,
)
from tlsdesk.store.file.project import Project

_WAIT_FOR_READERS_MS = 200


class Restoration(NamedTuple):
    """A checked copy of a backup, which lies ready beside the project."""

    project: Path
    copy: Path

    def complete(self) -> Path | None:
        """Takes a moment only. Gives where the project as it was is kept, if there was one."""
        file, kept = self.project.resolve(), None
        with backups.explained_writing(file), ExitStack() as undo:
            undo.callback(self.abandon)
            if file.exists():
                _check_closed(file)
                shutil.copymode(file, self.copy)
            # Moved, not read, since it may be damaged. A log left here would ruin the copy.
            for suffix in ("", "-wal", "-shm", "-journal"):
                if (part := Path(f"{file}{suffix}")).exists():
                    kept = kept or backups.new_backup_path(file, "before restoring")
                    undo.callback(shutil.move, shutil.move(part, f"{kept}{suffix}"), part)
            self.copy.rename(file)
            undo.pop_all()
        return kept

    def abandon(self) -> None:
        backups.discard(self.copy)


def prepare(project: Path, backup: Path, progress: Progress) -> Restoration:
    """The long part, during which the project may stay open."""
    if project.is_dir():
        raise ProjectError(f"{project} is a folder, not a tlsdesk project")
    if is_read_only(project):
        raise ProjectError(f"{project} is read-only, or its folder is")
    try:
        stored_version(backup)
        if project.exists() and backup.samefile(project):
            raise InputError(f"{backup} is the project itself, not a backup of it")
        with (
            backups.explained_writing(project),
            backups.partial_copy(backup, project.resolve(), progress) as copy,
        ):
            backups.check_whole(copy, backup, progress)
            Project(copy, is_copy=True, progress=progress).close()
    except DamagedProjectError as error:
        raise InputError(f"{backup} is damaged, or not a backup; choose another") from error
    return Restoration(project, copy)


def _check_closed(file: Path) -> None:
    """Whoever has it open would go on with the file that was moved away."""
    try:
        with closing(connect_unlocked(file, "rw")) as connection:
            connection.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_READERS_MS}")
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error_name(error) == "SQLITE_BUSY":
            cause = "is open in another window or command; close that, and restore again"
            raise ProjectError(f"{file} {cause}") from error
