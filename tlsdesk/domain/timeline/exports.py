"""The formats that a timeline can be written in, and the choices that shape a report."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tlsdesk.domain.errors import ExportError, InputError
from tlsdesk.domain.timeline.methods import check_choice

LONGEST_TEXTS = {"title": 160, "author": 100, "handling": 60}
"""Each must fit a running head."""


class Layout(StrEnum):
    FULL = "full"
    OVERVIEW = "overview"
    LANGUAGES = "languages"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Grouping(StrEnum):
    AUTO = "auto"
    MONTH = "month"
    YEAR = "year"


@dataclass(frozen=True, slots=True)
class ReportOptions:
    layout: str = Layout.FULL
    paper: str = Paper.A4
    group: str = Grouping.AUTO
    title: str = ""
    """By default, the topic's name."""
    author: str = ""
    handling: str = ""
    """A marking for every page, such as "Internal"."""
    briefing: bool = True
    originals: bool = False
    """Beneath machine translations."""
    notes: bool = False
    rejected: bool = False

    def __post_init__(self) -> None:
        for part, choices in (("layout", Layout), ("paper", Paper), ("group", Grouping)):
            check_choice(part, getattr(self, part), tuple(choices))
        for part, most in LONGEST_TEXTS.items():
            if len(getattr(self, part)) > most:
                raise InputError(f"The {part} text is longer than the limit of {most} characters")


class Format(NamedTuple):
    name: str
    label: str
    suffix: str
    options: tuple[str, ...]
    """The fields of `ReportOptions` that it heeds."""


_PRIVATE = ("notes", "rejected")
_MARKED = ("title", "author", "handling", *_PRIVATE)
_READ = (*_MARKED, "group", "briefing", "originals")
_CHART = ("title", "handling", "rejected")

FORMATS = {
    each.name: each
    for each in (
        Format("pdf", "PDF report", ".pdf", (*_READ, "paper", "layout")),
        Format("docx", "Word document", ".docx", (*_READ, "paper")),
        Format("html", "Web page", ".html", _READ),
        Format("markdown", "Markdown", ".md", _READ),
        Format("xlsx", "Excel workbook", ".xlsx", _MARKED),
        Format("csv", "CSV table", ".csv", _PRIVATE),
        Format("timelinejs", "TimelineJS", ".timelinejs.json", (*_MARKED, "originals")),
        Format("json", "JSON", ".json", _PRIVATE),
        Format("timeline17", "Timeline17 text", ".txt", ("rejected",)),
        Format("news-tls", "news-tls lines", ".jsonl", ("rejected",)),
        Format("svg", "Chart as SVG", ".svg", _CHART),
        Format("png", "Chart as PNG", ".png", _CHART),
    )
}


def check_format(name: str) -> Format:
    check_choice("format", name, tuple(FORMATS))
    return FORMATS[name]


def format_for(path: Path, name: str | None = None) -> Format:
    """The named format, or else the one that the file's name ends in."""
    if name is not None:
        return check_format(name)
    for each in FORMATS.values():
        if path.name.casefold().endswith(each.suffix):
            return each
    suffixes = ", ".join(each.suffix for each in FORMATS.values())
    raise ExportError(f"{path}: the name must end in one of {suffixes}")


class CitedText(NamedTuple):
    """An entry with its sources, in the two forms that a clipboard takes."""

    plain: str
    html: str


class Preview(NamedTuple):
    """How an export will look. It has pages, rows or text."""

    pages: tuple[bytes, ...] = ()
    """As PNG."""
    rows: tuple[tuple[str, ...], ...] = ()
    text: str = ""
    is_whole: bool = True
