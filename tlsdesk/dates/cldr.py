"""What CLDR knows of a language's dates, in the form of a `dates.toml`."""

import re
from importlib import import_module
from typing import Any

from babel import Locale
from babel.dates import tokenize_pattern

from tlsdesk.dates.calendars import era_names
from tlsdesk.dates.patterns import fold
from tlsdesk.domain.languages import locale_of
from tlsdesk.system.resources import LANGUAGES, read_toml

_FIELD_SLOTS = {"d": "{day}", "y": "{year}"}
_YEARS_FROM_NOW = {"1 year ago": "-1 year", "0 year ago": "0 year", "in 1 year": "1 year"}
_SHORTEST_STEM = 4


def cldr_names(lang: str) -> tuple[list[set[str]], list[set[str]], list[set[str]]]:
    """Months, abbreviated months and weekdays, each in order and in every grammatical form."""
    locale = locale_of(lang)

    def names(table: Any, width: str) -> list[set[str]]:
        forms = [table[context][width] for context in ("format", "stand-alone")]
        return [{form[key].rstrip(".") for form in forms} for key in sorted(forms[0])]

    return (
        names(locale.months, "wide"),
        names(locale.months, "abbreviated"),
        names(locale.days, "wide"),
    )


def basic_language(lang: str) -> dict[str, Any]:
    """Rules for explicit dates, taken from the way that the language writes a long date."""
    locale = locale_of(lang)
    short = re.sub(r"[^dMy]", "", locale.date_formats["short"].pattern)
    before, after, month_sign = _long_date_rule(locale)
    months = cldr_names(lang)[0]
    joiners = re.findall(r"'(\w+)'", "".join(f.pattern for f in locale.date_formats.values()))
    relative, year_words = _year_words(lang)
    more = dict(read_toml(LANGUAGES / "years.toml").get(lang, {}))
    year_forms = [*(rf"{re.escape(word)}\w?\w?" for word in year_words), more.pop("year", "(?!)")]
    joiners.append(more.pop("link", "(?!)"))
    relative |= {shift: f"{relative.get(shift, '')}|{phrases}" for shift, phrases in more.items()}
    of_year = "|".join(map(re.escape, [*year_words, locale.eras["abbreviated"][1]]))
    language: dict[str, Any] = {
        "numeric_order": "mdy" if short.startswith("M") else "dmy",
        "spaced": lang not in ("th", "lo", "km", "my", "yue"),
        "year_first": "{year}" in before,
        "guess_endings": True,
        "use": ["cldr", "day-month", "relative", "iso", "numeric"],
        "rules": {"cldr": {"anchor": "month", "before": before, "after": after}},
        "months": ["|".join(re.sub(r"\b(\d)\b", r"0\1", n) for n in names) for names in months],
        "short_months": ["|".join(_stems(names)) for names in months],
        "relative": relative,
        "words": {"ordinal": r"\.", "of_year": of_year, "link": "|".join(joiners)},
    }
    # With no grammar to go by, a word for "year" on either side leaves the year in doubt.
    language["words"] |= {"year_word": "|".join(year_forms), "stray_year": "{year_word}"}
    language["words"]["whose"] = r"\w{1,3}(?<!\d)"
    if month_sign:
        language["months"] = [f"{number}{month_sign}" for number in range(1, 13)]
    for calendar in set(era_names(lang).values()):
        language["calendar"] = calendar
        language["words"]["after_short_year"] = r"(?![\d:]|[.,]\d)"
    return language


def _stems(names: set[str]) -> list[str]:
    """CLDR has two cases of a month's name at most. Others are guessed from these."""
    stems = (name[:-cut] for name in names if name.isalpha() for cut in (1, 2))
    return [stem for stem in stems if len(stem) >= _SHORTEST_STEM]


def _year_words(lang: str) -> tuple[dict[str, str], list[str]]:
    """The words for "last year" and its like, and for "year", which Babel leaves out of CLDR."""
    try:
        known = import_module(f"dateparser.data.date_translation_data.{lang}").info
    except ImportError:
        return {}, []
    phrases = known["relative-type"]
    relative = {shift: "|".join(phrases.get(name, [])) for name, shift in _YEARS_FROM_NOW.items()}
    return relative, [word for word in known["year"] if len(word) > 1]


def _long_date_rule(locale: Locale) -> tuple[str, str, str]:
    sides: list[list[tuple[str, str]]] = [[], []]
    side, numeric_month = 0, False
    for kind, value in tokenize_pattern(locale.date_formats["long"].pattern):
        if not isinstance(value, str):
            if value[0] in "ML":
                side, numeric_month = 1, value[1] < 3
            elif value[0] in _FIELD_SLOTS:
                sides[side].append(("field", value[0]))
        elif kind == "chars":
            sides[side].append(("text", value))
    month_sign = sides[1].pop(0)[1].strip() if numeric_month and sides[1] else ""
    return _template(sides[0], leading=True), _template(sides[1], leading=False), month_sign


def _template(tokens: list[tuple[str, str]], *, leading: bool) -> str:
    pieces = [
        _FIELD_SLOTS[value]
        if kind == "field"
        else "".join(f" (?:{re.escape(word)})? " for word in fold(value).split()) or " "
        for kind, value in tokens
    ]
    if "{year}" not in pieces:
        return "".join(pieces)
    # The year may be left out, and then the words that join it to the rest go too.
    at = pieces.index("{year}")
    if leading:
        return "".join([*pieces[:at], "(?:", *pieces[at : at + 2], ")?", *pieces[at + 2 :]])
    pieces[at] = "(?:{with_year}|{with_short_year})"
    at = max(at - 1, 0)
    return "".join([*pieces[:at], "(?:{stop}", *pieces[at:], ")?"])
