"""One entry with its sources spelled out, to stand outside a report."""

from collections.abc import Mapping
from html import escape

from tlsdesk.domain.timeline.exports import CitedText
from tlsdesk.export.report.content import Content, Line, Source
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import Wording


def cited_text(report: Report) -> CitedText:
    content, plain, html = Content(report), [], []
    # A briefing's dates are its sources', and would be taken for the events'.
    lines = [
        ("" if report.is_briefing else f"{content.date_of(entry)}: ", content.line(entry))
        for entry in report.timeline.entries
    ]
    sources = {source.number: source for source in content.sources()}
    for date, line in lines:
        cited = (f"— {sources[n]} {sources[n].url}".strip() for n in line.sources)
        remarks = [f"({line.remarks})"] * bool(line.remarks)
        plain.append("\n".join([date + line.run.text, *remarks, *cited]))
        html.append(
            f'<p dir="auto"><b>{escape(date)}</b>{escape(line.run.text)}</p>'
            + small_print(line, sources, content.words)
        )
    return CitedText("\n\n".join(plain), "".join(html))


def small_print(line: Line, sources: Mapping[int, Source], words: Wording) -> str:
    parts = [
        escape(f"{words['original']}: {line.original.text}") if line.original else "",
        escape(line.remarks),
        line.note and escape(f"{words['note']}: {line.note}"),
        *(_linked(sources[number]) for number in line.sources),
    ]
    shown = "<br>".join(filter(None, parts))
    return shown and f"<p><small>{shown}</small></p>"


def _linked(source: Source) -> str:
    name = escape(str(source))
    return f'<a href="{escape(source.url)}">{name}</a>' if source.url else name
