"""Small phrases for messages."""

import re
import unicodedata
from collections.abc import Sequence

UNSAFE_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]"
)


def one_line(text: str | None) -> str:
    """With single spaces, and nothing that could drive a terminal or break a file."""
    return " ".join(unicodedata.normalize("NFC", UNPRINTABLE.sub("", text or "")).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def comma_separated(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;，、،]", typed))))


def megabytes(size: int | None) -> str:
    return "" if size is None else f"{max(size / 1e6, 1):,.0f} MB"
