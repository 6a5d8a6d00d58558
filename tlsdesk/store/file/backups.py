"""Copy a project as it stands at one moment. A copy is there whole or not at all."""

import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from tlsdesk.domain.errors import DamagedProjectError, InputError, ProjectError
from tlsdesk.domain.progress import Progress
from tlsdesk.store.file.connections import connect_to_read, explained, stored_version, watched

_PAGES_A_STEP = 2000
_PARTIAL = ".partial-project"
_ABANDONED_AFTER_SECONDS = 3600
_LONGEST_STEM = 50  # Characters of up to four bytes, in a name of up to 255.


def backups_folder(project: Path) -> Path:
    file = project.resolve()
    return file.with_name(f"{file.stem} backups")


def backups_of(project: Path) -> list[Path]:
    """The latest first."""
    return sorted(backups_folder(project).glob("*.tlsdesk"), key=lambda p: p.stem, reverse=True)


def new_backup_path(project: Path, occasion: str = "") -> Path:
    folder = backups_folder(project)
    with explained_writing(folder):
        folder.mkdir(exist_ok=True)
    stem = f"{project.stem[:_LONGEST_STEM]} {datetime.now():%Y-%m-%d %H.%M.%S} {occasion}".strip()
    stems = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(path for each in stems if not (path := folder / f"{each}.tlsdesk").exists())


def back_up(project: Path, target: Path | None, progress: Progress) -> Path:
    stored_version(project)
    target = target or new_backup_path(project)
    with explained_writing(target):
        if target.exists():
            raise InputError(f"{target} exists already, and a backup never replaces a file")
        with partial_copy(project, target, progress) as copy:
            check_whole(copy, project, progress)
            copy.rename(target)
    return target


def back_up_unchecked(project: Path, occasion: str, progress: Progress) -> Path:
    target = new_backup_path(project, occasion)
    with explained_writing(target), partial_copy(project, target, progress) as copy:
        copy.rename(target)
    return target


@contextmanager
def partial_copy(source: Path, target: Path, progress: Progress) -> Iterator[Path]:
    """A hidden copy beside `target`, which is removed on a failure."""
    for left in target.parent.glob(f".*{_PARTIAL}*"):  # By a process that was killed.
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                left.unlink()
    copy = target.with_name(f".{uuid.uuid4().hex}{_PARTIAL}")
    try:
        copy.touch(source.stat().st_mode & 0o666 | 0o600)  # As private as the original.
        with (
            explained(source),
            closing(connect_to_read(source)) as original,
            original.reading(is_long=True),
        ):
            # In one reading, or each write by another connection would start the copy again.
            original.execute("BEGIN")
            original.execute("SELECT count(*) FROM sqlite_schema").fetchall()
            with explained(target), closing(sqlite3.connect(copy)) as written:
                written.execute("PRAGMA journal_mode = OFF")
                original.backup(
                    written,
                    pages=_PAGES_A_STEP,
                    progress=lambda _, left, total: progress("Copying", total - left, total),
                )
        yield copy
    except BaseException:
        discard(copy)
        raise


def discard(copy: Path) -> None:
    for path in copy.parent.glob(f"{copy.name}*"):
        path.unlink()


def check_whole(copy: Path, original: Path, progress: Progress) -> None:
    with (
        explained(original),
        closing(connect_to_read(copy)) as connection,
        watched(connection, lambda: progress("Checking the copy", 0, 0)),
    ):
        verdict = connection.execute("PRAGMA integrity_check(1)").fetchall()
    if verdict != [("ok",)]:
        raise DamagedProjectError(original)


@contextmanager
def explained_writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ProjectError(f"{path} could not be written: {error.strerror}") from error
