"""Whether a sentence denies something."""

from functools import cache

import regex

from tlsdesk.system.resources import LANGUAGES, language_data
from tlsdesk.text.figures import whole_words
from tlsdesk.text.folding import fold


@cache
def checked_languages() -> tuple[str, ...]:
    """Those whose negations and figures are known."""
    codes = sorted(path.parent.name for path in LANGUAGES.glob("*/claims.toml"))
    return tuple(code for code in codes if "negation" in language_data(code, "claims"))


@cache
def _negations(lang: str) -> regex.Pattern[str]:
    return regex.compile(whole_words(language_data(lang, "claims").get("negation", "")))


def is_negated(sentence: str, lang: str) -> bool:
    return bool(_negations(lang).search(fold(sentence)))
