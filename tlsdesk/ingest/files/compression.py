"""How far a packed file may expand. Word and Excel files are zip files too."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from tlsdesk.domain.errors import InputError

ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
MAX_ARCHIVE_BYTES = 20_000_000_000
MAX_MEMBERS = 500_000
MAX_NESTING = 5
_FREE_BYTES = 50_000_000
_MOST_EXPANSION = 100


def check_expansion(packed: int, unpacked: int, limit: int) -> None:
    if unpacked > limit:
        raise InputError(f"it unpacks to more than the limit of {limit // 10**6:,} MB; split it")
    if unpacked > max(_FREE_BYTES, _MOST_EXPANSION * packed):
        raise InputError(f"it unpacks to more than the limit of {_MOST_EXPANSION} times its size")


class Gunzipped(gzip.GzipFile):
    """Checked as it is read, since tarfile and warcio read as much as a header tells them to."""

    def __init__(self, file: IO[bytes], packed: int) -> None:
        super().__init__(fileobj=file, mode="rb")
        self._packed = packed

    def read(self, size: int | None = -1) -> bytes:
        check_expansion(self._packed, self.tell() + (size or 0), MAX_ARCHIVE_BYTES)
        try:
            return super().read(size)
        except EOFError as error:  # warcio would take it for the end of the archive.
            raise InputError("a damaged gzip file") from error


class Allowance:
    """What an archive, and all the archives within it, may still unpack to."""

    def __init__(self, packed: int) -> None:
        self._packed, self._unpacked, self._members = packed, 0, 0

    def spend(self, size: int, members: int = 0) -> None:
        self._unpacked += size
        self._members += members
        check_expansion(self._packed, self._unpacked, MAX_ARCHIVE_BYTES)
        if self._members > MAX_MEMBERS:
            raise InputError(f"it holds more than the limit of {MAX_MEMBERS:,} files; split it")


@contextmanager
def office_file(data: bytes, kind: str, limit: int) -> Iterator[io.BytesIO]:
    """Checks its size, and names as damage whatever a library raises on it."""
    if data.startswith(OLD_OFFICE_MARK):
        raise InputError(f"it has a password or an old format; save it as a plain {kind} file")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile reads no more of a member than its stated size.
            unpacked = sum(member.file_size for member in archive.infolist())
        check_expansion(len(data), unpacked, limit)
        yield io.BytesIO(data)
    except (
        zipfile.BadZipFile,
        zlib.error,
        AttributeError,
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        raise InputError(f"a damaged {kind} file, or not one at all") from error
