"""Tesseract's Arabic model drops digits, is sure of the rest, and misreads the word between two."""

import re
from itertools import chain

from babel.dates import get_month_names
from PIL import Image, ImageDraw, ImageFont, ImageOps
from rapidfuzz.distance.Levenshtein import distance

from tlsdesk.ingest.parsers import tesseract
from tlsdesk.ingest.parsers.tesseract import Lines, Word, is_installed, read_lines

_CLEAR = 85
_UNREAD = Word("", 0, 0, 0, 0, 0)
_MOST_DATES, _MOST_FIGURES = 5, 200
_ROW, _DIGIT = 90, 30  # Heights, in pixels.
_WITHOUT_DOTS = str.maketrans("تثنيقزشأإآ", "ببببفرسااا")
_FIGURE = re.compile(r"\d+(?:[-/.,:]\d+)*", re.ASCII)


def figures_in(line: list[Word]) -> list[Word]:
    return [word for word in line if any(map(str.isdecimal, word.text))]


def mend_months(picture: Image.Image, lines: Lines) -> None:
    """The word is read again by itself. Its dots may be wrong, and in a long name one letter."""
    names = (get_month_names(locale=each).values() for each in ("ar", "ar_SY", "ar_DZ"))
    months = {name.translate(_WITHOUT_DOTS): name for name in chain(*names)}
    places = [
        (line, at)
        for line in lines
        for at in range(1, len(line) - 1)
        if figures_in(line[at - 1 : at + 2]) == [line[at - 1], line[at + 1]]
        and line[at].text not in months.values()
    ]
    for line, at in places[:_MOST_DATES]:
        inked = _ink(picture, line[at])
        alone = ImageOps.expand(inked, inked.height // 3, _paper(picture))
        again = read_lines(alone, "ar", tesseract.AS_A_LINE)
        for word in (line[at], *chain(*again)):
            bare = word.text.translate(_WITHOUT_DOTS)
            near = [n for key, n in months.items() if distance(key, bare) <= (len(key) > 5)]
            if len(near) == 1:
                line[at] = line[at]._replace(text=near[0])


def _ink(picture: Image.Image, word: Word) -> Image.Image:
    """Its box is often taller than the word."""
    part = picture.crop((word.left - 2, word.top - 2, word.right + 2, word.bottom + 2))
    box = ImageOps.autocontrast(part).point(lambda shade: 255 * (shade < 192)).getbbox()
    return part.crop(box)


def mend_figures(picture: Image.Image, lines: Lines, as_english: Lines | None) -> None:
    """By the English model. One that it cannot read either is left with no confidence."""
    figures = [(line, word) for line in lines for word in figures_in(line)]
    if as_english is None:
        as_english = read_lines(picture, "en") if figures and is_installed("en") else []
    witnesses = figures_in(list(chain(*as_english)))
    doubted = []
    for line, word in figures:
        x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
        there = (w for w in witnesses if w.left < x < w.right and w.top < y < w.bottom)
        line[line.index(word)] = checked = _checked(word, next(there, _UNREAD))
        doubted += [(line, checked)] * (not checked.confidence)
    if doubted and is_installed("en"):
        _read_apart(picture, doubted[:_MOST_FIGURES])


def _read_apart(picture: Image.Image, figures: list[tuple[list[Word], Word]]) -> None:
    sheet = Image.new("L", (16 * _ROW, _ROW * (len(figures) + 1)), _paper(picture))
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(_DIGIT * 1.4)
    for row, (line, word) in enumerate(figures, 1):
        # A lost digit stands on either side, before the next word.
        reach = word.bottom - word.top
        left = max([word.left - reach, *(w.right + 4 for w in line if w.right <= word.left)])
        right = min([word.right + reach, *(w.left - 4 for w in line if w.left >= word.right)])
        inked = _ink(
            picture, word._replace(left=min(left, word.left), right=max(right, word.right))
        )
        inked = ImageOps.contain(inked, (10 * _ROW, _DIGIT))
        # With no words beside them, digits are read as small letters.
        sheet.paste(inked, (3 * _ROW, row * _ROW - _DIGIT))
        pen.text((3 * _ROW - _DIGIT, row * _ROW), "nearly", font=font, anchor="rs", fill=0)
        pen.text((3 * _ROW + _DIGIT + inked.width, row * _ROW), "days", 0, font, "ls")
    again = read_lines(sheet, "en", tesseract.AS_A_BLOCK)
    read = {round(line[0].bottom / _ROW): line[1] for line in again if len(line) == 3}
    for row, (line, word) in enumerate(figures, 1):
        line[line.index(word)] = _checked(word, read.get(row, _UNREAD))


def _checked(word: Word, again: Word) -> Word:
    old, new = _FIGURE.findall(word.text), _FIGURE.findall(again.text)
    if len(old) == len(new) == 1:
        # A mark beside it may be taken for one more digit.
        is_likely = len(old[0]) == len(new[0]) or (old == [word.text] and new == [again.text])
        is_likely &= 0 <= len(new[0]) - len(old[0]) <= 1
        if old == new or (is_likely and again.confidence >= _CLEAR):
            return word._replace(text=word.text.replace(old[0], new[0]), confidence=100)
    return word._replace(confidence=0)


def _paper(picture: Image.Image) -> int:
    counts = picture.histogram()
    return counts.index(max(counts))
