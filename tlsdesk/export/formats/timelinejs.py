"""Knight Lab's TimelineJS JSON. Its text fields are HTML, so everything in them is escaped."""

import json
from collections.abc import Mapping
from datetime import date
from html import escape
from typing import Any

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.export.report.content import Content, Line, Source
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.snippets import small_print
from tlsdesk.export.report.wording import Wording
from tlsdesk.export.safe_text import shortened

_LONGEST_HEADLINE = 80
_PARTS = {Precision.YEAR: ("year",), Precision.MONTH: ("year", "month")}


def write_events(report: Report) -> bytes:
    content, entries = Content(report), report.timeline.entries
    head = content.title_block()
    lines = [line for s in content.sections() for dated in s.dates for line in dated.lines]
    sources = {source.number: source for source in content.sources()}
    about = " · ".join(filter(None, [head.handling, head.kind, head.period, head.author]))
    document = {
        "title": {"text": {"headline": escape(head.title), "text": escape(about)}},
        "events": [
            _event(entry, line, sources, content.words) | {"unique_id": f"entry-{number}"}
            for number, (entry, line) in enumerate(zip(entries, lines, strict=True), 1)
        ],
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _event(
    entry: Entry, line: Line, sources: Mapping[int, Source], words: Wording
) -> dict[str, Any]:
    def parts(day: date) -> dict[str, int]:
        names = _PARTS.get(entry.precision, ("year", "month", "day"))
        return {name: getattr(day, name) for name in names}

    return {
        "start_date": parts(entry.day),
        **({"end_date": parts(entry.until)} if entry.until else {}),
        "display_date": entry.when.spelled(words.timeline_lang),
        "text": {
            "headline": escape(shortened(line.run.text, _LONGEST_HEADLINE)),
            "text": f'<p dir="auto">{escape(line.run.text)}</p>{small_print(line, sources, words)}',
        },
        "autolink": False,  # Or it would make links of addresses in an article's text.
    }
