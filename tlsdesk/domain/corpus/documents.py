"""An article on its way into a project."""

import hashlib
import io
import zlib
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import IO

from tlsdesk.domain.progress import Progress, silent

OCR_MARK = " (read by OCR)"
"""It follows the file's name in the source of each article that was read from a picture."""
_BLOCK_BYTES = 2**22
_COMPRESSION_LEVEL = 1  # On news, higher levels save little room for their time.


@dataclass(frozen=True, slots=True)
class Capture:
    """The bytes that one or more articles were read from."""

    sha256: str
    name: str
    """The file's name, with an extension that says what it is."""
    url: str
    captured: str
    """When it was fetched, if that is known, or else imported. ISO 8601, in UTC."""
    packed: bytes = field(repr=False)

    @classmethod
    def of(
        cls,
        data: bytes | IO[bytes],
        name: str,
        url: str = "",
        captured: datetime | None = None,
        progress: Progress = silent,
    ) -> "Capture":
        when = (captured or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="seconds")
        digest, packer, packed = (
            hashlib.sha256(),
            zlib.compressobj(_COMPRESSION_LEVEL),
            io.BytesIO(),
        )
        file = io.BytesIO(data) if isinstance(data, bytes) else data
        while block := file.read(_BLOCK_BYTES):
            progress("Keeping the original", 0, 0)
            digest.update(block)
            packed.write(packer.compress(block))
        packed.write(packer.flush())
        return cls(digest.hexdigest(), name, url, when, packed.getvalue())

    @property
    def data(self) -> bytes:
        return zlib.decompress(self.packed)


@dataclass(frozen=True, slots=True)
class Document:
    """A text as a reader found it. Import works out whatever is missing."""

    text: str
    source: str
    """The file's name, and the line within it. Never a full path."""
    sha256: str
    title: str = ""
    published: date | None = None
    lang: str | None = None
    folder_lang: str | None = None
    url: str = ""
    outlet: str = ""
    capture: Capture | None = field(default=None, compare=False)
    """It has the same SHA-256."""
    as_given: tuple[str, str] | None = None
    """The text and title, before markup or damage was taken out. It is known again by these."""
    identity: bytes = b""
    """Of an article from another project, which may have been corrected since its import."""
    held: str = ""
    """Why it may hold private text. It is stored excluded, until the analyst includes it."""
