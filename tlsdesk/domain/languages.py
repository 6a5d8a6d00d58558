"""Language codes and names, and how each language writes a day, from CLDR."""

import re
from datetime import date
from functools import cache

from babel import Locale, localedata
from babel.core import get_global
from babel.dates import format_date

from tlsdesk.domain.errors import InputError

UNKNOWN_LANGUAGE = "und"


@cache
def locale_of(lang: str) -> Locale:
    """CLDR's data for a language, or for English when it has none."""
    return Locale(lang if localedata.exists(lang) else "en")


def language_name(lang: str, written_in: str = "en") -> str:
    return str(locale_of(written_in).languages.get(lang, lang))


@cache
def _codes_by_name() -> dict[str, str]:
    english = locale_of("en").languages
    return {name.casefold(): code for code, name in english.items() if code.isalpha()}


def find_language(spelling: str) -> str | None:
    """The code for "es", "ES", "es-MX", "spa" or "Spanish"; None for anything else.

    Codes outrank names: "ga" is Irish, not Ga.
    """
    spelling = spelling.strip().casefold()
    tag = re.fullmatch(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|han[st]|419))*", spelling)
    code: str = get_global("language_aliases").get(tag[1], tag[1]).partition("_")[0] if tag else ""
    return code if code in locale_of("en").languages else _codes_by_name().get(spelling)


def language_code(spelling: str) -> str:
    code = find_language(spelling)
    if code is None:
        raise InputError(f"'{spelling}' is not a language; use a code such as en, es or fr")
    return code


def is_right_to_left(lang: str) -> bool:
    return locale_of(lang).text_direction == "rtl"


def format_day(day: date, lang: str) -> str:
    # Day first in English too, so that a timeline's dates line up alike in most languages.
    locale = locale_of(lang)
    return format_date(day, "d MMMM y" if locale.language == "en" else "long", locale)
