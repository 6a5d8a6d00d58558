"""Turn what the analyst typed into a full-text query that cannot be a syntax error."""

import re
from typing import NamedTuple

from tlsdesk.domain.errors import InputError
from tlsdesk.text.matching import Phrase

MAX_QUERY_LENGTH = 2000
NOTHING = '""'
_PART = re.compile(r'((?<!\S)-)?(?:"([^"]*)"?|([^\s"]+))')


def _quoted(phrase: Phrase) -> str:
    return f'"{" ".join(phrase.words)}"{"*" * phrase.is_prefix}' if phrase.words else ""


def phrase_query(phrase: str, *, open_ended: bool) -> str:
    """Empty if the phrase has no words."""
    return _quoted(Phrase.of(phrase, open_ended=open_ended))


class Term(NamedTuple):
    typed: str
    phrase: Phrase
    is_unwanted: bool


def search_terms(typed: str) -> list[Term]:
    """Words in quotation marks must occur exactly, and in order; those after a minus must not."""
    if len(typed) > MAX_QUERY_LENGTH:
        raise InputError(f"A search can be at most {MAX_QUERY_LENGTH:,} characters long")
    terms = (
        Term(quoted or bare, Phrase.of(quoted or bare, open_ended=not quoted), bool(minus))
        for minus, quoted, bare in _PART.findall(re.sub("[“”„«»「」]", '"', typed))
    )
    return [term for term in terms if term.phrase.words]


def search_queries(typed: str) -> tuple[str, str]:
    """What an article must match and what it must not; either may be empty."""
    terms = search_terms(typed)
    if typed.strip() and not terms:
        return NOTHING, ""
    wanted = " ".join(_quoted(term.phrase) for term in terms if not term.is_unwanted)
    return wanted, " OR ".join(_quoted(term.phrase) for term in terms if term.is_unwanted)
