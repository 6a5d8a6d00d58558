"""Which cuts are made, and in what order. When in doubt, a phrase stays."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache, partial

from babel.dates import format_date

from tlsdesk.domain.corpus.evidence import DayReference
from tlsdesk.domain.languages import format_day, locale_of
from tlsdesk.text.folding import fold
from tlsdesk.text.self_containment import is_in_an_aside
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.shortening.rules import Pattern, Rules, rules_for
from tlsdesk.timeline.shortening.sentence import Piece, Sentence, word_count

SHORT_ENOUGH = 22
"""In words. Background is cut only from a longer line."""
_FEWEST_WORDS, _FEWEST_LEFT_BY_BACKGROUND = 2, 10
# Past this it is no sentence of prose, and some patterns take time with the square of the length.
_LONGEST_SENTENCE = 1000
# A weekday that seems further from its article's day may have been put in the wrong week.
_SURE_WEEKDAY = timedelta(days=4)
_LINES_KEPT = 2048

Check = Callable[[Sentence, Rules, int, int], bool]


@lru_cache(_LINES_KEPT)
def short_line(candidate: Candidate) -> str:
    """In the article's language."""
    text, lang = candidate.passage.text, candidate.article.lang
    return shorten(text, lang, candidate.day, candidate.references, candidate.age)


def shorten(text: str, lang: str, day: date, references: Iterable[DayReference], age: int) -> str:
    """The sentence as a line under `day`, which was `age` days before it was published."""
    if len(text) > _LONGEST_SENTENCE:
        return " ".join(text.split())
    rules = rules_for(lang)
    sentence = Sentence(text, day, references, rules)
    cut = partial(_cut_one, sentence, rules)
    always: tuple[tuple[str, Check], ...] = (
        ("furniture", _is_furniture),
        ("lead_in", _is_lead_in),
        ("time", partial(_dates_it_all, age=age)),
        ("furniture", _is_furniture),
        ("aside", _is_aside),
        ("attribution", _is_routine),
    )
    for kind, check in always:
        while cut(kind, check):
            pass
    while word_count(sentence.signs) > SHORT_ENOUGH and (
        cut("background", _is_background) or cut("sequel", _is_sequel)
    ):
        pass
    _spell_out_days(sentence, rules, day, day + timedelta(age))
    return str(sentence)


def _spans(pattern: Pattern, signs: str) -> Iterator[tuple[int, int]]:
    for found in pattern.finditer(signs, overlapped=True):
        yield found.span("cut" if "cut" in pattern.groupindex else 0)


def _cut_one(sentence: Sentence, rules: Rules, kind: str, check: Check) -> bool:
    """By the first pattern that allows any: the last place, and there the most."""
    signs = sentence.signs
    for pattern in rules.cuts(kind):
        for start, end in sorted(_spans(pattern, signs), key=lambda span: (-span[1], span[0])):
            is_enough_left = word_count(signs[:start] + signs[end:]) >= _FEWEST_WORDS
            is_enough_left |= " " not in signs and len(signs) > end - start + _FEWEST_WORDS
            if (
                is_enough_left
                and sentence.is_free(start, end)
                and check(sentence, rules, start, end)
            ):
                sentence.cut(start, end)
                return True
    return False


def _is_furniture(sentence: Sentence, rules: Rules, start: int, end: int) -> bool:
    return True


def _is_lead_in(sentence: Sentence, rules: Rules, start: int, end: int) -> bool:
    span = sentence.signs[start:end]
    return not any(rules.part(name).search(span) for name in ("doubt", "toll", "said", "according"))


def _dates_it_all(sentence: Sentence, rules: Rules, start: int, end: int, *, age: int) -> bool:
    """Not in "said on Friday that he fell on Monday", nor in "since he fell on Monday"."""
    before, after = sentence.signs[:start].rstrip(", "), sentence.signs[end:]
    # What is told of a day still to come was itself said or settled on another.
    return not (
        (age < 0 and rules.is_full)
        or (age > 1 and rules.part("later_event").search(before))
        or any(left.search(before) and right.match(after) for left, right in rules.side_days)
        or is_in_an_aside(fold(before), rules.lang)
    )


def _is_aside(sentence: Sentence, rules: Rules, start: int, end: int) -> bool:
    """The clause that names the line's day tells what happened on it."""
    if sentence.signs[start] == "," and rules.part("closing_verb").match(sentence.signs, end):
        return False
    return not (
        sentence.is_dated(start, end) or rules.part("stays").search(sentence.signs[start:end])
    )


def _is_routine(sentence: Sentence, rules: Rules, start: int, end: int) -> bool:
    """If the day is that of the saying, what was said must hold on that day too."""
    signs = sentence.signs
    said, source = signs[:start] + signs[end:], signs[start:end]
    if rules.part("doubt").search(source) or rules.part("needs_speaker").search(said):
        return False
    if sentence.is_dated(start, end) and not rules.part("holds_now").search(said):
        return False
    return bool(rules.part("press").search(source) or not rules.part("contested").search(said))


def _is_background(sentence: Sentence, rules: Rules, start: int, end: int) -> bool:
    signs = sentence.signs
    is_last = rules.part("end").match(signs, end)
    return (
        _is_aside(sentence, rules, start, end)
        and word_count(signs[:start] + signs[end:]) >= _FEWEST_LEFT_BY_BACKGROUND
        and (not is_last or _stands_alone(signs[:start], rules))
    )


def _stands_alone(head: str, rules: Rules) -> bool:
    return bool(rules.part("clause").match(head)) and not rules.part("unfinished").search(head)


def _is_sequel(sentence: Sentence, rules: Rules, start: int, end: int) -> bool:
    """No comma sets it off, so it may narrow what goes before, or hold the main verb."""
    head = sentence.signs[:start]
    return _is_background(sentence, rules, start, end) and not rules.part("narrowed").search(head)


def _spell_out_days(sentence: Sentence, rules: Rules, own: date, published: date) -> None:
    """ "Yesterday" means nothing in a timeline. A quotation keeps its words."""
    # "Monday morning or Monday night" would become one date twice.
    times_named = Counter(piece.day for piece in sentence.pieces)
    for pattern, form in rules.dates:
        for found in reversed(list(pattern.finditer(sentence.signs))):
            start, end = found.span()
            day, piece = next((p.day, p) for p in sentence.pieces[start:end] if p.day)
            is_sure = _is_that_day(piece, sentence.signs[:start], rules, day - published)
            if is_sure and sentence.is_free(start, end) and times_named[day] == 1:
                short = format_date(day, rules.day_format, locale_of(rules.lang))
                added = form.format(short if day.year == own.year else format_day(day, rules.lang))
                for old, new in rules.date_spellings:
                    added = old.sub(new, added)
                sentence.replace(start, end, added)


def _is_that_day(piece: Piece, before: str, rules: Rules, distance: timedelta) -> bool:
    if rules.part("nowadays").fullmatch(piece.text):
        return bool(rules.part("happened").search(before))
    is_far = rules.part("weekday").match(piece.sign) and abs(distance) > _SURE_WEEKDAY
    return not (is_far or rules.part("any_such").search(before))
