"""The names that a reader's press has settled on, from the language's `translation.toml`."""

import re
from collections.abc import Iterator
from functools import cache

from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.engines.translators.glossary import Glossary
from tlsdesk.names.language import language
from tlsdesk.names.respelling import are_alike
from tlsdesk.system.resources import language_data


class Conventions:
    def __init__(self, lang: str) -> None:
        data = language_data(lang, "translation")
        self._people = [each.strip() for each in data.get("people", "").split(",") if each]
        bodies = [
            GlossaryTerm(names, tuple(map(str.strip, others.split("|"))))
            for names, others in data.get("bodies", {}).items()
        ]
        self._bodies = Glossary(bodies, lang)
        kinds = "|".join(f"(?P<{kind}>{words})" for kind, words in data.get("places", {}).items())
        self.place_word = re.compile(rf"\b(?:{kinds or '(?!)'}) (?:d[ei] )?$", re.IGNORECASE)
        """Ends before a name. Its last group is named for the reader's word."""
        self.full_name = cache(self._full_name)

    def person(self, name: Name | None) -> str:
        """Empty unless one of the topic's languages usually writes a whole name that is listed."""
        usual = name.by_language.items() if name and name.kind == NameKind.PERSON else ()
        return next(filter(None, (self.full_name(*each) for each in usual)), "")

    def _full_name(self, lang: str, spelling: str) -> str:
        alike = (each for each in self._people if are_alike(spelling, language(lang), each))
        return next(alike, "")

    def bodies_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each one's span and name."""
        for start, end, names in self._bodies.found_in(text):
            if text[start].isupper():
                yield start, end, names.partition("|")[0]

    def acronym(self, name: Name) -> str:
        """Empty unless the topic spells it out as a listed body: CNT is also a trade union."""
        found = (
            each for spelling in name.spellings for *_, each in self._bodies.found_in(spelling)
        )
        return next(found, "").partition("|")[2]


@cache
def conventions(lang: str) -> Conventions:
    return Conventions(lang)
