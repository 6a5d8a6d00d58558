"""The files that were imported, so that no export replaces one. Only a path's hash is kept."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tlsdesk.store.file.project import Project


def _digest(path: Path) -> bytes:
    return hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).digest()[:12]


def note(project: Project, paths: Iterable[Path]) -> None:
    sql = "INSERT OR IGNORE INTO imported_paths VALUES (?)"
    project.write_many(sql, ((_digest(path),) for path in paths))


def is_noted(project: Project, path: Path) -> bool:
    return bool(project.value("SELECT 1 FROM imported_paths WHERE digest = ?", (_digest(path),)))


def forget(project: Project, path: Path) -> None:
    with project.transaction():
        project.write("DELETE FROM imported_paths WHERE digest = ?", (_digest(path),))


def is_source(project: Project, path: Path) -> bool:
    """By its contents, wherever it was moved."""
    for opener in (open, gzip.open):
        with suppress(OSError, EOFError, zlib.error), opener(path, "rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            if project.value("SELECT 1 FROM articles WHERE sha256 = ?", (sha256,)):
                return True
    return False
