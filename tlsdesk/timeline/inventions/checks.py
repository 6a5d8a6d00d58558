"""Compare a line with its evidence. Each check yields the ends of "It…"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

import numpy as np

from tlsdesk.dates.tagger import tag_dates
from tlsdesk.domain.corpus.articles import Mention, MentionKind, Precision
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.figures import Toll
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.text.figures import figures_in
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language
from tlsdesk.text.negation import is_negated
from tlsdesk.timeline.inventions.names import strange_names
from tlsdesk.timeline.support.wording import Term, wording_of

_ANY_DAY = date(2000, 6, 15)
_DIGITS = re.compile(r"\d+")
_ADDRESS = re.compile(r"\w+://\S+|\b[\w.-]+(?:@[\w.-]+|\.(?:com|org|net|info)\b)")
_LONGEST_LINE = 600
_SAME_SENSE, _STEM = 0.5, 5
_MOST_NEW, _MOST_LOST = 0.2, 0.3
"""Of a line's telling words, by weight."""


class Said(NamedTuple):
    text: str
    lang: str
    day: date | None = None
    """What its "yesterday" counts from."""


def invention_in(line: Said, evidence: Sequence[Said], spellings: Sequence[str] = ()) -> str:
    """The first thing wrong with a line that is to tell of `line.day`, or nothing.

    `spellings` are the reader's own for the evidence's names.
    """
    known = [*(said[:2] for said in evidence), *((each, line.lang) for each in spellings)]
    names = (
        f"has a name that the evidence lacks: {name}"
        for name in strange_names(line.text, line.lang, known)
    )
    checks = (_form, _dates, _figures, _tolls, _negation, _words)
    first, *rest = (check(line, evidence) for check in checks)
    return next(chain(first, names, *rest), "")


def mistranslation_in(line: Said, original: Said, spellings: Sequence[str]) -> str:
    """A translation must also leave nothing out."""
    if found := invention_in(line, [original], spellings):
        return found
    lost = chain(_dates(original, [line]), _figures(original, [line]), _tolls(original, [line]))
    is_short = _new_share(original, [line]) > _MOST_LOST
    return "leaves out part of the original" if is_short or any(lost) else ""


def _form(line: Said, evidence: Sequence[Said]) -> Iterator[str]:
    if not line.text or len(line.text) > max(_LONGEST_LINE, 2 * len(evidence[0].text)):
        yield "is empty, or runs on"
    if identify_language(line.text, line.lang) != line.lang:
        yield f"is not in {language_name(line.lang)}"
    for address in _ADDRESS.findall(line.text):
        if not any(address in said.text for said in evidence):
            yield "has a link that the evidence lacks"


def _mentions(said: Said) -> list[Mention]:
    found = tag_dates(said.text, said.lang, said.day or _ANY_DAY)
    return [mention for mention in found if mention.kind != MentionKind.TIME]


def _key(mention: Mention) -> str:
    """Which Tuesday or which year is meant hangs on the tense, so neither is compared here."""
    if mention.kind == MentionKind.WEEKDAY and mention.precision == Precision.DAY:
        return f"weekday {date.fromisoformat(mention.value).weekday()}"
    return mention.value[4:] or mention.value


def _dates(line: Said, evidence: Sequence[Said]) -> Iterator[str]:
    mentions = [mention for said in evidence for mention in _mentions(said)]
    days = [mention.value for mention in mentions] + [str(line.day)] * bool(line.day)
    allowed = {*map(_key, mentions), *(part for d in days for part in (d[:4], d[4:7], d[4:]))}
    allowed.update([f"weekday {line.day.weekday()}"] if line.day else [])
    numbers = _numbers(evidence) | {int(n) for day in days for n in _DIGITS.findall(day)}
    for mention in _mentions(line):
        written = line.text[mention.start : mention.end]
        if _key(mention) not in allowed or not _numbers([Said(written, "")]) <= numbers:
            yield f"has a date that the evidence lacks: {written}"


def _numbers(texts: Sequence[Said]) -> set[int]:
    return {int(digits[:18]) for said in texts for digits in _DIGITS.findall(fold(said.text))}


def _figures(line: Said, evidence: Sequence[Said]) -> Iterator[str]:
    given = [figure for said in evidence for figure in figures_in(said.text, said.lang)]
    numbers, figures = _numbers(evidence), figures_in(line.text, line.lang)
    for figure in figures:
        written = line.text[figure.start : figure.end]
        same = [each for each in given if each.value == figure.value]
        if not same and figure.value not in numbers:
            yield f"has a figure that the evidence lacks: {written}"
        elif same and all(each.bound != figure.bound for each in same):
            yield f"changes how exact a figure is: {written}"
        elif same and figure.toll and all(each.toll not in (None, figure.toll) for each in same):
            yield f"says another thing of a figure: {written}"
    # Years, hours and the digits in a name are no figures.
    read = [(each.start, each.end) for each in figures] + [each[:2] for each in _mentions(line)]
    for digits in _DIGITS.finditer(line.text):
        is_read = any(start <= digits.start() < end for start, end in read)
        if not is_read and int(digits[0][:18]) not in numbers:
            yield f"has a figure that the evidence lacks: {digits[0]}"


def _terms(texts: Sequence[Said]) -> list[Term]:
    return [word.term for said in texts for word in wording_of(said.text, said.lang).words]


def _tolls(line: Said, evidence: Sequence[Said]) -> Iterator[str]:
    """Counted, since "11 dead, and wounded him" may come out as "11 dead, and killed him"."""
    ours, theirs = (Counter(term.key for term in _terms(each)) for each in ([line], evidence))
    for toll in Toll:
        if ours[toll] > theirs[toll]:
            yield f"has someone {toll}, and the evidence does not"


def _negation(line: Said, evidence: Sequence[Said]) -> Iterator[str]:
    """Against the sentence that says most of it, since another's "not" is about something else."""
    closest = min(evidence, key=lambda said: _new_share(line, [said]))
    if (is_denied := is_negated(*line[:2])) != is_negated(*closest[:2]):
        yield "has a negation that the evidence lacks" if is_denied else "drops a negation"


def _words(line: Said, evidence: Sequence[Said]) -> Iterator[str]:
    if _new_share(line, evidence) > _MOST_NEW:
        yield "says things that the evidence does not"


def _new_share(line: Said, evidence: Sequence[Said]) -> float:
    ours, theirs = _terms([line]), _terms(evidence)
    if not (ours and theirs):
        return float(bool(ours or theirs))
    new, old = (builtin_encoder().encode([t.key for t in each], "") for each in (ours, theirs))
    stems, sounds = {t.key[:_STEM] for t in theirs}, {t.sound for t in theirs} - {""}
    is_said = (new @ old.T).max(axis=1) >= _SAME_SENSE
    is_said |= np.array([term.key[:_STEM] in stems or term.sound in sounds for term in ours])
    weights = np.array([term.weight for term in ours])
    return float(weights[~is_said].sum() / weights.sum())
