"""Gather a topic's terms into names."""

from collections import defaultdict
from collections.abc import Callable
from itertools import islice
from operator import attrgetter

from rapidfuzz.distance import Levenshtein

from tlsdesk.names import cues
from tlsdesk.names.areas import areas
from tlsdesk.names.finder import words_of
from tlsdesk.names.kinds import (
    ORGANISATION,
    PERSON,
    PLACE,
    is_acronym,
    is_located,
    is_only_a_word,
    kind_of,
    listed_kind,
    shares,
)
from tlsdesk.names.language import GIVEN, LINK, Language, language, plain
from tlsdesk.names.likeness import (
    Sounded,
    is_within,
    may_be_alike,
    sounded_words,
    spelling_likeness,
    word_likeness,
)
from tlsdesk.names.regions import Region
from tlsdesk.names.terms import Form, Group, Term, term_key

Shape = tuple[Sounded, ...]

_IN_A_FULL_NAME = 0.5
_BESIDE_A_MATCH = 0.7
_ALONE, _ALONE_AND_LONG = 0.85, 0.7
_WITHIN = 0.65
_IN_LETTERS = 0.55
_MOST_COMPARED = 30
_MOST_SHAPES = 6
_FAR_BETTER_KNOWN = 4
_SURNAMES_TO_A_FULL_NAME = 6
_FEW = 4
_RARE_SHARE = 0.05
_size: Callable[[Group], int] = attrgetter("size")
_OF_NO_PERSON = (cues.ORGANISATION_WORD, cues.THING_WORD, cues.PLACE_WORD)


class _Index:
    """Groups under the consonants of their words, the commonest first."""

    def __init__(self) -> None:
        self._filed: defaultdict[str, list[tuple[Shape, Group]]] = defaultdict(list)

    def add(self, shape: Shape, group: Group, words: Shape) -> None:
        for bones in dict.fromkeys(bones for word in words for bones, _ in word.sounds):
            if len(filed := self._filed[bones]) < _MOST_COMPARED:
                filed.append((shape, group))

    def near(self, words: Shape) -> list[tuple[Shape, Group]]:
        found: list[tuple[Shape, Group]] = []
        for bones in {bones: None for word in words for bones, _ in word.sounds}:
            found += self._filed.get(bones, ())
        return found


def group_terms(terms: dict[tuple[str, str], Term], pause: Callable[[], None]) -> list[Group]:
    return _Grouper(terms, pause).groups()


def _are_one_word(one: Sounded, other: Sounded) -> bool:
    """With nothing else to go by, a short word must sound almost the same, and look alike."""
    both = one.latin and other.latin
    if both and Levenshtein.normalized_similarity(one.latin, other.latin) < _IN_LETTERS:
        return False
    is_long = len(one.sounds[0][0]) >= 3 and len(one.sound) >= 5
    return word_likeness(one, other) >= (_ALONE_AND_LONG if is_long else _ALONE)


def _is_a_word(term: Term) -> bool:
    is_given = bool(term.language.word(term.spelling).roles & GIVEN)
    return is_given or term.cues[cues.ALSO_LOWER_CASE] + term.cues[cues.ORDINARY] > term.count / 2


def _are_one_name(one: Shape, other: Shape) -> bool:
    """Of names with as many words."""
    likeness = list(map(word_likeness, one, other))
    return max(likeness) >= _BESIDE_A_MATCH and all(
        alike >= _IN_A_FULL_NAME or spelling_likeness(word, its) >= _BESIDE_A_MATCH
        for alike, word, its in zip(likeness, one, other, strict=True)
    )


def _may_be_a_person(term: Term) -> bool:
    return not term.known and sum(map(term.cues.get, _OF_NO_PERSON, (0, 0, 0))) < term.count / 2


def _is_a_son(shape: Shape, father: Term) -> bool:
    """He may bear all his father's names after his own."""
    fathers = sounded_words(father.spelling, father.language)
    is_longer = len(shape) > len(fathers) > 2 and shape[0].is_given
    return is_longer and word_likeness(shape[0], fathers[0]) < _WITHIN


def _bears(person: Group, term: Term) -> bool:
    key = term.language.key
    return any(key(term.spelling) in key(each.spelling).split() for each in person.terms)


def _is_short_for(group: Group, person: Group) -> bool:
    share, persons = shares(group), shares(person)
    personal = share[cues.TITLE] + share[cues.SPEAKS]
    if share[cues.NEAR_ORGANISATION_WORD] + share[cues.NEAR_THING_WORD] > personal + 0.1:
        return False
    # A chance pairing of words is not someone whom the topic names a hundred times.
    is_surely_a_person = persons[cues.GIVEN_NAME] + persons[cues.TITLE] > 0.1
    most = _SURNAMES_TO_A_FULL_NAME * (10 if is_surely_a_person and personal else 1)
    if _size(group) > _size(person) * most:
        return False
    tied = sum(count for form, count in group.forms.items() if form.in_full) / _size(group)
    if tied > 0.5 and share[cues.LOCATIVE] < 0.2:
        return True
    if share[cues.UNSURE] == 1 and not group.kind and not _bears(person, group.terms[0]):
        return False  # Many an everyday word sounds like somebody.
    is_word = share[cues.ALSO_LOWER_CASE] > 0.3 or share[cues.ORDINARY] > 0.5
    is_a_place = group.kind == PLACE and (group.place or is_located(share))
    is_a_body = is_acronym(group.terms[0].spelling) or listed_kind(group.terms[0]) == ORGANISATION
    return not (is_a_place or is_a_body) and (not is_word or group.kind == PERSON)


def _named_so(index: _Index, words: Shape, at: int) -> list[Group]:
    """Those with one of the words at that place in their name, the best known first."""
    near = index.near(words)
    held = (person for shape, person in near for word in words if _are_one_word(word, shape[at]))
    return sorted(dict.fromkeys(held), key=_size, reverse=True) if near else []


class _Grouper:
    def __init__(self, terms: dict[tuple[str, str], Term], pause: Callable[[], None]) -> None:
        self._terms, self._pause = terms, pause
        self._region = Region(terms.values())
        self._groups: list[Group] = []
        self._group_of: dict[Term, Group] = {}
        self._by_reference: dict[str, Group] = {}
        self._long, self._short = _Index(), _Index()
        self._surnames, self._first_names = _Index(), _Index()

    def groups(self) -> list[Group]:
        unknown = []
        for term in self._terms.values():
            if term.known:
                self._add_known(term, term.known)
            elif is_only_a_word(term):
                self._put(term, None)
            else:
                unknown.append((term, sounded_words(term.spelling, term.language)))
        first_long = len(self._groups)
        for term, shape in unknown:
            if len(shape) > 1:
                self._add_long(term, shape)
        for group in self._groups[first_long:]:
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
        is_person, size, alike = _may_be_a_person(term), len(shape), []
        for other, group in self._long.near(shape):
            if size == len(other):
                is_alike = may_be_alike(shape, other) and _are_one_name(shape, other)
            elif is_person:
                short, long = (shape, other) if size < len(other) else (other, shape)
                is_alike = is_within(short, long, _WITHIN) and _may_be_a_person(group.terms[0])
            else:
                continue
            if is_alike and not _is_a_son(shape, group.terms[0]):
                alike.append(group)
        group = self._put(term, max(alike, key=_size, default=None))
        if len(group.terms) <= _MOST_SHAPES:
            self._long.add(shape, group, shape)

    def _add_short(self, term: Term, shape: Shape) -> None:
        alike = (
            group
            for (other,), group in self._short.near(shape)
            if _are_one_word(shape[0], other) and self._may_join(term, group)
        )
        group = self._put(term, max(alike, key=_size, default=None))
        if len(group.terms) == 1:
            self._short.add(shape, group, shape)

    def _may_join(self, term: Term, group: Group) -> bool:
        other = group.terms[0]
        if (term.is_a_body and other.is_a_town) or (other.is_a_body and term.is_a_town):
            return False
        if is_acronym(term.spelling) or is_acronym(other.spelling):
            sounds = (sounded_words(t.spelling, t.language)[0].sounds[0] for t in (term, other))
            is_other_script = term.spelling.isascii() != other.spelling.isascii()
            is_same = plain(term.spelling) == plain(other.spelling)
            return is_same or (is_other_script and len(set(sounds)) == 1)
        if group.place and group.place.level == "area":  # Its own language's list would have it.
            return not term.language.is_cased and len(term.spelling) > 4
        if _is_a_word(term) or _is_a_word(other):  # An everyday word is only itself.
            return term.language.key(term.spelling) == term.language.key(other.spelling)
        return not term.cues[cues.BARE] + other.cues[cues.BARE]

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
                usual = sounded_words(group.terms[0].spelling, group.terms[0].language)
                for term in islice(group.terms, _MOST_SHAPES):
                    shape = sounded_words(term.spelling, term.language)
                    if len(shape) > len(usual) and term.count < group.size * _RARE_SHARE:
                        continue  # A neighbouring word has run into it.
                    self._surnames.add(shape, group, shape[-1:])
                    self._first_names.add(shape, group, shape[:1])

    def _settle_short(self, group: Group) -> None:
        """One word is a surname if the topic has a person who bears it, unless it is a place."""
        person, term = self._bearer(group), group.terms[0]
        self._settle(group)
        if person and group.terms and _is_short_for(group, person):
            if self._by_reference.get(group.reference) is group:
                del self._by_reference[group.reference]
            self._merge(group, person)
        elif group.kind == PERSON and _size(group) > _FEW and self._is_given_name(term):
            group.kind = None  # It is several people's.

    def _is_given_name(self, term: Term) -> bool:
        [word] = sounded_words(term.spelling, term.language)
        return word.is_given and len({person for _, person in self._first_names.near((word,))}) > 1

    def _bearer(self, group: Group) -> Group | None:
        """The best known with that surname, or else nearly the only one with that first name."""
        usual = [t for t in group.terms[:_MOST_SHAPES] if t.count * 10 > group.terms[0].count]
        words = tuple(sounded_words(term.spelling, term.language)[0] for term in usual)
        by_last = _named_so(self._surnames, words, -1)
        if by_last and not words[0].is_given:  # A given name is seldom meant as a surname.
            return by_last[0]
        by_first = _named_so(self._first_names, words, 0)
        bearers = sorted(dict.fromkeys(by_last + by_first), key=_size, reverse=True)
        others = sum(map(_size, bearers[1:]))
        return bearers[0] if bearers and _size(bearers[0]) > others * _FAR_BETTER_KNOWN else None

    def _join_acronyms(self) -> None:
        spelled_out: dict[tuple[Language, str], Group] = {}
        for group in sorted(self._groups, key=_size, reverse=True):
            for term in group.terms if group.kind == ORGANISATION else ():
                words = words_of(term.spelling.replace("'", " ").replace("’", " "))
                initials = [w[0] for w in words if not term.language.word(w).roles & LINK]
                if len(initials) > 2:
                    spelled_out.setdefault((term.language, plain("".join(initials))), group)
        for group in self._groups:
            if group.reference or not any(is_acronym(term.spelling) for term in group.terms):
                continue
            keys = ((term.language, plain(term.spelling)) for term in group.terms)
            for full in dict.fromkeys(spelled_out[key] for key in keys if key in spelled_out):
                if full.terms and group.terms and full is not group and group.kind:
                    group.kind = ORGANISATION
                    self._merge(*((group, full) if full.reference else (full, group)))

    def _follow_full_forms(self) -> None:
        """An article's own full form decides, unless another bearer is far better known."""
        for term in self._terms.values():
            held = self._group_of[term]
            for form in term.forms if not term.known else ():
                if not form.in_full:
                    continue
                full_term = self._terms.get(term_key(Form(form.lang, form.in_full, "")))
                full = self._group_of[full_term] if full_term else held
                is_bare = term.cues[cues.BARE] > term.count / 2
                if full is held or full.kind not in ((ORGANISATION,) if is_bare else (PERSON,)):
                    continue
                if held.kind != PERSON or _size(held) < _size(full) * _FAR_BETTER_KNOWN:
                    full.forms[form] = held.forms.pop(form)
