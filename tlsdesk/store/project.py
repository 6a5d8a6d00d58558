"""Open a project file, and read and write it safely. One `Project` serves one thread."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from tlsdesk.domain.errors import ProjectError
from tlsdesk.store.migrations import APPLICATION_ID, FORMAT_VERSION, migrations

Parameters = Sequence[Any] | Mapping[str, Any]

LARGEST_ID = 2**63 - 1
_WAIT_FOR_OTHER_WRITER_SECONDS = 30
_DAMAGED = "is damaged; restore it from a copy"
_CAUSES = {
    "SQLITE_NOTADB": "is not a tlsdesk project",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_BUSY": "is being changed by another window or command; try again when that has ended",
    "SQLITE_READONLY": "is read-only, or its folder is",
    "SQLITE_CANTOPEN": "cannot be opened; check that its folder exists and can be written to",
    "SQLITE_FULL": "cannot be saved because the disk is full",
    "SQLITE_IOERR": "cannot be read or saved because of a disk error, or a full disk",
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Project:
    def __init__(self, path: Path | None, *, create: bool = False) -> None:
        """With no path, a new project that lives in memory."""
        self.path = path or Path("memory")
        self.tables_edited: set[str] = set()
        with self._explained():
            version = self._stored_version(create=create) if path else 0
            self._db = Database(self._connect("rwc" if path else "memory"), execute_plugins=False)
            try:
                self._prepare(version)
            except BaseException:
                self.close()
                raise

    def _connect(self, mode: str) -> sqlite3.Connection:
        uri = f"{self.path.resolve().as_uri()}?mode={mode}"
        return sqlite3.connect(uri, uri=True, timeout=_WAIT_FOR_OTHER_WRITER_SECONDS)

    def _stored_version(self, *, create: bool) -> int:
        """Look at the file without changing it. 0 stands for a project yet to be made."""
        if not self.path.exists():
            if create:
                return 0
            raise ProjectError(f"{self.path}: no such project")
        if self.path.is_dir():
            raise ProjectError(f"{self.path} is a folder, not a tlsdesk project")
        # Closing a writer would fold a pending log into the file; a reader would leave a new log.
        has_log = Path(f"{self.path.resolve()}-wal").exists()
        with closing(self._connect("ro" if has_log else "rw")) as probe:
            application, version, pages = probe.execute(
                "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count"
            ).fetchone()
        if create and pages == 0 and self.path.stat().st_size == 0:
            return 0
        if application != APPLICATION_ID:
            raise ProjectError(f"{self.path} is not a tlsdesk project")
        if version > FORMAT_VERSION:
            raise ProjectError(f"{self.path} was saved by a newer tlsdesk; upgrade to open it")
        return int(version)

    def _prepare(self, version: int) -> None:
        self._db.execute("PRAGMA cache_size = -64000")
        if version < FORMAT_VERSION:
            with self.transaction():
                migrations.apply(self._db)
        # Only now: with them on, rebuilding a table in a migration would delete its children.
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.enable_wal()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if name not in _CAUSES:
                raise
            raise ProjectError(f"{self.path} {_CAUSES[name]}") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. The write lock comes first, so that what is read inside stays true."""
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._explained():
            return self._db.conn.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, parameters: Parameters = ()) -> int:
        """Inside a `transaction`. Gives the number of rows changed."""
        return self._db.conn.execute(sql, parameters).rowcount

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._db.conn.executemany(sql, rows)
