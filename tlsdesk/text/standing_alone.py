"""Whether a sentence can be read out of its context."""

import re
from functools import cache

from tlsdesk.domain.resources import language_data
from tlsdesk.text.folding import fold

_QUOTED = re.compile(r'"[^"]*(?:"|$)')
_FULL_STOP = re.compile(r"[.。।][\s\"')\]]*$")
_COMFORTABLE_LENGTH = (90, 300)
_UNSPACED_SCALE = 3


@cache
def _phrases(lang: str, name: str, template: str) -> re.Pattern[str]:
    phrases = language_data(lang, "prose").get(name, [])
    return re.compile(template.format("|".join(map(fold, phrases)) or "(?!)"))


def is_background(before_date: str, lang: str) -> bool:
    """After "since" or "until", a date frames the sentence and is not the day that it tells of."""
    return bool(_phrases(lang, "frames", r"\b(?:{})\W*$").search(fold(before_date)))


def self_sufficiency(sentence: str, folded: str, lang: str) -> float:
    """1 for a whole, plain statement; less for each thing that a reader would trip on."""
    folded = folded.replace("''", '"')
    length = len(folded) * (_UNSPACED_SCALE if lang in ("zh", "ja") else 1)
    shortest, longest = _COMFORTABLE_LENGTH
    quoted = sum(map(len, _QUOTED.findall(folded))) / max(1, len(folded))
    faults = (
        (not _FULL_STOP.search(folded), 0.4),
        (sentence[0].islower() or sentence[0] in ",;:.)»”…", 0.3),
        (folded.count('"') % 2 or folded.count("(") != folded.count(")"), 0.5),
        (sentence.isupper() or folded.rstrip().endswith(("...", "…")), 0.3),
        (folded.startswith('"'), 0.5),
        ("?" in folded or "!" in folded, 0.5),
        (_phrases(lang, "leans_back", r"(?:{})\b").match(folded), 0.5),
        (_phrases(lang, "dangles", r"\b(?:{})\b").search(_QUOTED.sub("", folded)), 0.5),
    )
    score = min(1, length / shortest) ** 1.5 * min(1, longest / length) * (1 - 0.6 * quoted)
    for is_present, factor in faults:
        score *= factor if is_present else 1
    return float(score)
