"""Each language keeps one colour, in the window and in reports."""

import zlib
from collections.abc import Sequence

_OWN_COLOUR = ("en", "es", "fr", "it", "de", "pt", "ar")


def colour_of_language(lang: str, colours: Sequence[str]) -> str:
    index = _OWN_COLOUR.index(lang) if lang in _OWN_COLOUR else zlib.crc32(lang.encode())
    return colours[index % len(colours)]
