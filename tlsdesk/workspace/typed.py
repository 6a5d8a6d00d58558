"""Values as the analyst types them."""

from collections.abc import Iterable
from datetime import date

from tlsdesk.dates.standalone import read_day
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.text.decoding import tidy
from tlsdesk.text.folding import fold


def typed_day(typed: str) -> date | None:
    """None for an empty field."""
    day = read_day(typed)
    if day is None and typed.strip():
        raise InputError(f"'{typed}' is not a whole date; write it as YYYY-MM-DD")
    return day


def checked_glossary(terms: Iterable[GlossaryTerm]) -> list[GlossaryTerm]:
    cleaned = []
    names: dict[tuple[str, str], str] = {}
    for term in terms:
        name, lang = tidy(term.name), term.lang.strip() and language_code(term.lang)
        variants = tuple(filter(None, map(tidy, term.variants)))
        if not name or not variants:
            raise InputError(
                f"'{name or ', '.join(variants)}' needs both a name and other spellings"
            )
        for variant in variants:
            if (other := names.setdefault((fold(variant), lang), name)) != name:
                raise InputError(f"'{variant}' cannot stand for both {other} and {name}")
        cleaned.append(GlossaryTerm(name, variants, lang))
    return cleaned
