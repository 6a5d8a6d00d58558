"""A PDF page's lines from where its glyphs stand, for scripts that PDFium reads wrongly.

It turns round words and numbers in Arabic and Hebrew, and loses and adds spaces in Indic scripts.
"""

import ctypes
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f4\u0620-\u065f\u066e-\u06ef\ufb1d-\ufdff\ufe70-\ufefc]")
_INDIC = re.compile("[\u0900-\u0dff]")
_SPACE, _SAME_LINE = 0.15, 0.6  # In ems.
# Met from the right: L is a Latin letter, N a digit, and a dot anything of no direction.
_NUMBER = r"[%$]?N+(?:[,{}]N+)*\$?"
_LEFT_TO_RIGHT = r"(?:N[^RL]{{0,20}})?L(?:[^RL]*L)*|" + _NUMBER
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "CS": ",", "ES": "-", "ET": "$"}
_ALEF_AND_LAM = re.compile("([اأإآ])(ل)")
_BRACKETS = {"(": "()", ")": "()", "[": "[]", "]": "[]", "«": "«»", "»": "«»"}
_BRACKET = re.compile(r"(?<!\S)(?P<opens>[][()«»])(?=[\w\"“])|(?<=\S)[][()«»](?!\w)")


class Glyph(NamedTuple):
    text: str
    x: float
    y: float
    left: float
    right: float
    em: float


def needs_glyphs(text: str) -> bool:
    if text.isascii():
        return False
    count = len(_RIGHT_TO_LEFT.findall(text)) + len(_INDIC.findall(text))
    return 3 * count > len(text)


def glyph_lines(page: Any) -> list[str]:
    """None at all if its text is turned. It changes the page, which must not be read again."""
    glyphs = list(_glyphs(page))
    # A span that states its own text is given in one box, which hides the gaps around it.
    for drawn in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        for at in reversed(range(pdfium.FPDFPageObj_CountMarks(drawn))):
            pdfium.FPDFPageObj_RemoveMark(drawn, pdfium.FPDFPageObj_GetMark(drawn, at))
    bare = sorted(_glyphs(page), key=_height)
    lines = []
    for line in _lines([glyph for glyph in glyphs if not glyph.text.isspace()]):
        y, reach = line[0].y, _SAME_LINE * line[0].em
        near = bare[bisect(bare, y - reach, key=_height) : bisect(bare, y + reach, key=_height)]
        spaces = [Glyph(" ", x, y, x, x, 0) for x in _gaps([*line, *near])]
        lines.append(_in_reading_order(_clusters(line), spaces))
    return lines


def _height(glyph: Glyph) -> float:
    return glyph.y


def _glyphs(page: Any) -> Iterator[Glyph]:
    x, y, box, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    with closing(page.get_textpage()) as text_page:
        text = text_page.raw
        for at in range(text_page.count_chars()):
            if pdfium.FPDFText_IsGenerated(text, at):
                continue
            pdfium.FPDFText_GetMatrix(text, at, matrix)
            if abs(matrix.b) > abs(matrix.a):
                continue
            pdfium.FPDFText_GetCharOrigin(text, at, x, y)
            pdfium.FPDFText_GetLooseCharBox(text, at, box)
            em = pdfium.FPDFText_GetFontSize(text, at) * abs(matrix.d)
            code = min(pdfium.FPDFText_GetUnicode(text, at), 0x10FFFF)
            yield Glyph(chr(code), x.value, y.value, box.left, box.right, em)


def _is_mark(text: str) -> bool:
    return all(unicodedata.category(character) == "Mn" for character in text)


def _lines(glyphs: list[Glyph]) -> list[list[Glyph]]:
    lines: list[list[Glyph]] = []
    for glyph in glyphs:
        if not lines or abs(glyph.y - lines[-1][0].y) > _SAME_LINE * max(glyph.em, lines[-1][0].em):
            lines.append([])
        lines[-1].append(glyph)
    return lines


def _gaps(line: list[Glyph]) -> Iterator[float]:
    """Where its spaces are, drawn or not."""
    yield from (_middle(glyph) for glyph in line if glyph.text == " " and glyph.right > glyph.left)
    inked = sorted((glyph for glyph in line if not glyph.text.isspace()), key=lambda g: g.left)
    edge = inked[0].right
    for glyph in inked:
        if glyph.left - edge > _SPACE * glyph.em:
            yield (edge + glyph.left) / 2
        edge = max(edge, glyph.right)


def _clusters(line: list[Glyph]) -> list[Glyph]:
    """Characters that are drawn as one, and the marks on them."""
    clusters: list[Glyph] = []
    for _, run in groupby(line, lambda glyph: (glyph.x, glyph.y)):
        parts = list(run)
        text = "".join(part.text for part in parts)
        if _RIGHT_TO_LEFT.search(text):
            text = _ALEF_AND_LAM.sub(r"\2\1", "".join(sorted(text, key=_is_mark)))
        left, right = min(part.left for part in parts), max(part.right for part in parts)
        cluster = parts[0]._replace(text=text, left=left, right=right)
        if len(text) == 1 or not any(_repeats(cluster, other) for other in clusters[-4:]):
            clusters.append(cluster)
    return clusters


def _repeats(cluster: Glyph, other: Glyph) -> bool:
    """PDFium gives a span's text again for each mark that is drawn apart from its letter."""
    shared = min(cluster.right, other.right) - max(cluster.left, other.left)
    narrower = min(cluster.right - cluster.left, other.right - other.left)
    return sorted(cluster.text) == sorted(other.text) and shared > narrower / 4


def _in_reading_order(clusters: list[Glyph], spaces: list[Glyph]) -> str:
    whole = "".join(cluster.text for cluster in clusters)
    is_from_right = bool(_RIGHT_TO_LEFT.search(whole))
    if not is_from_right:
        # As they were written, since a vowel sign may be drawn before its letter.
        places = sorted(space.x for space in spaces)
        parts, word = [], -1
        for cluster in clusters:
            now = word if _is_mark(cluster.text) else bisect(places, cluster.x + cluster.em / 50)
            parts.append(" " * (now != word) + cluster.text)
            word = now
        return "".join(parts)
    letters = sorted([*spaces, *(c for c in clusters if not _is_mark(c.text))], key=_middle)
    middles, texts = list(map(_middle, letters)), [letter.text for letter in letters]
    for mark in (cluster for cluster in clusters if _is_mark(cluster.text)):
        at = bisect(middles, _middle(mark))
        beside = (n for n in (at - 1, at) if 0 <= n < len(texts) and texts[n] != " ")
        if (base := min(beside, key=lambda n: abs(middles[n] - _middle(mark)), default=-1)) >= 0:
            texts[base] += mark.text
    texts.reverse()
    kinds = "".join(_kind(text[0]) for text in texts)
    # After Arabic letters, a hyphen parts two numbers. After Hebrew ones, it joins them.
    for run in re.finditer(_LEFT_TO_RIGHT.format("" if "ا" in whole else "-"), kinds):
        texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
    # Programs disagree on whether a mirrored bracket is stored as it looks.
    return _BRACKET.sub(lambda m: _BRACKETS[m[0]][not m["opens"]], "".join(texts))


def _middle(glyph: Glyph) -> float:
    return (glyph.left + glyph.right) / 2


def _kind(character: str) -> str:
    return "%" if character in "%٪" else _KINDS.get(unicodedata.bidirectional(character), ".")
