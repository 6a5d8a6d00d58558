"""Places on Natural Earth's countries. One drawing serves the window and every format."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.drawings import (
    MAP_CREDIT,
    PAPER,
    Dot,
    Drawing,
    Frame,
    Inks,
    Label,
    Map,
    Place,
    svg_document,
)
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import Wording
from tlsdesk.export.safe_text import inline, shortened
from tlsdesk.system.resources import RESOURCES

Points = NDArray[np.float64]
_Box = tuple[float, float, float, float]

_WORLD = Frame(15, 10, 150)
_FEWEST_DEGREES, _MOST_DEGREES = 3, 180
_SHARE_OF_OWN_COUNTRY, _SHARE_FRAMED = 1 / 3, 0.85
_MOST_DOTS, _MOST_BEYOND = 150, 5
_SMALLEST, _LARGEST = 1.6, 10
_TEXT_SIZE, _LONGEST_LABEL, _OVERHANG = 8, 28, 40


@cache
def _countries() -> tuple[list[Points], Points, Points]:
    """Each outline as longitudes and latitudes, and the two corners that bound it."""
    with np.load(RESOURCES / "map" / "countries.npz") as stored:
        points, ends = stored["steps"].T.cumsum(0) / stored["scale"], stored["lengths"].cumsum()
    starts = np.append(0, ends[:-1])
    corners = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    return np.split(points, ends[:-1]), *corners


def places_map(report: Report, width: int, height: int = 300) -> Drawing | None:
    """None unless it is asked for, and the entries name a place."""
    if not (report.options.map and (places := report.background.places())):
        return None
    words, drawn = Wording(report.timeline.lang), draw_map(places, (width, height))
    caption, labels = words["places_note"], drawn.labels
    if drawn.beyond:
        named = [_text(place) for place in drawn.beyond[:_MOST_BEYOND]]
        named += "…" * (len(drawn.beyond) > _MOST_BEYOND)
        beyond = _fitting(f"{words['beyond_map']}: {' · '.join(named)}", width)
        labels = [*labels, Label(0, height + 12, beyond)]
    shapes = f'<svg width="{width}" height="{height}">{drawn.shapes}</svg>'  # It clips them.
    height += 16 * bool(drawn.beyond)
    return Drawing(caption, width, height, svg_document(caption, width, height, shapes), labels)


def draw_map(
    places: Sequence[Place], size: tuple[int, int], frame: Frame | None = None, inks: Inks = PAPER
) -> Map:
    """`places` come the weightiest first. With no frame, it shows the region where most are."""
    width, height = size
    frame = _within_the_world(frame or _region(places, width / height))
    scale = np.array([math.cos(math.radians(frame.lat)), -1]) * height / frame.degrees
    origin = np.array(size) / 2 - scale * (frame.lon, frame.lat)
    dots, beyond = [], []
    for place in places:
        x, y = origin + scale * (frame.lon + _east_of(place.lon, frame.lon), place.lat)
        if 0 <= x <= width and 0 <= y <= height:
            dots.append(Dot(place, round(float(x), 1), round(float(y), 1), 0))
        else:
            beyond.append(place)
    # A country is in view with its towns, even if its middle is not.
    in_view = {dot.place.name.country for dot in dots} - {""}
    beyond = [place for place in beyond if place.name.reference not in in_view]
    most = max((dot.place.weight for dot in dots), default=1)
    largest = min(_LARGEST, 3 * math.sqrt(most))
    dots = [
        dot._replace(radius=round(max(_SMALLEST, largest * math.sqrt(dot.place.weight / most)), 1))
        for dot in dots[:_MOST_DOTS]
    ]
    shapes = [
        f'<rect width="{width}" height="{height}" fill="{inks.sea}"/>',
        f'<g fill="{inks.land}" stroke="{inks.border}" stroke-width="0.5" stroke-linejoin="round">',
        *_outlines(origin, scale, size),
        "</g>",
        *(_circle(dot, inks) for dot in dots),
        f'<rect width="{width}" height="{height}" fill="none" stroke="{inks.border}"/>',
    ]
    credit = Label(width - 4, height - 4, MAP_CREDIT, inks.muted, 6.5, "end")
    return Map("".join(shapes), _labels(dots, credit, size, inks), dots, beyond, frame, size)


def _east_of(lon: float, middle: float) -> float:
    return (lon - middle + 180) % 360 - 180


def _within_the_world(frame: Frame) -> Frame:
    degrees = min(max(frame.degrees, _FEWEST_DEGREES), _MOST_DEGREES)
    farthest = min(80, 90 - degrees / 2)
    return Frame(min(max(frame.lat, -farthest), farthest), _east_of(frame.lon, 0), degrees)


def _is_area(place: Place) -> bool:
    """A country, a sea or a continent, whose dot only marks its middle."""
    return place.name.country in ("", place.name.reference)


def _region(places: Sequence[Place], aspect: float) -> Frame:
    """Around the towns of the story's own country. Foreign capitals would make it the world."""
    towns = ([p for p in places if not _is_area(p)] or list(places))[:_MOST_DOTS]
    if not towns:
        return _WORLD
    by_country = Counter[str]()
    for town in towns:
        by_country[town.name.country] += town.weight
    [(country, weight)] = by_country.most_common(1)
    if weight >= _SHARE_OF_OWN_COUNTRY * by_country.total():
        towns = [town for town in towns if town.name.country == country]
    weights = np.array([town.weight for town in towns])

    def offsets(middle: Place) -> Points:
        return np.array([(_east_of(t.lon, middle.lon), t.lat - middle.lat) for t in towns])

    middle = min(towns, key=lambda town: float(np.hypot(*offsets(town).T) @ weights))
    distances = np.hypot(*(around := offsets(middle)).T)
    reach = np.quantile(distances, _SHARE_FRAMED, weights=weights, method="inverted_cdf")
    near = around[distances <= max(1.5 * reach, _FEWEST_DEGREES)]
    east, north = (near.min(0) + near.max(0)) / 2
    wide, tall = np.ptp(near, axis=0) * (math.cos(math.radians(middle.lat + north)) / aspect, 1)
    return Frame(middle.lat + north, middle.lon + east, 1.35 * max(wide, tall, _FEWEST_DEGREES))


def _outlines(origin: Points, scale: Points, size: tuple[int, int]) -> Iterator[str]:
    rings, low, high = _countries()
    for turn in (-360, 0, 360):
        shift = origin + scale * (turn, 0)
        first, last = np.sort([shift + scale * low, shift + scale * high], axis=0)
        is_seen = (last > 0).all(1) & (first < size).all(1) & ((last - first).max(1) > 1)
        for number in np.flatnonzero(is_seen):
            points = (shift + scale * rings[number]).clip(-_OVERHANG, np.add(size, _OVERHANG))
            points = np.rint(points * 2) / 2
            # What lies outside is pressed against the edges, where only the corners are needed.
            is_out = (points == -_OVERHANG) | (points == np.add(size, _OVERHANG))
            is_idle = (is_out & np.roll(is_out, 1, 0) & np.roll(is_out, -1, 0)).any(1)
            is_idle &= ~is_out.all(1)
            points = points[~is_idle]
            points = points[(points != np.roll(points, 1, 0)).any(1)]
            if len(points) > 2:
                yield f'<path d="M{" ".join(f"{n:g}" for n in points.ravel().tolist())}z"/>'


def _circle(dot: Dot, inks: Inks) -> str:
    paint = f'fill="{inks.dot}" fill-opacity="0.6" stroke="{inks.land}" stroke-width="0.5"'
    if _is_area(dot.place):
        paint = f'fill="none" stroke="{inks.muted}" stroke-width="0.8"'
    return f'<circle cx="{dot.x}" cy="{dot.y}" r="{dot.radius}" {paint}/>'


def _text(place: Place) -> str:
    return f"{shortened(inline(place.label), _LONGEST_LABEL)} {place.weight}"


def _width(text: str, size: float = _TEXT_SIZE) -> float:
    """A generous guess, since each format sets the text in a font of its own."""
    return size * sum(1 if unicodedata.east_asian_width(c) == "W" else 0.56 for c in text)


def _fitting(text: str, width: float) -> str:
    return shortened(text, int(len(text) * width / _width(text)))


def _labels(dots: Sequence[Dot], credit: Label, size: tuple[int, int], inks: Inks) -> list[Label]:
    """Each covers no other label and no weightier place, and as few of the rest as it can."""
    width, height = size
    labels = [credit]
    taken: list[_Box] = [(width - _width(credit.text, credit.size) - 4, height - 12, width, height)]
    boxes = [(x - radius, y - radius, x + radius, y + radius) for _, x, y, radius in dots]
    for dot, own in zip(dots, boxes, strict=True):
        free = [
            (label, box)
            for label, box in _sides(dot, inks.muted if _is_area(dot.place) else inks.text)
            if min(box) >= 0 and box[2] <= width and box[3] <= height and not _covered(box, taken)
        ]
        taken.append(own)
        for label, box in sorted(free, key=lambda side: _covered(side[1], boxes))[:1]:
            labels.append(label)
            taken.append(box)
    return labels


def _sides(dot: Dot, ink: str) -> Iterator[tuple[Label, _Box]]:
    text, away, half = _text(dot.place), dot.radius + 2, _TEXT_SIZE / 2 + 0.5
    wide = _width(text)
    for anchor, x, y in (
        ("start", dot.x + away, dot.y),
        ("end", dot.x - away, dot.y),
        ("middle", dot.x, dot.y - away - half),
        ("middle", dot.x, dot.y + away + half),
    ):
        label = Label(round(x, 1), round(y + 2.8, 1), text, ink, _TEXT_SIZE, anchor)
        yield label, (label.left(wide), y - half, label.left(wide) + wide, y + half)


def _covered(box: _Box, others: Sequence[_Box]) -> int:
    left, top, right, bottom = box
    return sum(left < r and a < right and top < b and t < bottom for a, t, r, b in others)
