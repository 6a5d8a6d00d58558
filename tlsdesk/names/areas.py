"""Countries, seas and other areas, which every language's list names."""

from functools import cache
from typing import NamedTuple

from tlsdesk.system.resources import RESOURCES, read_toml

PLACES = RESOURCES / "places"


class Place(NamedTuple):
    id: str
    level: str
    """area, province, district, capital or town."""
    country: str
    lat: float
    lon: float
    population: int = 0
    name: str = ""


@cache
def areas() -> dict[str, Place]:
    found = {}
    for kind, listed in read_toml(PLACES / "areas.toml").items():
        for code, *within, lat, lon in filter(None, map(str.split, listed.split(","))):
            country = code if kind == "countries" else "".join(within)
            found[code] = Place(code, "area", country, float(lat), float(lon))
    return found
