"""The formats that a timeline can be written in, and the choices that shape a report."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from tlsdesk.domain.errors import ExportError, InputError
from tlsdesk.domain.timeline.methods import check_choice

LONGEST_TEXTS = {"title": 160, "author": 100, "handling": 60}
"""Each must fit a running head."""
LONGEST_SUMMARY = 10_000
NOT_IN_A_BRIEFING = ("chart", "map", "briefing", "summary", "figures", "evidence")


class Layout(StrEnum):
    COMPACT = "compact"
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
    briefing: bool = False
    evidence: bool = False
    """Each language's closest sentence, under an entry of a web page."""
    originals: bool = False
    """Beneath machine translations."""
    notes: bool = False
    rejected: bool = False
    edited_out: bool = False
    """Quotes, titles and links in full, though they hold words that were edited out of entries."""
    map: bool = False
    """Of the places that the entries name."""
    chart: bool = True
    hashes: bool = True
    """Each source's SHA-256."""
    method: bool = True
    """The note on how the timeline was made."""
    figures: bool = False
    """Beneath an entry, the figures and days on which its sources differ."""
    summary: str = ""
    """The analyst's own words, above the entries. Each line is a paragraph."""

    def __post_init__(self) -> None:
        for part, choices in (("layout", Layout), ("paper", Paper), ("group", Grouping)):
            check_choice(part, getattr(self, part), tuple(choices))
        for part, most in (*LONGEST_TEXTS.items(), ("summary", LONGEST_SUMMARY)):
            if len(getattr(self, part)) > most:
                raise InputError(f"The {part} text is longer than the limit of {most:,} characters")


class Format(NamedTuple):
    name: str
    label: str
    suffix: str
    options: tuple[str, ...]
    """The fields of `ReportOptions` that it heeds."""
    writer: str
    """In `export/formats`. It is imported when it is used, with the library that it needs."""
    preview: Literal["pages", "chart", "rows", "text"] = "text"
    """Word and a browser lay a report out themselves, so the PDF's pages stand in for theirs."""
    layouts: tuple[Layout, ...] = (Layout.FULL,)

    def layout_for(self, wanted: str) -> str:
        return wanted if wanted in self.layouts else Layout.FULL

    @property
    def is_prose(self) -> bool:
        """Whether it is a report that people read, and so can hold a summary or a briefing."""
        return "summary" in self.options


_PRIVATE = ("notes", "rejected", "edited_out")
_MARKED = ("title", "author", "handling", *_PRIVATE)
_READ = (*_MARKED, "group", "summary", "briefing", "originals", "figures", "hashes", "method")
_PAPER, _WEB = (*_READ, "layout", "paper", "chart", "map"), (*_READ, "evidence", "chart", "map")
_UPRIGHT = (Layout.COMPACT, Layout.FULL)
_EVENTS, _BARE = (*_MARKED, "originals"), ("rejected",)
_CHART = ("title", "handling", "rejected", "map")

FORMATS = {
    each.name: each
    for each in (
        Format("pdf", "PDF report", ".pdf", _PAPER, "pdf:write_pdf", "pages", tuple(Layout)),
        Format("docx", "Word document", ".docx", _PAPER, "word:write_docx", "pages", _UPRIGHT),
        Format("html", "Web page", ".html", _WEB, "web_page:write_html", "pages"),
        Format("markdown", "Markdown", ".md", _READ, "markdown:write_markdown"),
        Format("xlsx", "Excel workbook", ".xlsx", _MARKED, "workbook:write_xlsx", "rows"),
        Format("csv", "CSV table", ".csv", _PRIVATE, "table:write_csv", "rows"),
        Format("timelinejs", "TimelineJS", ".timelinejs.json", _EVENTS, "timelinejs:write_events"),
        Format("json", "JSON", ".json", _PRIVATE, "json_file:write_json"),
        Format("timeline17", "Timeline17 text", ".txt", _BARE, "research:write_timeline17"),
        Format("news-tls", "news-tls lines", ".jsonl", _BARE, "research:write_news_tls"),
        Format("svg", "Chart as SVG", ".svg", _CHART, "pictures:write_svg", "chart"),
        Format("png", "Chart as PNG", ".png", _CHART, "pictures:write_png", "chart"),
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
