"""Gather a topic's terms into names."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from rapidfuzz.distance import Levenshtein

from tlsdesk.names import cues
from tlsdesk.names.areas import areas
from tlsdesk.names.finder import words_of
from tlsdesk.names.kinds import ORGANISATION, PERSON, PLACE, is_acronym, kind_of, shares
from tlsdesk.names.language import LINK, language, plain
from tlsdesk.names.likeness import (
    Sounded,
    is_within,
    sounded_words,
    spelling_likeness,
    word_likeness,
)
from tlsdesk.names.locating import Region
from tlsdesk.names.terms import Form, Group, Term, term_key

Shape = tuple[Sounded, ...]

_IN_A_FULL_NAME = 0.5
_BESIDE_A_MATCH = 0.7
_ALONE, _ALONE_AND_LONG = 0.85, 0.7
_IN_LETTERS = 0.55
_MOST_COMPARED = 30
_MOST_SHAPES = 6
_FAR_BETTER_KNOWN = 4
_SURNAMES_TO_A_FULL_NAME = 12
_OF_NO_PERSON = (cues.ORGANISATION_WORD, cues.THING_WORD, cues.PLACE_WORD)


class _Index:
    """Groups under the consonants of their words, the commonest first."""

    def __init__(self) -> None:
        self._filed: defaultdict[str, list[tuple[Shape, Group]]] = defaultdict(list)

    def add(self, shape: Shape, group: Group, words: Shape) -> None:
        for bones in dict.fromkeys(bones for word in words for bones, _ in word.sounds):
            if len(filed := self._filed[bones]) < _MOST_COMPARED:
                filed.append((shape, group))

    def near(self, words: Shape) -> Iterator[tuple[Shape, Group]]:
        for bones in dict.fromkeys(bones for word in words for bones, _ in word.sounds):
            yield from self._filed.get(bones, ())


def group_terms(terms: dict[tuple[str, str], Term], pause: Callable[[], None]) -> list[Group]:
    return _Grouper(terms, pause).groups()


def _size(group: Group) -> int:
    return group.forms.total()


def _are_one_word(one: Sounded, other: Sounded) -> bool:
    """With nothing else to go by, a short word must sound almost the same."""
    is_long = len(one.sounds[0][0]) >= 3 and len(one.sounds[0][1]) >= 5
    return word_likeness(one, other) >= (_ALONE_AND_LONG if is_long else _ALONE)


def _look_alike(term: Term, other: Term) -> bool:
    """In one alphabet the letters must be alike too, and an everyday word is only itself."""
    first, second = plain(term.spelling), plain(other.spelling)
    if any(
        t.cues[cues.ALSO_LOWER_CASE] + t.cues[cues.ORDINARY] > t.count / 2 for t in (term, other)
    ):
        return term.language.key(first) == term.language.key(second)
    are_latin = first.isascii() and second.isascii()
    return not are_latin or Levenshtein.normalized_similarity(first, second) >= _IN_LETTERS


def _are_one_name(one: Shape, other: Shape, *, are_persons: bool) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) == len(long):
        likeness = [word_likeness(*pair) for pair in zip(short, long, strict=True)]
        loose = [spelling_likeness(*pair) for pair in zip(short, long, strict=True)]
        least = _IN_A_FULL_NAME if are_persons else _BESIDE_A_MATCH
        return max(likeness) >= _BESIDE_A_MATCH and all(
            a >= least or b >= _BESIDE_A_MATCH for a, b in zip(likeness, loose, strict=True)
        )
    # A son may bear all his father's names after his own.
    may_differ = len(short) == 2 or not long[0].is_given
    return (
        are_persons
        and is_within(short, long, _BESIDE_A_MATCH)
        and (may_differ or word_likeness(short[0], long[0]) >= _BESIDE_A_MATCH)
    )


class _Grouper:
    def __init__(self, terms: dict[tuple[str, str], Term], pause: Callable[[], None]) -> None:
        self._terms, self._pause = terms, pause
        self._region = Region(terms.values())
        self._groups: list[Group] = []
        self._group_of: dict[Term, Group] = {}
        self._by_reference: dict[str, Group] = {}
        self._long, self._short = _Index(), _Index()
        self._surnames = _Index()

    def groups(self) -> list[Group]:
        unknown = []
        for term in self._terms.values():
            if term.known:
                self._add_known(term, term.known)
            else:
                unknown.append((term, sounded_words(term.spelling, term.language)))
        for term, shape in unknown:
            if len(shape) > 1:
                self._add_long(term, shape)
        for group in self._groups:
            self._settle(group)
        self._file_surnames()
        first_short = len(self._groups)
        for term, shape in unknown:
            if len(shape) == 1:
                self._add_short(term, shape)
        for group in self._groups[first_short:]:
            self._settle_short(group)
        self._join_acronyms()
        self._follow_full_forms()
        return [group for group in self._groups if group.forms]

    def _put(self, term: Term, group: Group | None) -> Group:
        self._pause()
        if group is None:
            self._groups.append(group := Group())
        group.add(term)
        self._group_of[term] = group
        return group

    def _merge(self, group: Group, into: Group) -> None:
        self._group_of.update(dict.fromkeys(group.terms, into))
        into.take(group)

    def _add_known(self, term: Term, code: str) -> None:
        is_new = code not in self._by_reference
        group = self._by_reference[code] = self._put(term, self._by_reference.get(code))
        group.reference, group.place = code, areas().get(code)
        group.kind = PLACE if group.place else ORGANISATION
        spellings = [(term.spelling, term.language)]
        spellings += ((s, language("en")) for s in language("en").spellings.get(code, ()) if is_new)
        for spelling, rules in spellings:
            if not is_acronym(spelling):
                shape = sounded_words(spelling, rules)
                (self._long if len(shape) > 1 else self._short).add(shape, group, shape)

    def _add_long(self, term: Term, shape: Shape) -> None:
        def may_be_person(each: Term) -> bool:
            return not each.known and sum(each.cues[c] for c in _OF_NO_PERSON) < each.count / 2

        is_person = may_be_person(term)
        alike = (
            group
            for other, group in self._long.near(shape)
            if _are_one_name(shape, other, are_persons=is_person and may_be_person(group.terms[0]))
        )
        group = self._put(term, max(alike, key=_size, default=None))
        if len(group.terms) <= _MOST_SHAPES:
            self._long.add(shape, group, shape)

    def _add_short(self, term: Term, shape: Shape) -> None:
        alike = (
            group
            for (other,), group in self._short.near(shape)
            if self._may_join(term, group) and _are_one_word(shape[0], other)
        )
        group = self._put(term, max(alike, key=_size, default=None))
        if len(group.terms) == 1:
            self._short.add(shape, group, shape)

    def _may_join(self, term: Term, group: Group) -> bool:
        other = group.terms[0]
        if is_acronym(term.spelling) or is_acronym(other.spelling):
            sounds = (sounded_words(t.spelling, t.language)[0].sounds[0] for t in (term, other))
            is_other_script = term.spelling.isascii() != other.spelling.isascii()
            is_same = plain(term.spelling) == plain(other.spelling)
            return is_same or (is_other_script and len(set(sounds)) == 1)
        if group.place and group.place.level == "area":  # Its own language's list would have it.
            return not term.language.is_cased and len(term.spelling) > 4
        return not term.cues[cues.BARE] + other.cues[cues.BARE] and _look_alike(term, other)

    def _settle(self, group: Group) -> None:
        self._pause()
        if group.reference:
            return
        place, fit = self._region.best_place(group)
        group.kind = kind_of(group, fit)
        if group.kind == PLACE and place:
            group.place, group.reference = place, place.id
            if (held := self._by_reference.setdefault(place.id, group)) is not group:
                self._merge(group, held)

    def _file_surnames(self) -> None:
        for group in sorted(self._groups, key=_size, reverse=True):
            if group.kind == PERSON:
                for term in islice(group.terms, _MOST_SHAPES):
                    shape = sounded_words(term.spelling, term.language)
                    self._surnames.add(shape, group, (shape[-1], shape[0]))

    def _settle_short(self, group: Group) -> None:
        """One word is a surname if the topic has a person who bears it, unless it is a place."""
        person = self._bearer(group)
        self._settle(group)
        if not person or not group.terms:
            return
        share = shares(group)
        tied = sum(count for form, count in group.forms.items() if form.in_full) / _size(group)
        is_word = share[cues.ALSO_LOWER_CASE] > 0.3 or share[cues.ORDINARY] > 0.5
        # A chance pairing of words is not someone whom the topic names a hundred times.
        is_personal = share[cues.TITLE] + share[cues.SPEAKS] > share[cues.NEAR_THING_WORD] + 0.02
        is_founded = is_personal or _size(group) <= _size(person) * _SURNAMES_TO_A_FULL_NAME
        is_tied = tied > 0.5 and share[cues.LOCATIVE] < 0.2
        is_other = (
            group.kind == PLACE
            or share[cues.NEAR_ORGANISATION_WORD] > share[cues.TITLE] + share[cues.SPEAKS] + 0.1
            or (is_word and group.kind != PERSON)
            or is_acronym(group.terms[0].spelling)
        )
        if is_founded and (is_tied or not is_other):
            if self._by_reference.get(group.reference) is group:
                del self._by_reference[group.reference]
            self._merge(group, person)

    def _bearer(self, group: Group) -> Group | None:
        bearers = Counter[Group]()
        for term in (t for t in group.terms[:_MOST_SHAPES] if t.count * 10 > group.terms[0].count):
            [word] = sounded_words(term.spelling, term.language)
            for shape, person in self._surnames.near((word,)):
                if _are_one_word(word, shape[-1]):
                    bearers[person] = _size(person) * _FAR_BETTER_KNOWN
                elif word_likeness(word, shape[0]) >= _ALONE and _size(person) > 2:
                    bearers[person] = max(bearers[person], _size(person))
        return max(bearers, key=bearers.__getitem__, default=None)

    def _join_acronyms(self) -> None:
        spelled_out: dict[str, Group] = {}
        for group in sorted(self._groups, key=_size, reverse=True):
            for term in group.terms if group.kind == ORGANISATION else ():
                words = words_of(term.spelling.replace("'", " ").replace("’", " "))
                initials = [w[0] for w in words if not term.language.word(w).roles & LINK]
                if len(initials) > 2:
                    spelled_out.setdefault(
                        f"{term.language.code} {plain(''.join(initials))}", group
                    )
        for group in self._groups:
            if group.reference or (group.kind == PERSON and _size(group) > len(group.terms) * 3):
                continue
            keys = (f"{t.language.code} {plain(t.spelling)}" for t in group.terms)
            for full in dict.fromkeys(spelled_out[key] for key in keys if key in spelled_out):
                if full.terms and group.terms and full is not group and group.kind:
                    group.kind = ORGANISATION
                    self._merge(*((group, full) if full.reference else (full, group)))

    def _follow_full_forms(self) -> None:
        """An article's own full form decides, unless another bearer is far better known."""
        for term in self._terms.values():
            held = self._group_of[term]
            for form in term.forms if not term.known else ():
                full_term = self._terms.get(term_key(Form(form.lang, form.in_full or "-", "")))
                full = self._group_of[full_term] if full_term else held
                is_bare = term.cues[cues.BARE] > term.count / 2
                if full is held or full.kind not in ((ORGANISATION,) if is_bare else (PERSON,)):
                    continue
                if held.kind != PERSON or _size(held) < _size(full) * _FAR_BETTER_KNOWN:
                    full.forms[form] = held.forms.pop(form)
