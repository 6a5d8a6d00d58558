"""A Word document's styles, running heads, links and text direction."""

import io
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

import docx
import regex
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.text.paragraph import CT_P
from docx.shared import Mm, Pt, RGBColor

from tlsdesk.domain.timeline.exports import Paper
from tlsdesk.export.report.content import Run, TitleBlock
from tlsdesk.export.report.wording import Wording

_INK, _MUTED, _NAVY, _ACCENT, _ALERT = "1D2330", "565F6E", "14365E", "1F5FA8", "A8231B"
_PAPERS = {Paper.A4: (210.0, 297.0), Paper.LETTER: (215.9, 279.4)}
# Word takes a run's direction from a mark, not from its letters.
_RIGHT_TO_LEFT = regex.compile(
    r"([\p{bc=R}\p{bc=AL}](?:[^\p{bc=L}]*[\p{bc=R}\p{bc=AL}])?\p{bc=NSM}*)"
)
_LEFT_TO_RIGHT = regex.compile(r"(\p{bc=L}(?:[^\p{bc=R}\p{bc=AL}]*[\p{bc=L}\d])?)")


class _Style(NamedTuple):
    size: float
    colour: str = _INK
    before: int = 0
    after: int = 3
    is_serif: bool = False
    is_bold: bool = False
    clings: bool = False
    indent: int = 0
    hangs: bool = False


_STYLES = {
    "Normal": _Style(10.5, after=6, is_serif=True),
    "Title": _Style(28, _NAVY, after=6, is_serif=True, is_bold=True),
    "Subtitle": _Style(13, after=12),
    "Heading 1": _Style(15, _NAVY, 22, 6, is_bold=True, clings=True),
    "Heading 2": _Style(12, _ACCENT, 14, 2, is_bold=True, clings=True),
    "Caption": _Style(9, _MUTED, clings=True),
    "Header": _Style(8.5, _MUTED, after=0),
    "Handling": _Style(9, _ALERT, is_bold=True),
    "Small": _Style(9, _MUTED, after=6, clings=True),
    "Fact": _Style(9.5, after=2, indent=32, hangs=True),
    "Entry Date": _Style(10, _NAVY, 8, 2, is_bold=True, clings=True),
    "Entry": _Style(10.5, before=2, is_serif=True, indent=6),
    "Original": _Style(9.5, _MUTED, is_serif=True, indent=10),
    "Remarks": _Style(8.5, _MUTED, after=4, indent=6),
    "Source": _Style(9.5, after=1, is_serif=True, clings=True, indent=10, hangs=True),
    "Source Details": _Style(8, _MUTED, after=6, indent=10),
}
_COMPACT_STYLES = {
    "Normal": _Style(10, after=3, is_serif=True),
    "Title": _Style(20, _NAVY, after=0, is_serif=True, is_bold=True),
    "Subtitle": _Style(9, _MUTED, after=2),
    "Heading 1": _Style(11, _NAVY, 7, 2, is_bold=True, clings=True),
    "Caption": _Style(8, _MUTED, 4, 0, clings=True),
    "Small": _Style(8.5, _MUTED, after=0, clings=True),
    "Source": _Style(7.5, after=1, indent=7, hangs=True),
    "Source Details": _Style(7.5, _MUTED, after=1),
}
_CHARACTER_STYLES = {
    "Hyperlink": (_ACCENT, 8, False),
    "Flag": (_ALERT, 8, True),
    "Day": (_NAVY, 8.5, True),
    "Mark": (_MUTED, 7.5, False),
}
"""Colour, size and boldness."""


class Columns(NamedTuple):
    """Of the compact layout, where an entry stands beside its date."""

    date_width: int
    """In millimetres."""
    is_crowded: bool

    def styles(self) -> dict[str, _Style]:
        beside = partial(_Style, after=0, indent=self.date_width)
        size, gap = (9, 2) if self.is_crowded else (9.5, 3)
        return _COMPACT_STYLES | {
            "Entry": beside(size, before=gap, is_serif=True, hangs=True),
            "Original": beside(size - 1, _MUTED, is_serif=True),
            "Remarks": beside(7.5, _MUTED),
        }


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})


def _set_font(style: Any, look: _Style) -> None:
    font = style.font
    font.name = "Cambria" if look.is_serif else "Calibri"
    font.size, font.color.rgb = Pt(look.size), RGBColor.from_string(look.colour)
    font.bold = font.cs_bold = look.is_bold
    style.element.rPr.sz.addnext(_element("szCs", val=str(int(2 * look.size))))


def _text_run(text: str, style: str | None = None) -> Any:
    run = _element("r")
    if style:
        run.style = style
    run.add_t(text)
    return run


class Pages:
    def __init__(
        self, head: TitleBlock, words: Wording, paper: str, columns: Columns | None
    ) -> None:
        self.document, self.words = docx.Document(), words
        self._end = self.document.element.body.sectPr
        self._links = 0
        facts = self.document.core_properties
        facts.title, facts.author, facts.subject = head.title, head.author, head.handling
        facts.comments = facts.last_modified_by = ""
        facts.created = facts.modified = datetime.now(UTC)
        facts.language = words.timeline_lang
        self._is_compact = columns is not None
        for name, style in (_STYLES | (columns.styles() if columns else {})).items():
            self._define(name, style)
        for name, (colour, size, is_bold) in _CHARACTER_STYLES.items():
            marked = self.document.styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
            _set_font(marked, _Style(size, colour, is_bold=is_bold))
        section = self.document.sections[0]
        width, height = _PAPERS[Paper(paper)]
        section.page_width, section.page_height = Mm(width), Mm(height)
        side, end = (15 if columns.is_crowded else 18, 20) if columns else (22, 29)
        section.left_margin = section.right_margin = Mm(side)
        section.top_margin = section.bottom_margin = Mm(end)
        section.header_distance = section.footer_distance = Mm(0.4 * end)
        self._width = Mm(width - 2 * side)
        self._running_heads(head)

    def _define(self, name: str, look: _Style) -> None:
        styles = self.document.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        # The default template's theme fonts would outrank ours.
        style.element.remove(style.element.get_or_add_rPr())
        _set_font(style, look)
        form = style.paragraph_format
        form.space_before, form.space_after = Pt(look.before), Pt(look.after)
        form.keep_with_next, form.line_spacing = look.clings, 1.0 if self._is_compact else 1.1
        form.left_indent, form.first_line_indent = Mm(look.indent), Mm(-look.indent * look.hangs)
        if name == "Handling":
            form.alignment = WD_ALIGN_PARAGRAPH.CENTER

    def _running_heads(self, head: TitleBlock) -> None:
        section = self.document.sections[0]
        title = self._paragraph("Header", f"{head.title} · {head.period}")
        foot = self._paragraph("Header", " · ".join(filter(None, [head.author, head.kind, " "])))
        foot.append(page := _element("fldSimple", instr="PAGE"))
        page.append(_text_run("1"))
        header, footer = section.header.part.element, section.footer.part.element
        header[:], footer[:] = [title], [foot]
        if head.handling:
            header.insert(0, self._paragraph("Handling", head.handling))
            footer.append(self._paragraph("Handling", head.handling))

    def add(self, style: str, text: Run | str, before: str = "") -> CT_P:
        """By the style's id. Looking up its name, or the document's end, takes a search."""
        self._end.addprevious(paragraph := self._paragraph(style, text, before))
        return paragraph

    def _paragraph(self, style: str, text: Run | str, before: str = "") -> CT_P:
        paragraph: CT_P = _element("p")
        run = self._as_run(text)
        paragraph.style = style
        if run.rtl:
            paragraph.get_or_add_pPr().append(_element("bidi"))
        self.extend(paragraph, replace(run, text=before + run.text))
        return paragraph

    def extend(self, paragraph: CT_P, text: Run | str, style: str = "") -> None:
        run = self._as_run(text)
        against = _LEFT_TO_RIGHT if run.rtl else _RIGHT_TO_LEFT
        for number, piece in enumerate(against.split(run.text)):
            if piece:
                self._run(paragraph, piece, run.lang, style, is_rtl=run.rtl != bool(number % 2))

    def _as_run(self, text: Run | str) -> Run:
        return text if isinstance(text, Run) else Run(text, self.words.lang, self.words.rtl)

    def _run(self, paragraph: CT_P, text: str, lang: str, style: str, *, is_rtl: bool) -> None:
        element, look = paragraph.add_r(), _element("rPr")
        look.extend([_element("rStyle", val=style)] if style else [])
        look.extend([_element("rtl")] * is_rtl)
        look.append(_element("lang", val=lang, eastAsia=lang, bidi=lang))
        element.append(look)
        for number, piece in enumerate(text.split("\t")):
            if number:
                element.add_tab()
            element.add_t(piece)

    def link(self, paragraph: CT_P, text: str, *, url: str = "", anchor: str = "") -> None:
        link = _element("hyperlink", **({"anchor": anchor} if anchor else {}))
        if url:
            self._links += 1
            name = f"link{self._links}"
            self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, url, name, True)
            link.set(qn("r:id"), name)
        link.append(_text_run(text, "Hyperlink"))
        paragraph.append(link)

    def bookmark(self, paragraph: CT_P, number: int, name: str) -> None:
        paragraph.insert(1, _element("bookmarkStart", id=str(number), name=name))
        paragraph.append(_element("bookmarkEnd", id=str(number)))

    def picture(self, png: bytes, description: str) -> None:
        shape = self.document.part.new_pic_inline(io.BytesIO(png), self._width)
        shape.docPr.set("descr", description)
        self.add("Normal", "").add_r().add_drawing(shape)
