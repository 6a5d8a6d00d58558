"""GeoNames' towns and provinces, by any of their spellings."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from tlsdesk.names.areas import PLACES, Place
from tlsdesk.names.language import Language, plain
from tlsdesk.names.sounds import sound
from tlsdesk.system.resources import loaded_once

TOWNS = PLACES / "towns.zip"
_OTHER_SPELLING, _INFLECTED = 0.8, 0.5
_KEYS_A_BLOCK = 16
_VOWELS = "aeiou"
# What a name may end in before it is inflected.
_BASE_ENDINGS = ("", *"aoeyiаоеыияь", "ια", *"αηο")


def _key(spelling: str) -> str:
    return plain(spelling).replace("-", " ").replace("'", " ").replace(".", "")


def _sound_key(spelling: str) -> str:
    """For provinces, which have no spellings in other languages."""
    return "~" + sound(spelling).rstrip(_VOWELS)


def write_gazetteer(lines: Sequence[str]) -> None:
    """With an index, which would take a second to make at each start."""
    rows: dict[str, list[str]] = {}
    for row, line in enumerate(lines):
        _, level, _, _, _, _, *spellings = line.split("\t")
        keys = [*map(_key, spellings)]
        if level == "province" and len(sound(spellings[0])) > 5:
            keys.append(_sound_key(spellings[0]))
        for key in keys:
            rows.setdefault(key, []).append(str(row))
    with ZipFile(TOWNS, "w", ZIP_DEFLATED, compresslevel=9) as table:
        table.writestr("towns.tsv", "\n".join(lines))
        table.writestr("keys.txt", "\n".join(sorted(rows)))
        table.writestr("rows.txt", "\n".join(" ".join(rows[key]) for key in sorted(rows)))


class _Lines:
    """As a list of strings, the table would take five times the memory, and long to load."""

    def __init__(self, data: bytes) -> None:
        self._data = b"\n%b\n" % data
        breaks = np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord("\n"))
        self._breaks = breaks.astype(np.int32).data
        self._count = len(breaks) - 1

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, line: int) -> str:
        return self._data[self._breaks[line] + 1 : self._breaks[line + 1]].decode()

    def between(self, first: int, end: int) -> list[str]:
        lines = self._data[self._breaks[first] : self._breaks[min(end, self._count)]]
        return lines.decode().split("\n")[1:]

    def find(self, opening: str, first: int, end: int) -> int | None:
        """The first of these lines that opens so."""
        since, until = self._breaks[first], self._breaks[min(end, self._count)] + 1
        at = self._data.find(f"\n{opening}".encode(errors="replace"), since, until)
        return None if at < 0 else bisect_left(self._breaks, at)


class Gazetteer:
    def __init__(self) -> None:
        with ZipFile(TOWNS) as table:
            self._lines, self._keys, self._rows = map(_Lines, map(table.read, table.namelist()))
        self._guide = [
            self._keys[at] for at in range(_KEYS_A_BLOCK, len(self._keys), _KEYS_A_BLOCK)
        ]

    def __len__(self) -> int:
        return len(self._lines)

    def _position(self, key: str) -> int:
        first = bisect_right(self._guide, key) * _KEYS_A_BLOCK
        return first + bisect_left(self._keys.between(first, first + _KEYS_A_BLOCK), key)

    def keys_between(self, first: str, end: str) -> list[str]:
        return self._keys.between(self._position(first), self._position(end))

    def rows(self, key: str) -> list[int]:
        """Of a folded spelling, the most populous first."""
        first = bisect_right(self._guide, key) * _KEYS_A_BLOCK
        at = self._keys.find(f"{key}\n", first, first + _KEYS_A_BLOCK)
        return [] if at is None else [*map(int, self._rows[at].split())]

    def place(self, row: int) -> Place:
        code, level, country, lat, lon, people, name, *_ = self._lines[row].split("\t", 7)
        return Place(code, level, country, float(lat), float(lon), int(people), name)

    def spellings(self, place_id: str) -> list[str]:
        """GeoNames' own first. It does not say which language the others are in."""
        at = self._lines.find(f"{place_id}\t", 0, len(self))
        return [] if at is None else self._lines[at].split("\t")[6:]

    def places(self, spelling: str, language: Language) -> dict[Place, float]:
        """Each with how close the spelling is to its name, up to 1."""
        key = _key(spelling)
        found = dict.fromkeys(self.rows(key), _OTHER_SPELLING)
        *first, last = key.split() or [""]
        stems = [" ".join((*first, stem)) for stem in language.stems(last)]
        for stem in stems[1:]:
            longer = self.keys_between(stem, stem + "\uffff")
            for base in filter(longer.__contains__, [stem + ending for ending in _BASE_ENDINGS]):
                for row in self.rows(base):
                    found.setdefault(row, _OTHER_SPELLING if language.adjectives else _INFLECTED)
        if not found and language.is_cased and language.code != "en":
            found = {row: _INFLECTED for stem in stems for row in self.rows(_sound_key(stem))}
        if not found:
            return {}
        places = {self.place(row): closeness for row, closeness in found.items()}
        return {p: 1 if _key(p.name) == key else closeness for p, closeness in places.items()}


@loaded_once
def gazetteer() -> Gazetteer:
    return Gazetteer()
