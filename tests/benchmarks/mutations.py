"""Seeded changes to a file or a text: to its bytes, its values, and the members inside it."""

import gzip
import io
import json
import re
import zipfile
import zlib
from contextlib import suppress

from tests.ingest.samples import zipped

LARGEST = 200_000
"""A piece is repeated up to this size, at which quadratic work shows."""
_NUMBERS = ("0", "00", "-1", "13", "29", "31", "99", "0000", "0001", "9999", "10000", "1e999")
_NUMBERS += ("9" * 20, "9" * 5000, "²", "٣", "①", "1.5", "nan")
_PIECES = (*"\0\r\n\t \"'\\<>&{}[](),;:|/-.=%*?#\ufeff\u2028\u202e\u0301İß😀", "\r\n", "\n\n")
_PIECES += ("\\ud800", "&#0;", "&#xD800;", "<![CDATA[", "<!--", "<div>", "=?x?q?=FF?=", "\\u-1?")
_PIECES += ("0001-01-01", "9999-12-31", "T24:61:61+99:99", "29 February", "http://[", "xn--", "..")
_VALUES = (None, True, -1, 1e308, 10**30, float("nan"), "", " ", "\ud800", "\0", [], {}, [[]])
_VALUES += ([None], {"": None}, ["a", 1], "0001-01-01", "9999-12-31")


def mutated(data, chance):
    with suppress(zipfile.BadZipFile, EOFError, zlib.error, ValueError, OSError):
        if data.startswith(b"PK") and chance.random() < 0.7:
            return _in_a_member(data, chance)
        if data.startswith(b"\x1f\x8b") and chance.random() < 0.7:
            return gzip.compress(mutated(gzip.decompress(data), chance), mtime=0)
        if data.startswith((b"{", b"[")) and chance.random() < 0.6:
            lines = [data] if b"\n " in data else data.splitlines()
            at = chance.randrange(len(lines))
            lines[at] = json.dumps(_in_a_value(json.loads(lines[at]), chance)).encode()
            return b"\n".join(lines)
    for _ in range(chance.choice((1, 1, 2, 4))):
        data = _in_bytes(data, chance)
    return data


def _in_a_member(data, chance):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    telling = [name for name in members if re.search("(document|content).xml$|sheet|Strings", name)]
    name = chance.choice(chance.choice([telling, telling, []]) or list(members))
    return zipped(members | {name: mutated(members[name], chance)})


def _in_a_value(value, chance):
    if not value or not isinstance(value, list | dict) or chance.random() < 0.1:
        return chance.choice(_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = _in_a_value(value[key], chance)
    return value


def _in_bytes(data, chance):
    start = chance.randint(0, len(data))
    end = start + chance.choice((0, 0, 1, 2, 4, 8, 30, 200))
    piece, kind = chance.choice(_PIECES).encode(), chance.random()
    if kind < 0.3 and (numbers := list(re.finditer(rb"\d+", data[:LARGEST]))):
        (start, end), piece = chance.choice(numbers).span(), chance.choice(_NUMBERS).encode()
    elif kind < 0.4:
        piece = chance.randbytes(min(end - start, 4))
    elif kind < 0.5:
        piece = data[(other := chance.randint(0, len(data))) : other + chance.randint(0, 60)]
    elif kind < 0.55:
        piece, end = b"", len(data)
    elif kind < 0.65:
        piece = b""
    elif kind < 0.7:
        piece = chance.choice((data[start:end] or piece, piece, chance.choice(_NUMBERS).encode()))
        piece *= max(1, (LARGEST - len(data)) // len(piece))
    return data[:start] + piece + data[end:]
