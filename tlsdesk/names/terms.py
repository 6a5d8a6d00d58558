"""A topic's spellings, and the groups that they are gathered in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tlsdesk.domain.corpus.names import Name
from tlsdesk.names.areas import Place
from tlsdesk.names.cues import (
    DETERMINER,
    LOCATIVE,
    NEAR_ORGANISATION_WORD,
    NEAR_PLACE_WORD,
    PLACE_WORD,
)
from tlsdesk.names.language import Language, language

_OFTEN_LOCATED, _OFTEN_A_BODY = 0.15, 0.25


class Form(NamedTuple):
    """All its mentions belong to one name."""

    lang: str
    spelling: str
    in_full: str


@dataclass(eq=False, slots=True)
class Term:
    """A spelling with its inflections, in one language."""

    language: Language
    known: str | None
    forms: dict[Form, int]
    cues: Counter[str]
    """Terms with the same cues share it."""
    articles: Sequence[int]
    """The first few."""
    count: int
    spelling: str
    """The commonest."""

    @property
    def is_a_body(self) -> bool:
        return is_a_body(self.spelling, self.cues, self.count)

    @property
    def is_a_town(self) -> bool:
        return is_a_town(self.cues, self.count)


def _located(cued: Counter[str]) -> int:
    return cued.get(LOCATIVE, 0) + cued.get(PLACE_WORD, 0) + cued.get(NEAR_PLACE_WORD, 0)


def is_a_town(cued: Counter[str], total: int) -> bool:
    return _located(cued) >= total * _OFTEN_LOCATED


def is_a_body(spelling: str, cued: Counter[str], total: int) -> bool:
    """One word that is called an agency or the like, whatever town it may also be."""
    signs = cued.get(NEAR_ORGANISATION_WORD, 0) + spelling.isupper() * cued.get(DETERMINER, 0)
    return signs >= total * _OFTEN_A_BODY and signs > 2 * _located(cued) and " " not in spelling


@dataclass(eq=False, slots=True)
class Group:
    """What is taken for one name. With no kind, it is taken for none."""

    terms: list[Term] = field(default_factory=list)
    forms: dict[Form, int] = field(default_factory=dict)
    kind: str | None = None
    reference: str = ""
    place: Place | None = None
    renamed: dict[str, str] = field(default_factory=dict)
    hidden: bool = False
    size: int = 0
    """How many mentions its terms have."""
    listed: Name | None = None
    """The name in an earlier list that these are more mentions of."""

    @property
    def mention_count(self) -> int:
        return sum(self.forms.values())

    def add(self, term: Term) -> None:
        self.terms.append(term)
        self.forms.update(term.forms)  # No two terms share a form, so nothing is summed.
        self.size += term.count

    def take(self, other: "Group") -> None:
        self.terms += other.terms
        self.forms.update(other.forms)
        self.size += other.size
        other.terms, other.forms, other.size = [], {}, 0


def language_of(form: Form) -> Language:
    """Latin letters in Arabic or Chinese text are read as English."""
    rules = language(form.lang)
    return rules if rules.is_cased or form.spelling[0] >= "\u0530" else language("en")


def term_key(form: Form) -> tuple[str, str]:
    rules = language_of(form)
    key = rules.key(form.spelling)
    is_acronym = form.spelling.isupper() and len(form.spelling) <= 3
    known = rules.known(form.spelling, key)
    return rules.code, f"={known}" if known else form.spelling if is_acronym else key
