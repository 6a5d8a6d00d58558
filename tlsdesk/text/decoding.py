"""Bytes to text."""

import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from itertools import islice
from typing import IO

import chardet
from chardet import EncodingEra

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import UNPRINTABLE

_BLOCK_BYTES, _BLOCKS_SAMPLED = 2**18, 8
_DEFAULT_CHARSET = re.compile(r"(?:iso.?8859.?1|latin.?1|(?:us-)?ascii|(?:windows-|cp)1252)", re.I)
_LINE_END = re.compile(r"\r\n?|[\n\x0b\x0c\x85\u2028\u2029]")
_OTHER_LINE_END = re.compile(r"[\r\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes | bytearray, declared: str | None = None) -> str:
    """`declared` is the charset that a server or a message gave."""
    # Servers say Latin-1 or ASCII by default, whatever they send.
    if declared and not _DEFAULT_CHARSET.fullmatch(declared):
        with suppress(LookupError, ValueError):
            return data.decode(declared)
    return data.decode(_encoding(data), "replace")


class Lines:
    """Decoded a line at a time, since as one string a text may take four times the room."""

    def __init__(self, opened: Callable[[], AbstractContextManager[IO[bytes]]], size: int) -> None:
        self.opened, self._size = opened, size
        self.share_read = 0.0
        with opened() as file:
            # Plain ASCII reads the same in every encoding, so after the start it tells nothing.
            blocks = enumerate(map(b"".join, iter(partial(file.readlines, _BLOCK_BYTES), [])))
            telling = (b for at, b in blocks if at == 0 or not b.isascii() or b"\0" in b)
            sample = b"".join(islice(telling, _BLOCKS_SAMPLED))
        # In UTF-16 and UTF-32, a block ends inside its last line end.
        is_cut_wide = b"\0" in sample[:4] and len(sample) < size
        self._encoding = _encoding(sample[: len(sample) // 4 * 4] if is_cut_wide else sample)

    @classmethod
    def of(cls, data: bytes) -> "Lines":
        return cls(partial(io.BytesIO, data), len(data))

    def __iter__(self) -> Iterator[str]:
        with self.opened() as file, io.TextIOWrapper(file, self._encoding, "replace") as lines:
            for line in lines:
                self.share_read = min(1, file.tell() / max(1, self._size))
                yield line

    def opening(self) -> str:
        """The first two lines that are not blank."""
        return "".join(islice((line for line in self if line.strip("\ufeff \t\n")), 2))


def _encoding(data: bytes | bytearray) -> str:
    encoding = chardet.detect(
        data,
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise InputError("not a text file")
    return encoding


def tidy(text: str) -> str:
    """The form in which text is stored, so that the way a file was saved leaves no trace."""
    if text.isprintable():  # As most cells of a table are.
        return unicodedata.normalize("NFC", text).strip()
    lines = _LINE_END.split(text) if _OTHER_LINE_END.search(text) else text.split("\n")
    printable = "\n".join(
        [(line if line.isprintable() else UNPRINTABLE.sub("", line)).rstrip() for line in lines]
    )
    return unicodedata.normalize("NFC", printable).strip()
