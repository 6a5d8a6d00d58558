"""A file that is being imported."""

import gzip
import hashlib
import zlib
from dataclasses import dataclass
from pathlib import Path

from tlsdesk.domain.errors import InputError
from tlsdesk.text.decoding import decode

MAX_FILE_BYTES = 500_000_000
MAX_ARTICLE_CHARACTERS = 5_000_000
MAX_TEXT_FILE_BYTES = 4 * MAX_ARTICLE_CHARACTERS


@dataclass(slots=True)
class Source:
    path: Path
    name: str
    """From the chosen folder down, so that no report gives away where files are kept."""
    topic: str | None
    lang: str | None
    """The topic and language that the analyst gave, which outrank all others."""
    share_read: float = 0.0

    def read(self, limit: int = MAX_FILE_BYTES) -> tuple[str, str]:
        """The text, and the SHA-256 of its bytes."""
        too_large = InputError(f"larger than the limit of {limit // 10**6:,} MB; split it")
        try:
            if self.path.stat().st_size > limit:
                raise too_large
            opener = gzip.open if self.path.suffix.casefold() == ".gz" else open
            with opener(self.path, "rb") as file:
                data = bytearray()
                while chunk := file.read(2**20):
                    data += chunk
                    if len(data) > limit:
                        raise too_large
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError("a damaged gzip file") from error
        except OSError as error:
            raise InputError(error.strerror or str(error)) from error
        return decode(data), hashlib.sha256(data).hexdigest()


def checked_article_text(text: str) -> str:
    if len(text) > MAX_ARTICLE_CHARACTERS:
        raise InputError(f"longer than the limit of {MAX_ARTICLE_CHARACTERS:,} characters")
    return text
