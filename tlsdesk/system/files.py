"""Write a file or a folder whole, or not at all, and never over a project."""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tlsdesk.domain.errors import ExportError

_SQLITE, _APPLICATION_ID = b"SQLite format 3\0", b"tlsd"


def has_project_header(path: Path) -> bool:
    """Whatever the file is called."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                header = file.read(72)
            return header.startswith(_SQLITE) and header[68:] == _APPLICATION_ID
    return False


def check_writable(path: Path) -> None:
    """Raises at once, before any long work is done for a path that could not be written."""
    if not os.path.isdir(path.parent):  # noqa: PTH112 (`Path.is_dir` raises for a long name)
        raise ExportError(f"{path}: there is no folder {path.parent}")
    with _explained(path):
        owner = Path(re.sub("-(wal|shm|journal)$", "", str(path.resolve())))
        if has_project_header(path) or has_project_header(owner):
            raise ExportError(
                f"{path} is a project, and is never written over; choose another name"
            )
    if path.suffix.casefold().startswith(".tlsdesk"):
        raise ExportError(f"{path} is named like a project; choose another name")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of any older file only once all of it is on disk."""
    check_writable(path)
    with _explained(path):
        target = path.resolve()
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            cause = "it is read-only" if target.is_file() else "it is not a plain file"
            raise ExportError(f"{path} could not be written: {cause}")
        partial = _beside(target)
        try:
            with partial.open("xb") as file:
                if target.is_file():
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """A folder that appears only once it is complete. It never replaces one that holds files."""
    with _explained(path):
        target = path.resolve()
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise ExportError(f"{path} is taken; name a new or an empty folder")
        partial = _beside(target)
        try:
            partial.mkdir()
            yield partial
            if target.exists():
                shutil.copymode(target, partial)
                target.rmdir()
            partial.rename(target)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


def _beside(target: Path) -> Path:
    return target.with_name(f".{uuid.uuid4().hex}.partial")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Windows refuses to replace a file that Word, Excel or a PDF reader has open.
        is_locked = isinstance(error, PermissionError) and error.filename2
        advice = "; if another program has it open, close it there" if is_locked else ""
        raise ExportError(f"{path} could not be written: {error.strerror}{advice}") from error
