"""Open a project file, and read and write it safely. One `Project` serves one thread."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from sqlite_utils import Database
from sqlite_utils.db import Table

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import ProjectError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.file.backups import back_up_unchecked
from tlsdesk.store.file.connections import (
    connect,
    explained,
    is_disk_full,
    is_read_only,
    log_of,
    stored_version,
    watched,
)
from tlsdesk.store.file.locks import LockedError
from tlsdesk.store.file.migrations import FIRST_WITH_VERSIONS, FORMAT_VERSION, migrations

Parameters = Sequence[Any] | Mapping[str, Any]

_ROWS_A_STEP = 5000
LARGEST_ID = 2**63 - 1
_notices = logging.getLogger("tlsdesk")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Project:
    def __init__(
        self,
        path: Path | None,
        *,
        create: bool = False,
        is_copy: bool = False,
        progress: Progress = silent,
    ) -> None:
        """With no path, a new project that lives in memory.

        One in an older format is upgraded, after a backup unless it is only a working copy.
        """
        self.path = path or Path("memory")
        self.has_file = path is not None
        self.changes = Change.NOTHING
        self.history_lines_added = 0
        self.backup_before_upgrade: Path | None = None
        version = stored_version(path, create=create) if path else 0
        if 0 < version < FORMAT_VERSION and is_read_only(self.path):
            raise ProjectError(f"{path} must be upgraded, but is read-only; open a copy of it")
        with explained(self.path):
            self._connection = connect(self.path, "rwc" if path else "memory")
            self._db = Database(self._connection, execute_plugins=False)
            try:
                self._connection.create_function("casefold", 1, str.casefold, deterministic=True)
                self._db.execute("PRAGMA cache_size = -16000")  # Each job has its own.
                if version < FORMAT_VERSION:
                    self._upgrade(is_copy, progress)
                # Only now: with them on, rebuilding a table would delete its children.
                self._db.execute("PRAGMA foreign_keys = ON")
                if not is_read_only(self.path):
                    if self._db.journal_mode != "wal":
                        with self._connection.writing():  # For this, SQLite waits for no writer.
                            self._db.enable_wal()
                    self._connection.hold_log()
                    # So that a copy of the file alone holds the latest edit.
                    self._db.execute("PRAGMA wal_autocheckpoint = 1")
            except BaseException:
                self.close()
                raise

    def _upgrade(self, is_copy: bool, progress: Progress) -> None:
        backup = None
        with self._locked():
            # Read again: another process may have upgraded it while this one waited.
            version = self.value("PRAGMA user_version")
            if 0 < version < FORMAT_VERSION and not is_copy:
                backup = back_up_unchecked(self.path, f"format {version}", progress)
            try:
                with watched(self._connection, lambda: progress("Upgrading the project", 0, 0)):
                    migrations.apply(self._db)
                    if 0 < version < FIRST_WITH_VERSIONS:
                        from tlsdesk.store.merge.recorder import replay_journal

                        replay_journal(self)
            except BaseException:
                if backup:  # The project stays as it was, and the disk may need the room.
                    backup.unlink()
                raise
        if backup:
            self.backup_before_upgrade = backup
            _notices.info("Upgraded. The older file is kept as %s", backup)

    def close(self) -> None:
        self._connection.fold_log()  # This connection's reading may have held that up.
        self._db.close()
        if self.has_file and is_disk_full(self.path) and (log := log_of(self.path)).exists():
            _notices.warning("The disk is full, so %s holds the latest changes; keep it", log)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with explained(self.path), self._connection.writing():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. The write lock comes first, so that what is read inside stays true."""
        with self._locked():
            before = self.history_length()
            yield
            added = self.history_length() - before
        self.history_lines_added += added

    def history_length(self) -> int:
        return self.value("SELECT max(id) FROM history") or 0

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with explained(self.path), self._connection.reading():
            return self._connection.execute(sql, parameters).fetchall()

    def many_rows(self, sql: str, parameters: Parameters, progress: Progress) -> Iterator[Any]:
        """A few at a time, so that reading them can be cancelled and they are not all held."""
        report = partial(progress, "Reading the corpus", 0, 0)
        with (
            explained(self.path),
            self._connection.reading(is_long=True),
            closing(self._connection.cursor()) as cursor,
        ):
            with watched(self._connection, report):  # A sort is done before the first row comes.
                cursor.execute(sql, parameters)
            while some := cursor.fetchmany(_ROWS_A_STEP):
                report()
                yield from some

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def write(self, sql: str, parameters: Parameters = ()) -> int:
        """Inside a `transaction`. Gives the number of rows changed."""
        return self._connection.execute(sql, parameters).rowcount

    def table(self, name: str) -> Table:
        """For writes inside a `transaction`. Its reads take no lock, and explain no failure."""
        return self._db.table(name)

    @property
    def rows_changed(self) -> int:
        return self._connection.total_changes

    def rewrite_file(self) -> None:
        """Leaves nothing that was deleted in the file or its log."""
        with explained(self.path), self._connection.writing():
            self._db.execute("VACUUM")
            if self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise LockedError

    def fill_blob(self, table: str, column: str, row_id: int, data: bytes) -> None:
        """Of a `zeroblob`. As a parameter, a large one would be copied twice, with threads held."""
        with self._connection.blobopen(table, column, row_id) as blob:
            blob.write(data)

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._connection.executemany(sql, rows)
