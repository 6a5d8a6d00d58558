"""Turn what the analyst typed into a full-text query that cannot be a syntax error."""

import re

from tlsdesk.domain.errors import InputError
from tlsdesk.text.words import searchable, words

MAX_QUERY_LENGTH = 2000
_PART = re.compile(r'"([^"]*)"?|([^\s"]+)')
_SHORTEST_PREFIX = 4


def phrase_query(phrase: str, *, open_ended: bool) -> str:
    """Empty if the phrase has no words. Open-ended, "Libya" also finds "Libyan"."""
    found = words(searchable(phrase))
    if not found:
        return ""
    star = "*" if open_ended and len(found[-1]) >= _SHORTEST_PREFIX else ""
    return f'"{" ".join(found)}"{star}'


def search_query(typed: str) -> str:
    """Every word must occur. Words in quotation marks must occur exactly, and in that order."""
    if len(typed) > MAX_QUERY_LENGTH:
        raise InputError(f"A search can be at most {MAX_QUERY_LENGTH:,} characters long")
    parts = _PART.findall(re.sub("[“”„«»]", '"', typed))
    phrases = (phrase_query(quoted or bare, open_ended=not quoted) for quoted, bare in parts)
    return " ".join(filter(None, phrases)) or '""'
