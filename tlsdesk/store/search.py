"""Turn what the analyst typed into a full-text query that cannot be a syntax error."""

import re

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


def search_phrases(typed: str) -> tuple[list[Phrase], list[Phrase]]:
    """Those that must occur, and those after a minus, which must not.

    Words in quotation marks must occur exactly, and in that order.
    """
    if len(typed) > MAX_QUERY_LENGTH:
        raise InputError(f"A search can be at most {MAX_QUERY_LENGTH:,} characters long")
    wanted: list[Phrase] = []
    unwanted: list[Phrase] = []
    for minus, quoted, bare in _PART.findall(re.sub("[“”„«»「」]", '"', typed)):
        if (phrase := Phrase.of(quoted or bare, open_ended=not quoted)).words:
            (unwanted if minus else wanted).append(phrase)
    return wanted, unwanted


def search_queries(typed: str) -> tuple[str, str]:
    """What an article must match and what it must not; either may be empty."""
    wanted, unwanted = search_phrases(typed)
    if typed.strip() and not wanted and not unwanted:
        return NOTHING, ""
    return " ".join(map(_quoted, wanted)), " OR ".join(map(_quoted, unwanted))
