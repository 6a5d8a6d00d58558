"""The analyst's own spellings for translations."""

from collections.abc import Iterable, Iterator

import regex

from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.text.folding import Folded, fold

_SPACED_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_EDGE = rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"


def whole_words(spellings: Iterable[str]) -> regex.Pattern[str]:
    """Finds the longest of them."""
    known = [regex.escape(each) for each in sorted(filter(None, spellings), key=len, reverse=True)]
    return regex.compile(rf"(?V1){_EDGE}(?:{'|'.join(known) or '(?!)'}){_EDGE}")


class Glossary:
    """It matches whole words, whatever their case and accents. A language's own term wins."""

    def __init__(self, terms: Iterable[GlossaryTerm], target: str) -> None:
        held = sorted((t for t in terms if t.lang in ("", target)), key=lambda t: bool(t.lang))
        # A name stands for itself too, so that "Muammar Gaddafi" never gains a second "Muammar".
        self._names = {fold(term.name): "" for term in held}
        self._names |= {fold(variant): term.name for term in held for variant in term.variants}
        self._spellings = whole_words(self._names)

    def found_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each term's span, and what is to stand there."""
        if self._names:
            folded = Folded(text)
            for found in self._spellings.finditer(folded.text):
                start, end = folded.original_span(*found.span())
                yield start, end, self._names[found[0]] or text[start:end]

    def respell(self, text: str) -> str:
        for start, end, name in reversed(list(self.found_in(text))):
            text = text[:start] + name + text[end:]
        return text
