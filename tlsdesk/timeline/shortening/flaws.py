"""What is still wrong with a sentence once it is shortened. Too slow to ask of every sentence."""

import re

from tlsdesk.text import words
from tlsdesk.text.folding import fold
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.shortening.lines import short_line
from tlsdesk.timeline.shortening.rules import rules_for

_BEST_LENGTH = 20
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»')


def words_too_many(candidate: Candidate) -> int:
    """By how much its line is longer than a reader would like."""
    is_long = _length(candidate.passage.text) > _BEST_LENGTH
    return max(0, _length(short_line(candidate)) - _BEST_LENGTH) if is_long else 0


def _length(text: str) -> int:
    """In words. Two Chinese or Japanese characters make about one."""
    return (words.word_count(text) + len(text.split())) // 2


def is_flawed(candidate: Candidate, keywords: re.Pattern[str]) -> bool:
    """Whether its line lacks a subject or a verb, or leans on the sentence before."""
    return has_flaw(short_line(candidate), candidate.article.lang, keywords)


def has_flaw(line: str, lang: str, keywords: re.Pattern[str]) -> bool:
    unquoted = _QUOTATION.sub("_", line).replace("’", "'")
    found = filter(None, (flaw.search(unquoted) for flaw in rules_for(lang).flaws))
    return any(not keywords.search(fold(each.groupdict().get("subject") or "")) for each in found)
