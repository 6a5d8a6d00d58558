"""The PDF report in its four layouts."""

import heapq
from dataclasses import replace
from typing import Any

from tlsdesk.domain.timeline.exports import Layout
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.export.formats.pdf_parts import joined, parts_of
from tlsdesk.export.formats.typst_runner import Typeset
from tlsdesk.export.report.chart import LOW, STRIP, TALL, WIDTH, report_chart
from tlsdesk.export.report.content import Content, Dated
from tlsdesk.export.report.maps import places_map
from tlsdesk.export.report.method_note import method_note
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import language_colour
from tlsdesk.export.safe_text import shortened

_MOST_ON_ONE_PAGE = 24
_LONGEST_ON_ONE_PAGE = 420
_LANDSCAPE_WIDTHS = {False: 740, True: 400}
"""Of the chart, by whether a briefing stands beside it."""
_MAP_SIZES = {False: (WIDTH, 190), True: (740, 340)}
"""By whether the page is landscape. Upright, it fits beneath the chart."""


def write_pdf(report: Report) -> bytes:
    layout, content = report.options.layout, _content(report, None)
    if len(parts := parts_of(content.get("sections", ()))) > 1:
        return joined(layout, content, parts, report.progress)
    return Typeset(layout, content).pdf


def first_pages(report: Report, most_dates: int, ppi: float) -> list[bytes]:
    """As pictures."""
    return Typeset(report.options.layout, _content(report, most_dates)).pictures(ppi)


def _content(report: Report, most_dates: int | None) -> dict[str, Any]:
    content, layout = Content(report), report.options.layout
    words = content.words
    parts = _overview(content) if layout == Layout.OVERVIEW else _long(content, most_dates)
    return {
        "lang": words.lang,
        "rtl": words.rtl,
        "labels": words.labels,
        "paper": report.options.paper,
        "head": content.title_block(),
        "summary": content.summary(),
        **parts,
        "method": method_note(content),
    }


def _long(content: Content, most_dates: int | None) -> dict[str, Any]:
    report = content.report
    is_wide = report.options.layout == Layout.LANGUAGES
    briefing = content.briefing()
    width = _LANDSCAPE_WIDTHS[bool(briefing)] if is_wide else WIDTH
    is_compact = report.options.layout == Layout.COMPACT
    sizes = report.background.corpus().sizes
    return {
        "briefing": briefing,
        "legend": content.legend(),
        "crowded": content.is_crowded(),
        "chart": report_chart(report, width, STRIP if is_compact else TALL),
        "map": places_map(report, *_MAP_SIZES[is_wide]),
        "languages": [
            {"lang": lang, "name": content.words.language(lang), "colour": language_colour(lang)}
            for lang in sizes
        ],
        "sections": content.sections(with_press=is_wide, translating=is_wide, most=most_dates),
        "sources": content.sources(),
    }


def _overview(content: Content) -> dict[str, Any]:
    """The entries that matter most, the first choice first. The page takes as many as fit."""
    report, words = content.report, content.words
    timeline, reporting = report.timeline, report.background.reporting()

    def worth(placed: tuple[int, Entry]) -> tuple[float, ...]:
        place, entry = placed
        found = reporting.get(entry.id)
        # Where nothing else tells entries apart, reversed bits spread them over the period.
        spread = int(f"{entry.day.toordinal():024b}"[::-1], 2)
        return -place, entry.importance, found.sources if found else 0, spread

    placed = (each for _, entries in timeline.dates() for each in enumerate(entries))
    order = {id(entry): number for number, entry in enumerate(timeline.entries)}
    chosen = []
    for _, entry in heapq.nlargest(_MOST_ON_ONE_PAGE, placed, key=worth):
        short = replace(
            entry,
            text=shortened(entry.text, _LONGEST_ON_ONE_PAGE),
            note=shortened(entry.note, _LONGEST_ON_ONE_PAGE),
        )
        line = content.line(short, reporting[entry.id].presses if entry.id in reporting else ())
        dated = Dated(content.date_of(entry), entry.when.iso, [line])
        chosen.append({"order": order[id(entry)], "dated": dated})
    counts = range(len(chosen) + 1)
    return {
        "chart": report_chart(report, WIDTH, LOW),
        "map": places_map(report, WIDTH, 150),
        "chosen": chosen,
        "counts": [words.extract(count, report.whole_length) for count in counts],
        "sources": content.sources(),
    }
