"""A report as a Word document, in named styles, for colleagues to go on editing."""

import io
from collections.abc import Iterable

from docx.oxml.text.paragraph import CT_P

from tlsdesk.domain.timeline.exports import Layout
from tlsdesk.export.formats.pictures import picture
from tlsdesk.export.formats.word_pages import Columns, Pages
from tlsdesk.export.report.chart import STRIP, TALL, WIDTH, report_chart
from tlsdesk.export.report.content import Content, Dated, Line, Source, TitleBlock
from tlsdesk.export.report.maps import places_map
from tlsdesk.export.report.method_note import MethodNote, method_note
from tlsdesk.export.report.report import Report

_MILLIMETRES_A_LETTER, _NARROWEST_DATES, _WIDEST_DATES = 1.5, 29, 42


def write_docx(report: Report) -> bytes:
    content = Content(report)
    document = _Compact(content) if report.options.layout == Layout.COMPACT else _Full(content)
    file = io.BytesIO()
    document.written().document.save(file)
    return file.getvalue()


def _listed(pieces: Iterable[str]) -> str:
    return " · ".join(filter(None, pieces))


class _Full:
    chart_height, map_height = TALL, 300

    def __init__(self, content: Content, columns: Columns | None = None) -> None:
        self.content, self.words, self.head = content, content.words, content.title_block()
        self.pages = Pages(self.head, self.words, content.report.options.paper, columns)

    def opening(self) -> None:
        content, pages, words, head = self.content, self.pages, self.words, self.head
        pages.add("Small", f"{words['timeline']} · {head.kind}")
        pages.add("Title", head.title)
        self.title_facts(head)
        if head.remark:
            pages.add("Small", head.remark)
        if summary := content.summary():
            pages.add("Heading1", words["summary"])
        for paragraph in summary:
            pages.add("Normal", paragraph)
        chart = report_chart(content.report, WIDTH, self.chart_height)
        for heading, drawing in (
            ("coverage", chart),
            ("places", places_map(content.report, WIDTH, self.map_height)),
        ):
            if drawing:
                self.subheading("Heading1", words[heading])
                pages.add("Caption", drawing.caption)
                pages.picture(picture(drawing, content.report), drawing.caption)

    def written(self) -> Pages:
        content, pages, words = self.content, self.pages, self.words
        self.opening()
        if briefing := content.briefing():
            pages.add("Heading1", words["briefing"])
            pages.add("Small", words["briefing_note"])
            self.dates(briefing)
        pages.add("Heading1", words["timeline"])
        if legend := content.legend():
            pages.add("Caption", _listed(legend))
        for section in content.sections():
            self.subheading("Heading2", section.heading)
            self.dates(section.dates)
        if sources := content.sources():
            pages.add("Heading1", words["sources"])
        for source in sources:
            pages.bookmark(self.source(source), source.number, f"source_{source.number}")
        if note := method_note(content):
            pages.add("Heading1", words["method"])
            self.method(note)
        return pages

    def subheading(self, style: str, text: str) -> None:
        self.pages.add(style, text)

    def title_facts(self, head: TitleBlock) -> None:
        self.pages.add("Subtitle", head.period)
        self._facts(head.facts)

    def method(self, note: MethodNote) -> None:
        self.pages.add("Normal", note.text)
        self._facts(note.facts)

    def _facts(self, facts: Iterable[tuple[str, str]]) -> None:
        for name, value in facts:
            self.pages.add("Fact", f"{name}\t{value}")

    def dates(self, dates: Iterable[Dated]) -> None:
        for dated in dates:
            self.pages.add("EntryDate", dated.date)
            for line in dated.lines:
                paragraph = self.pages.add("Entry", line.run)
                self.cite(paragraph, line.sources)
                self.original(paragraph, line)
                if line.remarks:
                    paragraph.get_or_add_pPr().keepNext_val = True
                    self.remarks(self.pages.add("Remarks", ""), line, "")
                self.additions(line)

    def cite(self, paragraph: CT_P, numbers: Iterable[int]) -> None:
        for number in numbers:
            self.pages.link(paragraph, f"\u00a0[{number}]", anchor=f"source_{number}")

    def original(self, paragraph: CT_P, line: Line) -> None:
        if line.original:
            paragraph.get_or_add_pPr().keepNext_val = True
            self.pages.add("Original", line.original)

    def remarks(self, paragraph: CT_P, line: Line, style: str) -> None:
        self.pages.extend(paragraph, line.flag, "Flag")
        self.pages.extend(paragraph, line.remarks.removeprefix(line.flag), style)

    def additions(self, line: Line) -> None:
        if line.differences:
            paragraph = self.pages.add("Remarks", f"{self.words['differ']}: ")
            for said, number in line.differences:
                self.pages.extend(paragraph, said)
                self.cite(paragraph, [number])
        if line.note:
            self.pages.add("Remarks", f"{self.words['note']}: {line.note}")

    def source(self, source: Source) -> CT_P:
        title = self.pages.add("Source", source.title, before=f"[{source.number}]\t")
        details = self.pages.add("SourceDetails", _listed([source.outlet, *source.details]))
        self.identifiers(details, source, "\n", source.url)
        return title

    def identifiers(self, paragraph: CT_P, source: Source, separator: str, link: str) -> None:
        if source.url:
            paragraph.add_r().text = separator
            self.pages.link(paragraph, link, url=source.url)
        if source.sha256:
            paragraph.add_r().text = f"{separator}SHA-256 {source.sha256}"


class _Compact(_Full):
    """An entry is one paragraph beside its date, and so is a source beside its number."""

    chart_height, map_height = STRIP, 190

    def __init__(self, content: Content) -> None:
        longest = max(len(content.date_of(entry)) for entry in content.report.timeline.entries)
        width = round(3 + _MILLIMETRES_A_LETTER * longest)
        width = min(_WIDEST_DATES, max(_NARROWEST_DATES, width))
        super().__init__(content, Columns(width, content.is_crowded()))

    def subheading(self, style: str, text: str) -> None:
        """There is no room for any."""

    def title_facts(self, head: TitleBlock) -> None:
        facts = (": ".join(fact) for fact in head.facts if fact[1] != head.languages)
        self.pages.add("Subtitle", _listed([head.period, *facts]))

    def method(self, note: MethodNote) -> None:
        self.pages.add("SourceDetails", f"{note.text} {'; '.join(map(': '.join, note.facts))}")

    def dates(self, dates: Iterable[Dated]) -> None:
        for dated in dates:
            for place, line in enumerate(dated.lines):
                paragraph = self.pages.add("Entry", "")
                paragraph.get_or_add_pPr().keepLines_val = True
                self.pages.extend(paragraph, "\t" if place else f"{dated.date}\t", "Day")
                self.pages.extend(paragraph, line.run)
                self.cite(paragraph, line.sources)
                self.pages.extend(paragraph, "  " * bool(line.remarks))
                self.remarks(paragraph, line, "Mark")
                self.original(paragraph, line)
                self.additions(line)

    def source(self, source: Source) -> CT_P:
        paragraph = self.pages.add("Source", f"[{source.number}]\t")
        self.pages.extend(paragraph, source.title)
        self.pages.extend(paragraph, f" · {_listed([source.outlet, *source.details])}", "Mark")
        self.identifiers(paragraph, source, " · ", source.site)
        return paragraph
