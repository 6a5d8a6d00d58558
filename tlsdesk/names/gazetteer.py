"""GeoNames' towns and provinces, by any of their spellings."""

import lzma
from functools import cache

from tlsdesk.names.areas import PLACES, Place
from tlsdesk.names.language import Language, plain

TOWNS = PLACES / "towns.tsv.xz"
_AS_SPACES = str.maketrans("-'", "  ", ".")
# What a name may end in before it is inflected.
_BASE_ENDINGS = (
    "",
    "a",
    "o",
    "e",
    "y",
    "i",
    "а",
    "о",
    "е",
    "ы",
    "и",
    "я",
    "ь",
    "ια",
    "α",
    "η",
    "ο",
)


def _key(spelling: str) -> str:
    return plain(spelling).translate(_AS_SPACES)


class Gazetteer:
    def __init__(self) -> None:
        text = lzma.decompress(TOWNS.read_bytes()).decode()
        self._lines = text.split("\n")
        self.rows: dict[str, list[int]] = {}
        """By folded spelling, the most populous first."""
        for row, line in enumerate(_key(text).split("\n")):
            for spelling in line.split("\t")[6:]:
                self.rows.setdefault(spelling, []).append(row)

    def place(self, row: int) -> Place:
        code, level, country, lat, lon, people, name, *_ = self._lines[row].split("\t", 7)
        return Place(code, level, country, float(lat), float(lon), int(people), name)

    def spellings(self, place_id: str) -> list[str]:
        """GeoNames' own first. It does not say which language the others are in."""
        line = next((line for line in self._lines if line.startswith(f"{place_id}\t")), "")
        return line.split("\t")[6:]

    def places(self, spelling: str, language: Language) -> dict[Place, bool]:
        """Each with whether the spelling is its own as it stands, and not as inflected."""
        key = _key(spelling)
        found = dict.fromkeys(self.rows.get(key, ()), True)
        *first, last = key.split() or [""]
        for stem in language.stems(last)[1:]:
            for ending in _BASE_ENDINGS:
                for row in self.rows.get(" ".join((*first, stem + ending)), ()):
                    found.setdefault(row, False)
        return {self.place(row): is_exact for row, is_exact in found.items()}


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer()
