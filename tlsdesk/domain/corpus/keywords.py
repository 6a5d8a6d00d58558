"""The words that say which articles are about a topic."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_code
from tlsdesk.domain.wording import comma_separated

EVERY_LANGUAGE = ""
MAX_KEYWORD_LENGTH = 200
MAX_KEYWORDS = 1000
_MINUS = "-−–"
_QUOTES = ' "“”„«»「」'


@dataclass(frozen=True, slots=True)
class Keyword:
    phrase: str
    lang: str = EVERY_LANGUAGE
    excludes: bool = False
    """The articles in its language that hold it are left out of runs."""
    unreviewed: bool = False
    """Proposed by the machine. Runs and collection ignore it until it is accepted."""
    id: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return f"-{self.phrase}" if self.excludes else self.phrase


class KeywordSource(StrEnum):
    GROUND_TRUTH = "truth"
    CORPUS = "corpus"


class Matches(NamedTuple):
    """How many of the topic's articles hold a phrase. Excluded ones are never counted."""

    in_language: int
    in_any_language: int


class LanguageCount(NamedTuple):
    articles: int
    """Without those excluded by hand."""
    matching: int
    """Those that hold a keyword of any language, and no exclusion."""
    ruled_out: int


class KeywordCounts(NamedTuple):
    keywords: dict[Keyword, Matches]
    languages: dict[str, LanguageCount]


class Suggestions(NamedTuple):
    source: KeywordSource
    phrases: dict[str, Matches]
    """The best first."""


class Proposals(NamedTuple):
    keywords: list[Keyword]
    notices: list[str]
    """For each language, the keywords for which nothing was found."""


def keyword_language(spelling: str) -> str:
    return spelling if spelling in ("", UNKNOWN_LANGUAGE) else language_code(spelling)


def typed_keywords(typed: str, lang: str) -> list[Keyword]:
    """Separated by commas or lines. A minus in front makes an exclusion."""
    parts = (part for line in typed.splitlines() for part in comma_separated(line))
    return [
        Keyword(part.lstrip(_MINUS).strip(_QUOTES), lang, excludes=part[0] in _MINUS)
        for part in parts
    ]
