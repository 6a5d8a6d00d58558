"""Run Typst. All text reaches a template as JSON, so it stays text."""

import json
import re
import unicodedata
from functools import cache
from typing import Any

import typst

from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.resources import RESOURCES

_TEMPLATES = RESOURCES / "templates"
_STAND_IN = "\ufffd"
_FAR_EASTERN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "HALFWIDTH", "FULLWIDTH")
_KINDS_OF_LETTER = re.compile(r" (?:SMALL|CAPITAL|LETTER|SIGN|SYLLAB|CHARACTER|UNIFIED|VOWEL).*")


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(font_paths=[RESOURCES / "fonts"])


class Typeset:
    """A template, filled in. PDF/A refuses a character that no font has, instead of a box."""

    def __init__(self, template: str, content: dict[str, Any]) -> None:
        self._compiler = _compiler(template)
        self._data = json.dumps(content, ensure_ascii=False, default=vars)
        try:
            self.pdf = _archival(self._compiler, self._data)
        except typst.TypstError as first:
            self._data = _with_printable_symbols(self._data)
            try:
                self.pdf = _archival(self._compiler, self._data)
            except typst.TypstError as error:
                raise ExportError(f"The PDF could not be made: {error.message}") from first

    def pictures(self, ppi: float) -> list[bytes]:
        pages = self._compiler.compile(sys_inputs={"data": self._data}, format="png", ppi=ppi)
        return [pages] if isinstance(pages, bytes) else list(pages or ())


def _compiler(template: str) -> typst.Compiler:
    return typst.Compiler(_TEMPLATES / f"{template}.typ", font_paths=_fonts())


def _archival(compiler: typst.Compiler, data: str) -> bytes:
    pdf = compiler.compile(sys_inputs={"data": data}, pdf_standards=["a-2b"])
    assert isinstance(pdf, bytes)
    return pdf


def _with_printable_symbols(text: str) -> str:
    """An emoji in a headline may go, marked as gone. A letter may not."""
    compiler, gone = _compiler("characters"), set[str]()

    def sift(characters: list[str]) -> None:
        try:
            _archival(compiler, json.dumps(characters))
        except typst.TypstError as error:
            if len(characters) > 1:
                sift(characters[: len(characters) // 2])
                sift(characters[len(characters) // 2 :])
            elif characters[0].isalpha():
                _fonts.cache_clear()  # So that a font installed now is found next time.
                raise ExportError(_missing_font(characters[0])) from error
            else:
                gone.update(characters)

    sift(sorted((c for c in set(text) if not c.isascii()), key=lambda c: (not c.isalpha(), c)))
    return text.translate(dict.fromkeys(map(ord, gone), _STAND_IN))


def _missing_font(letter: str) -> str:
    name = unicodedata.name(letter, "UNKNOWN")
    script = _KINDS_OF_LETTER.sub("", name).title().replace("Cjk", "Chinese (Han)")
    font, package = (
        ("Noto Sans CJK", "fonts-noto-cjk")
        if name.startswith(_FAR_EASTERN)
        else (f"Noto Sans {script}", "fonts-noto-core")
    )
    return (
        f"No installed font has the {script} script ('{letter}'). Install one, such as {font}; "
        f"on Debian and Ubuntu, try the package {package}"
    )
