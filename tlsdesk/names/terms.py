"""Count a topic's finds by spelling."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from tlsdesk.names.areas import Place
from tlsdesk.names.cues import FIRST_WORD_UNSURE, UNSURE
from tlsdesk.names.language import Language, language

_ARTICLES_SAMPLED = 40

Mention = tuple[int, int, str, str, str, bool]
"""A find, and whether it stands in prose."""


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
    forms: Counter[Form] = field(default_factory=Counter)
    cues: Counter[str] = field(default_factory=Counter)
    articles: list[int] = field(default_factory=list)
    """The first few."""
    count: int = 0
    spelling: str = ""
    """The commonest."""


@dataclass(eq=False, slots=True)
class Group:
    """What is taken for one name. With no kind, it is taken for none."""

    terms: list[Term] = field(default_factory=list)
    forms: Counter[Form] = field(default_factory=Counter)
    kind: str | None = None
    reference: str = ""
    place: Place | None = None
    renamed: dict[str, str] = field(default_factory=dict)
    hidden: bool = False
    size: int = 0
    """How many mentions its terms have."""

    def add(self, term: Term) -> None:
        self.terms.append(term)
        dict.update(self.forms, term.forms)  # No two terms share a form, so nothing is summed.
        self.size += term.count

    def take(self, other: "Group") -> None:
        self.terms += other.terms
        self.forms.update(other.forms)
        self.size += other.size
        other.terms, other.forms, other.size = [], Counter(), 0


def language_of(form: Form) -> Language:
    """Latin letters in Arabic or Chinese text are read as English."""
    rules = language(form.lang)
    return rules if rules.is_cased or form.spelling[0] >= "\u0530" else language("en")


class Tally:
    def __init__(self) -> None:
        self.forms: dict[tuple[str, str, str], int] = {}
        self.mentions = array("i")
        """Five numbers each: the article, start, end, form, and whether it stands in prose."""
        self._cues: defaultdict[tuple[int, str], int] = defaultdict(int)
        self._articles: defaultdict[int, list[int]] = defaultdict(list)
        self._listed: list[Form] = []
        self._keys: list[tuple[str, str]] = []

    def add(self, article: int, lang: str, mentions: Iterable[Mention]) -> None:
        forms, counts, row = self.forms, self._cues, list[int]()
        for start, end, spelling, found, in_full, in_prose in mentions:
            form = forms.setdefault((lang, spelling, in_full), len(forms))
            counts[form, found] += 1
            row += (article, start, end, form, in_prose)
        self.mentions.extend(row)
        for form in set(row[3::5]):
            if len(sample := self._articles[form]) < _ARTICLES_SAMPLED:
                sample.append(article)

    def _keyed(self) -> tuple[list[Form], list[tuple[str, str]]]:
        added = [Form(*form) for form in islice(self.forms, len(self._listed), None)]
        self._listed += added
        self._keys += map(term_key, added)
        return self._listed, self._keys

    def drop_opening_words(self) -> None:
        """Where a name only ever opens sentences, and is far commoner without its first word."""
        forms, keys = self._keyed()
        sure, unsure = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for (number, found), count in self._cues.items():
            (unsure if FIRST_WORD_UNSURE in found else sure)[keys[number]] += count
        shifts, renumbered = np.zeros(len(forms), np.int32), np.arange(len(forms), dtype=np.int32)
        for number, found in list(self._cues):
            if FIRST_WORD_UNSURE not in found or sure[keys[number]]:
                continue
            lang, spelling, _ = forms[number]
            rest = Form(lang, spelling.partition(" ")[2], "")
            if rest.spelling and sure[term_key(rest)] > 2 * unsure[keys[number]]:
                renumbered[number] = shorter = self.forms.setdefault(rest, len(self.forms))
                shifts[number] = len(spelling) - len(rest.spelling)
                self._cues[shorter, UNSURE] += self._cues.pop((number, found))
        rows = np.frombuffer(self.mentions, np.int32).reshape(-1, 5)
        rows[:, 1] += shifts[rows[:, 3]]
        rows[:, 3] = renumbered[rows[:, 3]]

    def terms(self) -> dict[tuple[str, str], Term]:
        """By language and key, the commonest first."""
        terms: dict[tuple[str, str], Term] = {}
        forms, keys = self._keyed()
        of_form = []
        for number, key in enumerate(keys):
            if key not in terms:
                rules = language(key[0])
                terms[key] = Term(rules, rules.known(forms[number].spelling))
            terms[key].articles += self._articles[number]
            of_form.append(terms[key])
        for (number, found), count in self._cues.items():
            term = of_form[number]
            term.forms[forms[number]] += count
            term.count += count
            for cue in set(found):
                term.cues[cue] += count
        terms = {key: term for key, term in terms.items() if term.count}
        for term in terms.values():
            term.spelling = min(term.forms, key=lambda form: (-term.forms[form], form)).spelling
        return dict(sorted(terms.items(), key=lambda item: (-item[1].count, item[0])))


def term_key(form: Form) -> tuple[str, str]:
    rules = language_of(form)
    key = rules.key(form.spelling)
    is_acronym = form.spelling.isupper() and len(form.spelling) <= 3
    known = rules.known(form.spelling, key)
    return rules.code, f"={known}" if known else form.spelling if is_acronym else key
