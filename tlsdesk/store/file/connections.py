"""Connect to a project's file, and say in the analyst's words why that failed."""

import os
import shutil
import socket
import sqlite3
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path, PurePath
from typing import IO
from urllib.parse import quote

from tlsdesk.domain.errors import DamagedProjectError, InputError, ProjectError
from tlsdesk.store.file.locks import ARE_NEEDED, FileLocks, LockedError, OtherMachineError
from tlsdesk.store.file.migrations import APPLICATION_ID, FORMAT_VERSION

WAIT_FOR_OTHER_WRITER_SECONDS: float = 30
_FOREIGN = "is not a tlsdesk project"
_FULL = "cannot be saved because the disk is full; free some space and try again"
_CAUSES = {
    "SQLITE_BUSY": "is being changed by another window or command; try again when that has ended",
    "SQLITE_READONLY": "is read-only, or its folder is; to change it, work on a copy",
    "SQLITE_CANTOPEN": "cannot be opened; check that its folder exists and can be written to",
    "SQLITE_FULL": _FULL,
    "SQLITE_IOERR": "cannot be read or saved because of a disk error, or a full disk",
}
_INSTRUCTIONS_A_LOOK = 100_000


def log_of(path: Path) -> Path:
    """While it is there, it holds the latest changes."""
    return Path(f"{path.resolve()}-wal")


def is_read_only(path: Path) -> bool:
    file = path.resolve()
    return file.exists() and not all(os.access(each, os.W_OK) for each in (file, file.parent))


def is_on_a_share(path: PurePath) -> bool:
    """A mapped drive resolves to its share."""
    return path.drive.startswith("\\\\") and not path.drive.endswith(":")


def uri_of(path: PurePath) -> str:
    """`as_uri` would make a share's server the URI's host, which SQLite refuses."""
    written = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'/' * (not written.startswith('/'))}{written}"


def _claim(path: Path) -> IO[bytes]:
    """A file that says which computer has it open. Windows deletes that even after a crash."""
    anyone = f"{path.name}-open-"
    own = f"{anyone}{zlib.crc32(socket.gethostname().encode()):08x}-"
    claim = tempfile.NamedTemporaryFile(dir=path.parent, prefix=own)  # noqa: SIM115
    names = (each.name for each in path.parent.iterdir())
    if any(name.startswith(anyone) and not name.startswith(own) for name in names):
        claim.close()
        raise OtherMachineError
    return claim


class Connection(sqlite3.Connection):
    """One that stays safe when the process drops SQLite's own locks."""

    locks: FileLocks | None = None
    claim: IO[bytes] | None = None

    def hold_log(self) -> None:
        if self.locks:
            with self.locks.entering(WAIT_FOR_OTHER_WRITER_SECONDS):
                self.execute("PRAGMA schema_version").fetchall()

    def writing(self) -> AbstractContextManager[None]:
        return self.locks.writing(WAIT_FOR_OTHER_WRITER_SECONDS) if self.locks else nullcontext()

    def reading(self, *, is_long: bool = False) -> AbstractContextManager[None]:
        if self.locks and not self.in_transaction:
            return self.locks.reading(is_long=is_long)
        return nullcontext()

    def fold_log(self) -> None:
        """As far as it can without waiting."""
        with (
            suppress(LockedError, sqlite3.Error),
            self.locks.writing(0) if self.locks else nullcontext(),
        ):
            self.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def close(self) -> None:
        locks, self.locks = self.locks, None
        with locks.leaving(WAIT_FOR_OTHER_WRITER_SECONDS) if locks else nullcontext():
            super().close()
        if self.claim:
            self.claim.close()

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # Collected on another thread.
            self.close()


def connect_unlocked(path: Path, mode: str) -> Connection:
    query = f"mode={mode}"
    if mode != "memory" and is_read_only(path):
        # Otherwise SQLite leaves a read-only log beside it, or refuses to read if it cannot.
        query = "mode=ro" if log_of(path).exists() else "mode=ro&immutable=1"
    uri = f"{uri_of(path.resolve())}?{query}"
    return sqlite3.connect(uri, uri=True, timeout=WAIT_FOR_OTHER_WRITER_SECONDS, factory=Connection)


def connect(path: Path, mode: str) -> Connection:
    connection = connect_unlocked(path, mode)
    try:
        if mode != "memory" and is_on_a_share(path.resolve()):
            with suppress(PermissionError):  # From a folder that we cannot write to, we only read.
                connection.claim = _claim(path.resolve())
        if mode != "memory" and ARE_NEEDED:
            connection.locks = FileLocks.join(path.resolve())
            connection.hold_log()
    except BaseException:
        connection.close()
        raise
    return connection


def connect_to_read(path: Path) -> Connection:
    """Closing a writer would fold a pending log into the file; a reader would leave a new log."""
    return connect(path, "ro" if log_of(path).exists() else "rw")


def stored_version(path: Path, *, create: bool = False) -> int:
    """Looks at the file without changing it. 0 stands for a project yet to be made."""
    with explained(path):
        if not path.exists():
            if create:
                return 0
            raise ProjectError(f"{path}: no such project")
        if path.is_dir():
            raise ProjectError(f"{path} is a folder, not a tlsdesk project")
        try:
            with closing(connect_to_read(path)) as probe:
                application, version, pages = probe.execute(
                    "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count"
                ).fetchone()
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema.
            raise DamagedProjectError(path) from error
        if pages == 0 and path.stat().st_size == 0:
            if create:
                return 0
            raise DamagedProjectError(path, f"{_FOREIGN}, but an empty file")
    if application != APPLICATION_ID:
        raise ProjectError(f"{path} {_FOREIGN}")
    if version > FORMAT_VERSION:
        raise ProjectError(f"{path} was saved by a newer tlsdesk; upgrade to open it")
    return int(version)


def error_name(error: sqlite3.Error) -> str:
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except LockedError as error:
        raise ProjectError(f"{path} {_CAUSES['SQLITE_BUSY']}") from error
    except OtherMachineError as error:
        cause = "is open on another computer; work on a copy, and merge it later"
        raise ProjectError(f"{path} {cause}") from error
    except sqlite3.DatabaseError as error:
        name = error_name(error)
        if name == "SQLITE_CORRUPT" or str(error).startswith("Could not decode to UTF-8"):
            raise DamagedProjectError(path) from error
        if name == "SQLITE_NOTADB":
            raise DamagedProjectError(path, f"{_FOREIGN}, or is damaged") from error
        if getattr(error, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY":
            cause = "a topic, timeline or article that it needs has been deleted meanwhile"
            raise InputError(f"That could not be saved, because {cause}") from error
        if name not in _CAUSES:
            raise
        cause = _CAUSES[name]
        if name in ("SQLITE_IOERR", "SQLITE_CANTOPEN") and is_disk_full(path):
            cause = _FULL
        raise ProjectError(f"{path} {cause}") from error


def is_disk_full(path: Path) -> bool:
    with suppress(OSError):
        return not shutil.disk_usage(path.resolve().parent).free
    return False


@contextmanager
def watched(connection: sqlite3.Connection, while_waiting: Callable[[], None]) -> Iterator[None]:
    """Lets `while_waiting` stop a long statement. SQLite would swallow what it raises."""
    raised: list[BaseException] = []

    def must_stop() -> bool:
        try:
            while_waiting()
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    connection.set_progress_handler(must_stop, _INSTRUCTIONS_A_LOOK)
    try:
        yield
    except sqlite3.OperationalError as error:
        if error_name(error) != "SQLITE_INTERRUPT":
            raise
        # Ctrl+C can strike in the handler before it has begun to catch.
        raise (raised[0] if raised else KeyboardInterrupt()) from None
    finally:
        connection.set_progress_handler(None, 0)
