"""The text in a picture of a page, whatever its language and whichever way up it is."""

import re
from statistics import median
from typing import NamedTuple

from PIL import Image

from tlsdesk.ingest.parsers import tesseract
from tlsdesk.ingest.parsers.arabic_figures import figures_in, mend_figures, mend_months
from tlsdesk.ingest.parsers.tesseract import MODELS, Lines, is_installed, read_lines, require
from tlsdesk.text.language import identify_language

MAX_PIXELS = 100_000_000
MAX_SCANNED_PAGES = 1000
_SCRIPTS = {
    "Arabic": "ar fa ur",
    "Cyrillic": "ru uk bg sr",
    "Devanagari": "hi ne",
    "Greek": "el",
    "Han": "zh",
    "Hangul": "ko",
    "Hebrew": "he",
    "Japanese": "ja",
    "Korean": "ko",
    "Thai": "th",
}
_LEGIBLE, _CLEAR, _SURE_FIGURE = 60, 85, 75  # Tesseract's confidence, out of 100.
_FEWEST_LETTERS = 20
_LETTERS_TO_TELL_A_LANGUAGE = 150


class Reading(NamedTuple):
    text: str = ""
    doubtful: str = ""
    """The lines that hold a figure which may be misread."""
    lang: str | None = None


def read_picture(picture: Image.Image, lang: str | None, *, is_stated: bool = False) -> Reading:
    """Empty if nothing in it is legible. Unless `is_stated`, `lang` is only tried first."""
    is_stated = is_stated and lang in MODELS
    if not lang or not (is_stated or is_installed(lang)):
        lang = next(filter(is_installed, ["en", *MODELS]), "en")
    lines = read_lines(picture, lang)
    as_english = lines if lang == "en" else None
    if _confidence(lines) < _CLEAR:
        # Asking for the script and the way up takes as long as reading.
        turn, script = tesseract.orientation(picture)
        langs = [lang] if is_stated else _SCRIPTS.get(script, "en").split()
        other = next(filter(is_installed, langs), None)
        if other and (turn or other != lang):
            turned = picture.rotate(-turn, expand=True)
            if _confidence(again := read_lines(turned, other)) > _confidence(lines):
                picture, lang, lines = turned, other, again
                as_english = None if turn else as_english
        elif not other and _confidence(lines) < _LEGIBLE:
            require(langs[0])
    if _confidence(lines) < _LEGIBLE:
        return Reading()
    # Read as English, French loses its accents.
    text = _text(lines)
    shown = lang if is_stated else identify_language(text, lang)
    if shown != lang and shown in MODELS and len(text) >= _LETTERS_TO_TELL_A_LANGUAGE:
        lang, lines = shown, read_lines(picture, shown)
    lines = _without_specks(lines) if lines else []
    if lang == "ar":
        mend_months(picture, lines)
        mend_figures(picture, lines, as_english)
    doubtful = [ln for ln in lines if any(w.confidence < _SURE_FIGURE for w in figures_in(ln))]
    return Reading(_text(lines), _text(doubtful), lang)


def _confidence(lines: Lines) -> float:
    letters = [word.confidence for line in lines for word in line for _ in word.text]
    return sum(letters) / len(letters) if len(letters) >= _FEWEST_LETTERS else 0


def _text(lines: Lines) -> str:
    text = "\n".join(" ".join(word.text for word in line) for line in lines)
    text = re.sub(r"\bler(?= \w+ \d{4})", "1er", text)
    return re.sub(r"(?<=[^\W\d]{2})-\n(?=[a-zß-ÿа-я])", "", text)  # A word over two lines.


def _without_specks(lines: Lines) -> Lines:
    """Dust is read as a digit or a letter, far smaller than the others."""
    least = median(word.bottom - word.top for line in lines for word in line) / 3
    kept = ([w for w in ln if w.bottom - w.top > least or w.confidence > _CLEAR] for ln in lines)
    return list(filter(None, kept))
