"""What CLDR knows of a language's dates, in the form of a `dates.toml`."""

import re
from typing import Any

from babel import Locale
from babel.dates import tokenize_pattern

from tlsdesk.domain.languages import locale_of
from tlsdesk.text.folding import fold

_FIELD_SLOTS = {"d": "{day}", "y": "{year}"}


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
    language: dict[str, Any] = {
        "numeric_order": "mdy" if short.startswith("M") else "dmy",
        "spaced": lang not in ("ja", "ko", "th", "lo", "km", "my", "yue"),
        "use": ["cldr", "day-month", "iso", "numeric"],
        "rules": {"cldr": {"anchor": "month", "before": before, "after": after}},
        "words": {"ordinal": r"\."},
    }
    if month_sign:
        language["months"] = [f"{number}{month_sign}" for number in range(1, 13)]
    return language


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
    at = max(at - 1, 0)
    return "".join([*pieces[:at], "(?:", *pieces[at:], ")?"])
