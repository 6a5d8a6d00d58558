"""Each language keeps one colour, in the window and in reports."""

import zlib
from collections.abc import Sequence

_OWN_COLOUR = ("en", "es", "fr", "it", "de", "pt", "ar", "zh", "ru")


def colour_of_language(lang: str, colours: Sequence[str]) -> str:
    """Other languages share the colours that are left."""
    if lang in _OWN_COLOUR:
        return colours[_OWN_COLOUR.index(lang)]
    spare = colours[len(_OWN_COLOUR) :]
    return spare[zlib.crc32(lang.encode()) % len(spare)]
