"""A report as a Word document, in named styles, for colleagues to go on editing."""

import io
from collections.abc import Iterable

from tlsdesk.export.formats.pictures import picture
from tlsdesk.export.formats.word_pages import Pages
from tlsdesk.export.report.chart import WIDTH, chart
from tlsdesk.export.report.content import Content, Dated, Line, Source
from tlsdesk.export.report.maps import places_map
from tlsdesk.export.report.method_note import method_note
from tlsdesk.export.report.report import Report


def write_docx(report: Report) -> bytes:
    content = Content(report)
    head, words = content.title_block(), content.words
    pages = Pages(head, words, report.options.paper)
    pages.add("Small", f"{words['timeline']} · {head.kind}")
    pages.add("Title", head.title)
    pages.add("Subtitle", head.period)
    _facts(pages, head.facts)
    for heading, drawing in (("coverage", chart(report)), ("places", places_map(report, WIDTH))):
        if drawing:
            pages.add("Heading1", words[heading])
            pages.add("Caption", drawing.caption)
            pages.picture(picture(drawing, report), drawing.caption)
    if briefing := content.briefing():
        pages.add("Heading1", words["briefing"])
        pages.add("Small", words["briefing_note"])
        _dates(pages, briefing)
    pages.add("Heading1", words["timeline"])
    for section in content.sections():
        pages.add("Heading2", section.heading)
        _dates(pages, section.dates)
    if sources := content.sources():
        pages.add("Heading1", words["sources"])
        for source in sources:
            _source(pages, source)
    note = method_note(content)
    pages.add("Heading1", words["method"])
    pages.add("Normal", note.text)
    _facts(pages, note.facts)
    file = io.BytesIO()
    pages.document.save(file)
    return file.getvalue()


def _facts(pages: Pages, facts: Iterable[tuple[str, str]]) -> None:
    for name, value in facts:
        pages.add("Fact", f"{name}\t{value}")


def _dates(pages: Pages, dates: Iterable[Dated]) -> None:
    for dated in dates:
        pages.add("EntryDate", dated.date)
        for line in dated.lines:
            _line(pages, line)


def _line(pages: Pages, line: Line) -> None:
    paragraph = pages.add("Entry", line.run)
    paragraph.get_or_add_pPr().keepNext_val = bool(line.remarks or line.original) or None
    for number in line.sources:
        pages.link(paragraph, f"\u00a0[{number}]", anchor=f"source_{number}")
    if line.original:
        pages.add("Original", line.original)
    if line.remarks:
        remarks = pages.add("Remarks", line.remarks.removeprefix(line.flag))
        if line.flag:
            pages.flag(remarks, line.flag)
    if line.note:
        pages.add("Remarks", f"{pages.words['note']}: {line.note}")


def _source(pages: Pages, source: Source) -> None:
    title = pages.add("Source", source.title, before=f"[{source.number}]\t")
    pages.bookmark(title, source.number, f"source_{source.number}")
    details = pages.add("SourceDetails", " · ".join(filter(None, [source.outlet, *source.details])))
    if source.url:
        details.add_r().text = "\n"
        pages.link(details, source.url, url=source.url)
    details.add_r().text = f"\nSHA-256 {source.sha256}"
