"""A file that is being imported, on disk or out of an archive."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import IO, cast

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.corpus.imports import Choices
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.ingest.files.compression import Allowance, Gunzipped
from tlsdesk.ingest.files.paths import DEFAULT_TOPIC, PathFacts, printable
from tlsdesk.text.decoding import Lines, decode

MAX_FILE_BYTES = 500_000_000
MAX_MARKUP_BYTES = 100_000_000
MAX_ARTICLE_CHARACTERS = 5_000_000
MAX_TEXT_FILE_BYTES = 4 * MAX_ARTICLE_CHARACTERS
READING_A_SCAN = "Reading a scan"
_GZIP_MARK = b"\x1f\x8b\x08"


@dataclass(slots=True)
class Source:
    path: Path
    """Inside an archive, the path that it would have if the archive were unpacked."""
    name: str
    """From the chosen folder down, so that no report gives away where files are kept."""
    topic: str | None
    lang: str | None
    """The topic and language that the analyst gave, which outrank all others."""
    day_first: bool | None = None
    """What the analyst said of dates that could be read either way."""
    choices: Choices = field(default_factory=Choices)
    place: PathFacts = field(default_factory=lambda: PathFacts(DEFAULT_TOPIC))
    data: bytes | None = None
    """None for a file on disk."""
    allowance: Allowance | None = None
    """Of the outermost archive around it."""
    depth: int = 0
    url: str = ""
    charset: str | None = None
    captured: datetime | None = None
    share_read: float = 0.0
    progress: Progress = silent
    """Told of long steps before the first article, so that they can be cancelled."""

    @property
    def file_name(self) -> str:
        """As it would be called unpacked."""
        name = printable(self.path.name)
        return name[:-3] if name.casefold().endswith(".gz") else name

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.data is None else len(self.data)

    def as_archive(self) -> Allowance:
        """What it may still unpack to. The files within it share that."""
        self.allowance = self.allowance or Allowance(self.size)
        return self.allowance

    def inner(self, path: Path, name: str, data: bytes) -> "Source":
        name = f"{self.name}/{printable(name)}"
        return replace(
            self,
            path=path,
            name=name,
            data=data,
            day_first=self.choices.day_first_by_file.get(name, self.day_first),
            depth=self.depth + 1,
            share_read=0.0,
        )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes as they are stored."""
        try:
            if self.data is None and not self.path.is_file():
                raise InputError("not a plain file, or a link to one that is missing")
            with self.path.open("rb") if self.data is None else io.BytesIO(self.data) as file:
                yield file
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError("a damaged gzip file") from error
        except OSError as error:
            raise InputError(error.strerror or str(error)) from error

    def unzipped(self, file: IO[bytes]) -> IO[bytes]:
        """Told by its first bytes: browsers unpack a download and leave its name alone."""
        is_packed = file.read(len(_GZIP_MARK)) == _GZIP_MARK
        file.seek(0)
        return cast(IO[bytes], Gunzipped(file, self.size)) if is_packed else file

    def read_bytes(self, limit: int = MAX_FILE_BYTES) -> bytes:
        """Unpacked, if it is gzipped."""
        with self.open() as file:
            check_size(self.size, limit)
            if (stream := self.unzipped(file)) is file:
                return file.read(self.size)  # Without the size, it is copied once more.
            unpacked = io.BytesIO()
            while chunk := stream.read(2**20):
                unpacked.write(chunk)
                check_size(unpacked.tell(), limit)
        if self.allowance:
            self.allowance.spend(unpacked.tell())
        return unpacked.getvalue()

    def lines(self) -> Lines:
        """A plain file stays on the disk, where it takes no memory however long its import is."""
        with self.open() as file:
            check_size(self.size, MAX_FILE_BYTES)
            is_packed = self.unzipped(file) is not file
        return Lines.of(self.read_bytes()) if is_packed else Lines(self.open, self.size)

    def read_text(self) -> str:
        return decode(self.read_bytes(MAX_TEXT_FILE_BYTES), self.charset)

    def capture(self, data: bytes | IO[bytes]) -> Capture:
        return Capture.of(data, self.file_name, self.url, self.captured, self.progress)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"larger than the limit of {limit // 10**6:,} MB; split it")


def checked_article_text(text: str) -> str:
    if len(text) > MAX_ARTICLE_CHARACTERS:
        raise InputError(f"longer than the limit of {MAX_ARTICLE_CHARACTERS:,} characters")
    return text
