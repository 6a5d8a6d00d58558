"""Bytes to text."""

import re
import unicodedata
from contextlib import suppress

import chardet
from chardet import EncodingEra

from tlsdesk.domain.errors import InputError

_DEFAULT_CHARSET = re.compile(r"(?:iso.?8859.?1|latin.?1|(?:us-)?ascii|(?:windows-|cp)1252)", re.I)
_LINE_END = re.compile(r"\r\n?|[\n\x0b\x0c\x85\u2028\u2029]")
_OTHER_LINE_END = re.compile(r"[\r\x0b\x0c\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]"
)


def decode(data: bytes | bytearray, declared: str | None = None) -> str:
    """`declared` is the charset that a server or a message gave."""
    # Servers say Latin-1 or ASCII by default, whatever they send.
    if declared and not _DEFAULT_CHARSET.fullmatch(declared):
        with suppress(LookupError, ValueError):
            return data.decode(declared)
    encoding = chardet.detect(
        data,
        encoding_era=EncodingEra.MODERN_WEB | EncodingEra.LEGACY_MAC,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise InputError("not a text file")
    return data.decode(encoding, "replace")


def tidy(text: str) -> str:
    """The form in which text is stored, so that the way a file was saved leaves no trace."""
    if text.isprintable():  # As most cells of a table are.
        return unicodedata.normalize("NFC", text).strip()
    lines = _LINE_END.split(text) if _OTHER_LINE_END.search(text) else text.split("\n")
    printable = "\n".join(
        [(line if line.isprintable() else _UNPRINTABLE.sub("", line)).rstrip() for line in lines]
    )
    return unicodedata.normalize("NFC", printable).strip()
