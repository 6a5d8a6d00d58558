"""Drawings that the window and every format of a report share."""

from dataclasses import dataclass, replace
from html import escape
from typing import NamedTuple

from tlsdesk.domain.corpus.names import Name

INK, MUTED = "#1d2330", "#565f6e"
MAP_CREDIT = "Natural Earth · GeoNames, CC BY 4.0"
_FONTS = "'Source Sans 3', 'Noto Sans', sans-serif"


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    """Of its baseline."""
    text: str
    ink: str = MUTED
    size: float = 8
    anchor: str = "start"
    bold: bool = False

    def __str__(self) -> str:
        # The isolate lets a date in Arabic or Hebrew find its own direction.
        shown = escape(self.text if self.text.isascii() else f"\u2068{self.text}\u2069")
        return (
            f'<text x="{self.x}" y="{self.y}" fill="{self.ink}" font-size="{self.size}" '
            f'text-anchor="{self.anchor}" font-weight="{600 if self.bold else 400}">{shown}</text>'
        )

    def left(self, width: float) -> float:
        return self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]

    def moved(self, right: float, down: float) -> "Label":
        return replace(self, x=self.x + right, y=self.y + down)


@dataclass(frozen=True)
class Drawing:
    """Typst sets the labels itself: in an SVG it finds no fonts for text in mixed scripts."""

    caption: str
    width: int
    height: int
    shapes: str
    """An SVG document."""
    labels: list[Label]

    @property
    def svg(self) -> str:
        return f"{self.shapes.removesuffix('</svg>')}{''.join(map(str, self.labels))}</svg>"


def svg_document(caption: str, width: int, height: int, shapes: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width}pt" height="{height}pt" direction="ltr" font-family="{_FONTS}">'
        f"<title>{escape(caption)}</title>{shapes}</svg>"
    )


class Place(NamedTuple):
    name: Name
    label: str
    weight: int
    """How many articles or entries name it."""
    lat: float
    lon: float


class Frame(NamedTuple):
    """The part of the world that a map shows."""

    lat: float
    lon: float
    degrees: float
    """From its top to its bottom."""


class Inks(NamedTuple):
    sea: str
    land: str
    border: str
    dot: str
    text: str
    muted: str


PAPER = Inks("#e6eef8", "#ffffff", "#b4bcc8", "#1f5fa8", INK, MUTED)


class Dot(NamedTuple):
    place: Place
    x: float
    y: float
    radius: float


class Map(NamedTuple):
    shapes: str
    """SVG elements, which may reach a little past its edges."""
    labels: list[Label]
    dots: list[Dot]
    """The weightiest first."""
    beyond: list[Place]
    """Outside the frame."""
    frame: Frame
    size: tuple[int, int]
