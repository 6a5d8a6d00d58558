"""Make names come out of translation in one spelling."""

from collections.abc import Callable, Iterable

import regex

from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.text.folding import Folded, fold

_SPACED_LETTER = r"[\w--\p{Han}]"


def respeller(terms: Iterable[GlossaryTerm], target: str) -> Callable[[str], str]:
    """Replaces whole words, whatever their case and accents. A language's own term wins."""
    applicable = sorted((t for t in terms if t.lang in ("", target)), key=lambda t: bool(t.lang))
    # A name stands for itself too, so that "Muammar Gaddafi" never gains a second "Muammar".
    names = {fold(term.name): "" for term in applicable}
    names |= {fold(variant): term.name for term in applicable for variant in term.variants}
    names.pop("", None)
    if not names:
        return lambda text: text
    spellings = regex.compile(
        rf"(?V1)(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))\L<names>"
        rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))",
        names=list(names),
    )

    def respell(text: str) -> str:
        folded = Folded(text)
        for found in reversed(list(spellings.finditer(folded.text))):
            start, end = folded.original_span(*found.span())
            text = text[:start] + (names[found[0]] or text[start:end]) + text[end:]
        return text

    return respell
