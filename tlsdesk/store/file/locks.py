"""Locks on a project that hold whatever else this process opens and closes.

SQLite takes POSIX locks, which a process loses whenever it closes any descriptor of the file, as
a file dialog or a folder import may. These belong to an open file description, which only its own
closing ends. The two kinds conflict, so every other SQLite client respects them too. The offsets
are those of sqlite.org/walformat.html and sqlite.org/fileformat.html.
"""

import math
import os
import struct
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

if sys.platform != "win32":  # There a lock belongs to its handle already.
    import fcntl

ARE_NEEDED = sys.platform in ("linux", "darwin")
_POLL_SECONDS = 0.002


class LockedError(Exception):
    """Another connection held a lock for longer than we wait."""


class _Span(NamedTuple):
    start: int
    length: int = 1


# In the project's file. SQLite deletes the log once it can lock the first; the others are ours.
_IN_USE = _Span(0x40000002, 510)
_DOOR = _Span(0x40000200)
_WRITING = _Span(0x40000201)
_MACHINES = _Span(0x40001000, 2**24)
# In the log's index. SQLite locks the first to fold the log in, and the second to reset the index.
_READING = _Span(123)
_INDEX_IN_USE = _Span(128)


class OtherMachineError(Exception):
    """The log's index is shared memory, which no network folder can share."""


def _this_machine() -> _Span:
    """Containers on one kernel do share memory, whatever their names."""
    boot = Path("/proc/sys/kernel/random/boot_id")
    name = boot.read_text() if boot.exists() else os.uname().nodename
    return _Span(_MACHINES.start + 1 + zlib.crc32(name.encode()) % (_MACHINES.length - 2))


def _try(descriptor: int, span: _Span, kind: int) -> bool:
    if sys.platform == "darwin":
        command, request = 90, struct.pack("qqihh", *span, 0, kind, os.SEEK_SET)
    else:
        command, request = fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", kind, os.SEEK_SET, *span, 0)
    try:
        fcntl.fcntl(descriptor, command, request)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _take(descriptor: int, span: _Span, kind: int, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not _try(descriptor, span, kind):
        if time.monotonic() > deadline:
            raise LockedError
        time.sleep(_POLL_SECONDS)


class FileLocks:
    """Shared by all of this process's connections to one file."""

    _by_file: ClassVar[dict[tuple[int, int], "FileLocks"]] = {}
    _registry = threading.RLock()

    def __init__(self, path: Path, key: tuple[int, int]) -> None:
        self._path, self._key = path, key
        self._may_write = os.access(path, os.W_OK)
        self._file = os.open(path, os.O_RDWR if self._may_write else os.O_RDONLY)
        self._index: int | None = None
        self._users = self._readers = 0
        self._door, self._counting = threading.RLock(), threading.RLock()
        self._writer = threading.Lock()

    @classmethod
    def join(cls, path: Path) -> "FileLocks":
        status = path.stat()
        key = status.st_dev, status.st_ino
        with cls._registry:
            locks = cls._by_file[key] = cls._by_file.get(key) or cls(path, key)
            locks._users += 1
        return locks

    @contextmanager
    def leaving(self, seconds: float) -> Iterator[None]:
        """Around closing a connection. The last one lets go first, or the log would stay."""
        with self._door:
            with self._registry:
                self._users -= 1
                if is_last := not self._users:
                    del self._by_file[self._key]
            if not is_last:
                yield
                return
            try:
                with suppress(LockedError):
                    self._take_ours(_DOOR, seconds)
                _try(self._file, _IN_USE, fcntl.F_UNLCK)
                if self._index is not None:  # Newer SQLite keeps a log whose index is in use.
                    _try(self._index, _INDEX_IN_USE, fcntl.F_UNLCK)
                yield
            finally:
                # Explicitly, since a process that is being started shares the descriptions.
                for descriptor in filter(None, (self._index, self._file)):
                    _try(descriptor, _Span(0, 0), fcntl.F_UNLCK)
                    os.close(descriptor)

    @contextmanager
    def entering(self, seconds: float) -> Iterator[None]:
        """Around a first read. Nobody else comes or goes until the log is held."""
        with self._door:
            if self._index is not None:
                yield
                return
            self._take_ours(_DOOR, seconds)
            try:
                self._claim_for_this_machine()
                yield
                with suppress(FileNotFoundError):  # A project that is being made has no log yet.
                    self._index = os.open(f"{self._path}-shm", os.O_RDONLY)
                    _take(self._file, _IN_USE, fcntl.F_RDLCK, seconds)
                    _take(self._index, _INDEX_IN_USE, fcntl.F_RDLCK, seconds)
            finally:
                _try(self._file, _DOOR, fcntl.F_UNLCK)

    @contextmanager
    def writing(self, seconds: float) -> Iterator[None]:
        if not self._writer.acquire(timeout=seconds):
            raise LockedError
        try:
            self._take_ours(_WRITING, seconds)
            yield
        finally:
            _try(self._file, _WRITING, fcntl.F_UNLCK)
            self._writer.release()

    @contextmanager
    def reading(self, *, is_long: bool) -> Iterator[None]:
        """Keeps newer pages out of the file. Those being folded in now are no newer than the
        reading, so only a long one waits, to shut out the next."""
        if (index := self._index) is None:
            yield
            return
        with self._counting:
            self._readers += 1
        try:
            with suppress(LockedError):
                _take(index, _READING, fcntl.F_RDLCK, math.inf if is_long else -1)
            yield
        finally:
            with self._counting:
                self._readers -= 1
                if not self._readers and self._users:
                    _try(index, _READING, fcntl.F_UNLCK)

    def _claim_for_this_machine(self) -> None:
        own, (first, count) = _this_machine(), _MACHINES
        others = (
            _Span(first, own.start - first),
            _Span(own.start + 1, first + count - own.start - 1),
        )
        for span in others if self._may_write else ():
            if not _try(self._file, span, fcntl.F_WRLCK):
                raise OtherMachineError
            _try(self._file, span, fcntl.F_UNLCK)
        _try(self._file, own, fcntl.F_RDLCK)

    def _take_ours(self, span: _Span, seconds: float) -> None:
        if self._may_write:
            _take(self._file, span, fcntl.F_WRLCK, seconds)
