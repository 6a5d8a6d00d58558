"""The files that were imported, so that no export replaces one. Only a path's hash is kept."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tlsdesk.store.file.project import Project


def _digest(path: Path, contents: str = "") -> bytes:
    return hashlib.sha256(
        contents.encode() + os.fsencode(os.path.normcase(path.resolve()))
    ).digest()[:12]


def note(project: Project, paths: Iterable[Path]) -> None:
    sql = "INSERT OR IGNORE INTO imported_paths VALUES (?)"
    project.write_many(sql, ((_digest(path),) for path in paths))


def is_noted(project: Project, path: Path, contents: str = "") -> bool:
    sql = "SELECT 1 FROM imported_paths WHERE digest = ?"
    return bool(project.value(sql, (_digest(path, contents),)))


def forget(project: Project, path: Path) -> None:
    with project.transaction():
        project.write("DELETE FROM imported_paths WHERE digest = ?", (_digest(path),))


def note_exported_original(project: Project, path: Path, sha256: str) -> None:
    """It has a source's contents, but is an export like any other."""
    with project.transaction():
        sql = "INSERT OR IGNORE INTO imported_paths VALUES (?)"
        project.write(sql, (_digest(path, sha256),))


def is_source(project: Project, path: Path) -> bool:
    """By its contents, wherever it was moved."""
    for opener in (open, gzip.open):
        with suppress(OSError, EOFError, zlib.error), opener(path, "rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            if project.value("SELECT 1 FROM articles WHERE sha256 = ?", (sha256,)):
                return not is_noted(project, path, sha256)
    return False
