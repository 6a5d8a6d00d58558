"""Whether a sentence can be read out of its context."""

import re
from functools import cache

from tlsdesk.system.resources import language_data
from tlsdesk.text.brackets import CLOSE, OPEN
from tlsdesk.text.folding import fold
from tlsdesk.text.letters import LETTERS, LOWER_CASE

_QUOTED = re.compile(r'"[^"]*(?:"|$)')
_FULL_STOP = re.compile(r"[.。।۔|][\s\"')\]]*$")
# Patterns that open with a fixed character are sought much faster.
_CUT_SHORT = re.compile(r"\.(?:(?<=\b[A-Z]\.)$|\.\.)|…|\[|\^")
_GARBLED = re.compile("Ã[\x80-\xbf]|â€")
_RUNS_ON_FROM_QUOTE = re.compile(r" '(?<=\w ')'? [A-Z][a-z]")
_POSSESSIVE = re.compile(r"(?:last )?\w+ ?'s\b")
_MANY_CLAUSES = re.compile(r"[a-z] ?: .*[a-z] ?: ")
_TITLE_CASE = re.compile(r"(?:[A-Z][\w'-]+ (?:[a-z]{1,3} |, |'s )?){7}")
_OPEN, _CLOSE = re.compile(OPEN), re.compile(CLOSE)
_COMFORTABLE_LENGTH = (60, 300)
_LETTERS_A_CHARACTER = {"zh": 3, "ja": 2, "ko": 2}
_QUOTATION_MARKS = re.compile("''|[「」]")
_ASKS_OR_EXCLAIMS = re.compile("[?!؟]")
# Not inside a word. `\b` would take a vowel sign for a word's end.
_EDGE = rf"(?!(?<=[{LETTERS}])[{LETTERS}])"


@cache
def _phrases(lang: str, name: str, template: str) -> re.Pattern[str]:
    phrases = "|".join(map(fold, language_data(lang, "prose").get(name, []))) or "(?!)"
    template = template.replace(r"\b", "" if lang in ("zh", "ja") else _EDGE)
    return re.compile(template.format(phrases))


def is_background(before_date: str, from_date: str, lang: str) -> bool:
    """In "since Monday" or "Monday's raid", the date is not the day that the sentence tells of."""
    is_framed = _phrases(lang, "frames", r"\b(?:{})\W*$").search(before_date)
    is_framed = is_framed or _phrases(lang, "frames_after", "[^,.、。]{{0,16}}?(?:{})").match(
        from_date
    )
    return bool(is_framed or _POSSESSIVE.match(from_date))


def is_in_an_aside(before_date: str, lang: str) -> bool:
    """In "Crowds cheer after he fell on Friday", Friday is not the day of the cheering."""
    return bool(_phrases(lang, "asides", r"\b(?:{})\b[^,;:]*$").search(before_date))


def looks_ahead(folded: str, lang: str) -> bool:
    return bool(_phrases(lang, "forecasts", r"\b(?:{})\b").search(folded))


def shows_the_page(folded: str, lang: str) -> bool:
    """As a caption does."""
    return bool(_phrases(lang, "shows_the_page", r"\b(?:{})\b").search(folded))


def self_sufficiency(sentence: str, folded: str, lang: str) -> float:
    """1 for a whole, plain statement; less for each thing that a reader would trip on."""
    folded = _QUOTATION_MARKS.sub('"', folded)
    length = len(folded) * _LETTERS_A_CHARACTER.get(lang, 1)
    shortest, longest = _COMFORTABLE_LENGTH
    quoted = sum(map(len, _QUOTED.findall(folded))) / max(1, len(folded))
    unquoted = _QUOTED.sub("", folded)
    faults = (
        (not _FULL_STOP.search(folded), 0.4),
        (sentence[0] in LOWER_CASE or sentence[0] in ",;:.)»”…", 0.3),
        (folded.count('"') % 2 or len(_OPEN.findall(folded)) != len(_CLOSE.findall(folded)), 0.5),
        (sentence.isupper() or _CUT_SHORT.search(sentence), 0.3),
        (_TITLE_CASE.match(sentence) or (":" in unquoted and _MANY_CLAUSES.search(unquoted)), 0.5),
        (_GARBLED.search(sentence) or _RUNS_ON_FROM_QUOTE.search(sentence), 0.6),
        (folded.startswith('"'), 0.5),
        (_ASKS_OR_EXCLAIMS.search(folded), 0.5),
        (_phrases(lang, "leans_back", r"(?:{})\b").match(folded), 0.5),
        (_phrases(lang, "dangles", r"\b(?:{})\b").search(unquoted), 0.5),
        (
            _phrases(lang, "pronouns", r"(?:[^,、]{{0,60}}[,、] ?){{0,2}}(?:{})\b").match(folded),
            0.5,
        ),
        (shows_the_page(folded, lang), 0.3),
    )
    score = min(1, length / shortest) ** 1.5 * min(1, longest / length) * (1 - 0.6 * quoted)
    for is_present, factor in faults:
        score *= factor if is_present else 1
    return float(score)
