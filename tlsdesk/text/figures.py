"""Read a sentence's figures: in digits or words, with their bounds, and the tolls among them."""

from collections.abc import Iterator, Mapping
from functools import cache

import regex

from tlsdesk.domain.languages import locale_of
from tlsdesk.domain.timeline.figures import Bound, Figure, Toll
from tlsdesk.system.resources import language_data
from tlsdesk.text.folding import Folded, fold
from tlsdesk.text.words import UNSPACED, words

_LETTER = rf"[^\W\d_{UNSPACED}]"
_STARTS = rf"(?=\w)(?:(?<!{_LETTER})|(?=[{UNSPACED}]))"
_ENDS = rf"(?:(?!{_LETTER})|(?<=['{UNSPACED}]))"
_DIGITS = r"(?<!\d[:/.,]?)(?:\d{1,3}(?:[.,'٬ ]\d{3}){1,4}|\d{1,12}(?:[.,]\d\d?)?)(?![.,:/]?\d)"
_THOUSANDS_MARK = regex.compile(r"\D(?=\d{3})")
_YEAR = regex.compile(r"(?:19|20)\d\d")
_WORDS_TO_TOLL = 6


def whole_words(pattern: str) -> str:
    """For folded text. Scripts without spaces have no edges to their words."""
    return rf"{_STARTS}(?:{fold(pattern) or '(?!)'}){_ENDS}"


def any_named(patterns: Mapping[str, str]) -> str:
    """As `whole_words`, with each in a group of its name."""
    named = (f"(?P<{name}>{fold(pattern)})" for name, pattern in patterns.items() if pattern)
    return f"{_STARTS}(?:{'|'.join(named) or '(?!)'}){_ENDS}"


class _Rules:
    def __init__(self, lang: str) -> None:
        data = language_data(lang, "claims")
        given = data.get("figures", {})

        def listed(name: str) -> list[str]:
            return [word.replace("_", " ") for word in given.get(name, "").split()]

        def numbered(name: str, letter: str) -> dict[str, str]:
            return {f"{letter}{n}": pattern for n, pattern in given.get(name, {}).items()}

        named = {f"n{n}": word for n, word in enumerate(listed("small"), 1)}
        named |= {f"n{10 * n}": word for n, word in enumerate(listed("tens"), 3)}
        named |= numbered("large", "l") | numbered("rough", "r")
        word = fold("|".join(named.values())) or "(?!)"
        join = fold(given.get("join", "(?!)"))
        parts = (f"(?P<{name}>{fold(pattern)})" for name, pattern in named.items())
        # The longest wins, or "sixty" would be read as "six".
        self.part = regex.compile(
            "|".join([*parts, rf"(?P<join>{join})", rf"(?P<digits>{_DIGITS})"]), regex.POSIX
        )
        more_words = rf"(?:(?:[ -]?(?:{join}))?[ -]?(?:{word})){{1,8}}"
        large = fold("|".join(given.get("large", {}).values()))
        scale = rf"(?: ?{whole_words(large)}){{0,2}}"
        vague = dict(reversed(numbered("vague", "v").items()))
        spelled = whole_words(f"(?:{word})(?:{more_words})?")
        self.number = regex.compile(rf"{any_named(vague)}|(?<![a-z]-?){_DIGITS}{scale}|{spelled}")
        bounds = {name: given.get(name, "") for name in ("more", "least", "about", "most")}
        self.bound = regex.compile(rf"(?r)(?:{any_named(bounds)}) ?")
        names = locale_of(lang).months["format"]["wide"].values()
        months = "|".join(map(regex.escape, names))
        self.month_after = regex.compile(rf"(?:\w\w|\.)? (?:\w\w )?{whole_words(months)}")
        self.month_before = regex.compile(rf"(?r){whole_words(months)} ")
        self.unit = regex.compile(rf"[ -]{{0,3}}(?:%|{whole_words(given.get('units', ''))})")
        part = whole_words(given.get("part", ""))
        self.part_before = regex.compile(rf"(?r)(?:{part}(?: \w{{1,3}})?|[$€£]) ?")
        self.running = regex.compile(whole_words(given.get("running", "")))
        self.toll = regex.compile(any_named(data.get("tolls", {})))
        self.pause = regex.compile(rf"[,;:()、]|\. |{whole_words(data.get('clause', ''))}")

    def value(self, number: str) -> float:
        """A part multiplies the smaller ones right before it, as in "two hundred", or is added."""
        total: list[float] = []
        is_joined = False
        for part in self.part.finditer(number):
            if (name := part.lastgroup or "") != "join":
                size = _in_digits(part[0]) if name == "digits" else float(name[1:])
                smaller = 0.0
                while total and total[-1] < size and not is_joined:
                    smaller += total.pop()
                total.append(size * (smaller or 1))
            is_joined = name == "join"
        return sum(total)


def _in_digits(digits: str) -> float:
    return float(_THOUSANDS_MARK.sub("", digits).replace(",", "."))


_rules = cache(_Rules)


def figures_in(sentence: str, lang: str) -> list[Figure]:
    """Not dates, nor "one", which is mostly an article. A part or a running total is no toll."""
    rules, folded = _rules(lang), Folded(sentence)
    text = folded.text
    found = list(_numbers(rules, text))
    tolls = [] if not found or rules.running.search(text) else list(rules.toll.finditer(text))
    starts, ends = [n[2] for n in found[1:]] + [len(text)], [0] + [n[3] for n in found]
    figures, taken = [], 0
    for (value, bound, start, end), before, after in zip(found, ends, starts, strict=False):
        toll = None
        if not (rules.unit.match(text, end) or rules.part_before.match(text, before, start)):
            # Each toll's word serves one figure: the nearest in its clause.
            gaps = [
                (text[end : t.start()] if t.start() >= end else text[t.end() : start], t)
                for t in tolls
                if max(before, taken) <= t.start() and t.end() <= after
            ]
            reach = 0 if _YEAR.fullmatch(text, start, end) else _WORDS_TO_TOLL
            near = [
                (len(words(gap)), -t.start(), t)
                for gap, t in gaps
                if len(words(gap)) <= reach and not rules.pause.search(gap)
            ]
            if near:
                word = min(near, key=lambda each: each[:2])[2]
                toll, taken = Toll(word.lastgroup or ""), word.end()
        if toll or not _YEAR.fullmatch(text, start, end):
            figures.append(Figure(value, bound, toll, *folded.original_span(start, end)))
    return figures


def _numbers(rules: _Rules, text: str) -> Iterator[tuple[float, Bound, int, int]]:
    unit_end = 0
    for number in rules.number.finditer(text):
        if (start := number.start()) < unit_end:  # The "cent" of "pour cent".
            continue
        is_by_month = rules.month_after.match(text, number.end()) or rules.month_before.match(
            text, 0, start
        )
        if is_by_month and len(number[0]) <= 2:
            continue
        if unit := rules.unit.match(text, number.end()):
            unit_end = unit.end()
        if number.lastgroup:
            yield float(number.lastgroup[1:]), Bound.VAGUE, *number.span()
        elif (value := rules.value(number[0])) != 1:
            is_rough = any((p.lastgroup or "")[0] == "r" for p in rules.part.finditer(number[0]))
            bound = Bound.ABOUT if is_rough else Bound.EXACT
            if said := rules.bound.match(text, 0, start):
                bound, start = Bound[(said.lastgroup or "").upper()], said.start()
            yield value, bound, start, number.end()
