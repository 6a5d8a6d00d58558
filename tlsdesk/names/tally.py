"""Count a topic's finds by spelling."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import count, repeat
from sys import intern
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.names.cues import (
    FIRST_WORD_UNSURE,
    NEAR_ORGANISATION_WORD,
    UNSURE,
    Find,
)
from tlsdesk.names.language import language
from tlsdesk.names.terms import Form, Term, is_a_body, is_a_town, term_key

_ARTICLES_SAMPLED = 40
_WORDINGS_HELD = 300_000


class Finds(NamedTuple):
    """An article's, as columns, since a large topic has millions."""

    starts: Sequence[int] = ()
    ends: Sequence[int] = ()
    spellings: Sequence[str] = ()
    cues: Sequence[str] = ()
    full_forms: Sequence[str] = ()
    in_prose: Sequence[bool] = ()

    @classmethod
    def of(cls, finds: Iterable[Find], in_prose: Iterable[bool]) -> "Finds":
        rows = ((*find, is_in) for find, is_in in zip(finds, in_prose, strict=False))
        return cls(*zip(*rows, strict=True))


class Mentions:
    """A topic's finds, as columns, in the order in which they were added."""

    def __init__(self) -> None:
        self.starts, self.ends, self.wordings = array("i"), array("i"), array("i")
        self.in_prose = bytearray()
        self.form_of = array("i")
        """By wording, which is a form with the cues of a mention."""
        self.blocks, self.sizes = array("i"), array("i")
        """Each stretch of rows: its article's number, and its length."""

    def by_article(self, values: NDArray[np.int32]) -> NDArray[np.int32]:
        """For each mention, its article's value."""
        return np.repeat(values[np.asarray(self.blocks)], self.sizes)

    def by_form(self, values: NDArray[np.int32]) -> NDArray[np.int32]:
        return np.asarray(values[np.asarray(self.form_of)][np.asarray(self.wordings)])


class Tally:
    def __init__(self) -> None:
        self.forms: list[Form] = []
        self._keys: list[tuple[str, str]] = []
        self._numbers: dict[tuple[str, ...], int] = {}
        self._new: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
        self._cues_of: list[str] = []
        self.mentions = Mentions()
        self._form_of = self.mentions.form_of

    def add(self, article: int, lang: str, finds: Finds) -> None:
        held, wordings = self.mentions, zip(repeat(lang), *finds[2:5])
        held.wordings.fromlist(list(map(self._new.__getitem__, wordings)))
        held.starts.fromlist(list(finds.starts))
        held.ends.fromlist(list(finds.ends))
        held.in_prose.extend(finds.in_prose)
        held.blocks.append(article)
        held.sizes.append(len(finds.starts))
        if len(self._new) > _WORDINGS_HELD:
            self._file_wordings()

    def _file_wordings(self) -> None:
        """A wording that comes again after this gets another number, which does no harm."""
        for lang, spelling, found, in_full in self._new:
            self._form_of.append(self._number((lang, spelling, in_full)))
            self._cues_of.append(intern(found))
        self._new.clear()

    def _number(self, form: tuple[str, ...]) -> int:
        if (number := self._numbers.get(form)) is None:
            self.forms.append(new := Form._make(map(intern, form)))
            self._keys.append(term_key(new))
            number = self._numbers[new] = len(self._numbers)
        return number

    def _counts(self) -> list[int]:
        """Of each wording's mentions."""
        self._file_wordings()
        counts = np.zeros(len(self._cues_of), np.int64)
        np.add.at(counts, np.asarray(self.mentions.wordings), 1)
        return list(counts.tolist())

    def drop_opening_words(self) -> None:
        """Where a name only ever opens sentences, and is far commoner without its first word."""
        sure: defaultdict[tuple[str, str], int] = defaultdict(int)
        unsure, keys = sure.copy(), self._keys
        for number, found, times in zip(self._form_of, self._cues_of, self._counts(), strict=True):
            (unsure if FIRST_WORD_UNSURE in found else sure)[keys[number]] += times
        shifts = np.zeros(len(self._form_of), np.int32)
        for wording, number in enumerate(self._form_of):
            if keys[number] in sure:
                continue
            lang, spelling, _ = self.forms[number]
            rest = Form(lang, spelling.partition(" ")[2], "")
            if rest.spelling and sure.get(term_key(rest), 0) > 2 * unsure[keys[number]]:
                self._form_of[wording], self._cues_of[wording] = self._number(rest), UNSURE
                shifts[wording] = len(spelling) - len(rest.spelling)
        np.asarray(self.mentions.starts)[:] += shifts[np.asarray(self.mentions.wordings)]

    def part_bodies(self) -> None:
        """From towns that differ from them only in accents: the agency Sana is not Saná."""
        times, forms, keys = self._counts(), self.forms, self._keys
        pairs = zip(self._form_of, self._cues_of, strict=True)
        doubted = {keys[number] for number, found in pairs if NEAR_ORGANISATION_WORD in found}
        spelled: dict[tuple[str, str], dict[str, list[int]]] = {key: {} for key in doubted}
        for wording, number in enumerate(self._form_of):
            if keys[number] in doubted:
                spelled[keys[number]].setdefault(forms[number].spelling.upper(), []).append(wording)
        for (lang, key), spellings in spelled.items():
            bodies, has_town = [], False
            for spelling, wordings in spellings.items():
                cued = _counted(*((self._cues_of[each], times[each]) for each in wordings))
                total = sum(map(times.__getitem__, wordings))
                has_town |= is_a_town(cued, total)
                bodies += wordings * is_a_body(spelling.lower(), cued, total)
            for wording in bodies if has_town and not key.startswith("=") else ():
                keys[self._form_of[wording]] = lang, f"{key}!"

    def _samples(self) -> Callable[[int], memoryview]:
        """Gives a form's first few articles."""
        mentions, width = self.mentions, len(self.mentions.blocks)
        pairs = mentions.by_form(np.arange(len(self.forms), dtype=np.int32)).astype(np.int64)
        pairs *= width
        pairs += mentions.by_article(np.arange(width, dtype=np.int32))
        pairs = pairs[~sort_and_mark_repeats(pairs)]
        edges = np.searchsorted(pairs, np.arange(len(self.forms) + 1) * width).data
        pairs %= max(1, width)
        held = pairs.astype(np.int32).data
        return lambda n: held[edges[n] : min(edges[n + 1], edges[n] + _ARTICLES_SAMPLED)]

    def terms(self, most_cased: int | None = None) -> dict[tuple[str, str], Term]:
        """By language and key, the commonest first. Of cased ones, those among the `most_cased`."""
        times, sample, forms = self._counts(), self._samples(), self.forms
        by_key: defaultdict[tuple[str, str], array[int]] = defaultdict(partial(array, "i"))
        for wording, number in enumerate(self._form_of):
            by_key[self._keys[number]].append(wording)
        terms = {}
        ranked = sorted((-sum(map(times.__getitem__, each)), key) for key, each in by_key.items())
        for rank, (_, key) in enumerate(ranked):
            wordings, rules = by_key.pop(key), language(key[0])
            if most_cased is not None and rank >= most_cased and rules.is_cased:
                continue
            counts: dict[int, int] = {}
            cued: dict[str, int] = {}
            for wording in wordings:
                number, found = self._form_of[wording], self._cues_of[wording]
                counts[number] = counts.get(number, 0) + times[wording]
                cued[found] = cued.get(found, 0) + times[wording]
            held = {forms[number]: total for number, total in counts.items()}
            first, *others = held
            usual = max(sorted(held), key=held.__getitem__) if others else first
            articles = array("i", b"".join(map(sample, counts)))
            known, cues = rules.known(first.spelling), _counted(*cued.items())
            terms[key] = Term(
                rules, known, held, cues, articles, sum(held.values()), usual.spelling
            )
        return terms


def sort_and_mark_repeats(numbers: NDArray[np.int64]) -> NDArray[np.bool_]:
    """It sorts in place, where `np.unique` would copy millions of numbers several times."""
    numbers.sort()
    return np.concatenate((np.zeros(len(numbers[:1]), np.bool_), numbers[1:] == numbers[:-1]))


@lru_cache(2**12)
def _counted(*found: tuple[str, int]) -> Counter[str]:
    counts: dict[str, int] = {}
    for cues, times in found:
        for cue in set(cues):
            counts[cue] = counts.get(cue, 0) + times
    return Counter(counts)
