"""GeoNames' towns and provinces, by any of their spellings."""

import lzma
from functools import cache, cached_property
from itertools import product

from tlsdesk.names.areas import PLACES, Place
from tlsdesk.names.language import Language, plain
from tlsdesk.names.sounds import sound

TOWNS = PLACES / "towns.tsv.xz"
_OTHER_SPELLING, _INFLECTED = 0.8, 0.5
_VOWELS = "aeiou"
# What a name may end in before it is inflected.
_BASE_ENDINGS = ("", *"aoeyiаоеыияь", "ια", *"αηο")


def _key(spelling: str) -> str:
    return plain(spelling).replace("-", " ").replace("'", " ").replace(".", "")


class Gazetteer:
    def __init__(self) -> None:
        text = lzma.decompress(TOWNS.read_bytes()).decode()
        self._lines = text.split("\n")

    @cached_property
    def rows(self) -> dict[str, list[int]]:
        """By folded spelling, the most populous first."""
        rows: dict[str, list[int]] = {}
        for row, line in enumerate(self._lines):
            # Folding would make spaces of the tabs.
            for spelling in _key("|".join(line.split("\t")[6:])).split("|") if line else ():
                rows.setdefault(spelling, []).append(row)
        return rows

    def place(self, row: int) -> Place:
        code, level, country, lat, lon, people, name, *_ = self._lines[row].split("\t", 7)
        return Place(code, level, country, float(lat), float(lon), int(people), name)

    def spellings(self, place_id: str) -> list[str]:
        """GeoNames' own first. It does not say which language the others are in."""
        line = next((line for line in self._lines if line.startswith(f"{place_id}\t")), "")
        return line.split("\t")[6:]

    def places(self, spelling: str, language: Language) -> dict[Place, float]:
        """Each with how close the spelling is to its name, up to 1."""
        key = _key(spelling)
        found = dict.fromkeys(self.rows.get(key, ()), _OTHER_SPELLING)
        *first, last = key.split() or [""]
        stems = [" ".join((*first, stem)) for stem in language.stems(last)]
        for stem, ending in product(stems[1:], _BASE_ENDINGS):
            for row in self.rows.get(stem + ending, ()):
                found.setdefault(row, _OTHER_SPELLING if language.adjectives else _INFLECTED)
        if not found and language.is_cased and language.code != "en":
            sounds = (sound(stem).rstrip(_VOWELS) for stem in stems)
            found = {row: _INFLECTED for each in sounds for row in self._provinces.get(each, ())}
        places = {self.place(row): closeness for row, closeness in found.items()}
        return {p: 1 if _key(p.name) == key else closeness for p, closeness in places.items()}

    @cached_property
    def _provinces(self) -> dict[str, list[int]]:
        """By their sound, since they have no spellings in other languages."""
        rows: dict[str, list[int]] = {}
        for row, line in enumerate(self._lines):
            if "\tprovince\t" in line and len(key := sound(self.place(row).name)) > 5:
                rows.setdefault(key.rstrip(_VOWELS), []).append(row)
        return rows


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer()
