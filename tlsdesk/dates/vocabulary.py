"""The words that a typed date may hold, in a language."""

import re
from functools import cache
from typing import NamedTuple

from tlsdesk.dates.cldr import cldr_names
from tlsdesk.domain.languages import locale_of
from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.text.folding import fold

TOKEN = re.compile(r"\d+|[^\W\d_][^\s\d.,:;/()~-]*|\.\.|[/~≈-]")
_SHORTEST_ABBREVIATION = 3


class Vocabulary(NamedTuple):
    months: dict[str, int]
    weekdays: dict[str, int]
    """Without their spaces."""
    ignored: frozenset[str]
    joining: frozenset[str]
    about: re.Pattern[str]


@cache
def vocabulary_of(lang: str) -> Vocabulary:
    lists = read_toml(LANGUAGES / "typed_dates.toml")
    own = {name: fold(words).split("|") for name, words in lists.get(lang, lists["en"]).items()}
    weekdays = {fold(name): day for day, names in enumerate(cldr_names(lang)[2]) for name in names}
    days = {part for name in weekdays for part in TOKEN.findall(name)}
    days |= {name[:_SHORTEST_ABBREVIATION] for name in days}
    short_days = locale_of(lang).days["format"]["abbreviated"].values()
    hedges = "|".join(map(re.escape, sorted(own["about"], key=len, reverse=True)))
    return Vocabulary(
        _months(lang, own.get("months", [""] * 12)),
        {name.replace(" ", ""): day for name, day in weekdays.items()},
        frozenset([*own["ignored"], *days, *(fold(name).rstrip(".") for name in short_days)]),
        frozenset([*own["joining"], "-", "/", ".."]),
        re.compile(rf"[~≈]|(?<![^\W\d])(?:{hedges})(?![^\W\d])"),
    )


def _months(lang: str, spellings: list[str]) -> dict[str, int]:
    whole: dict[str, int] = {}
    openings: dict[str, set[int]] = {}
    forms = zip(*cldr_names(lang)[:2], spellings, strict=True)
    for number, (long, short, more) in enumerate(forms, 1):
        for written in (*long, *short, *more.split()):
            whole[name := fold(written).replace(".", "").removeprefix("de ")] = number
            for length in range(min(len(name), _SHORTEST_ABBREVIATION), len(name) + 1):
                openings.setdefault(name[:length], set()).add(number)
        # Hebrew joins "in" or "of" to it. The last stands for a month that was given in digits.
        name = fold(min(long))
        whole |= dict.fromkeys((f"ב{name}", f"ל{name}", "m" * (number + 1)), number)
    # Exports often have English months in any language, and "Mar" also opens the Finnish November.
    english = {fold(min(names)): number for number, names in enumerate(cldr_names("en")[1], 1)}
    clear = {name: min(numbers) for name, numbers in openings.items() if len(numbers) == 1}
    return clear | english | whole


def written_weekday(folded: str, lang: str) -> int | None:
    """The longest name counts, since the Persian Saturday is within five other days."""
    weekdays = vocabulary_of("en").weekdays | vocabulary_of(lang).weekdays
    joined = folded.replace(" ", "")
    return weekdays.get(max((name for name in weekdays if name in joined), key=len, default=""))
