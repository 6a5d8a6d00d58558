"""Cut a run of capitalised words into names: "US President Barack Obama" holds two."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tlsdesk.names import cues
from tlsdesk.names.language import (
    BEFORE_ORGANISATION,
    DETERMINER,
    DIRECTION,
    GIVEN,
    HEAD,
    LINK,
    LOCATIVE,
    NEW,
    NOT_A_NAME,
    NUMERAL,
    ORDINARY,
    ORGANISATION,
    PARTICLE,
    PEOPLE,
    PLACE,
    SPEECH,
    STOP,
    THING,
    TITLE,
    Language,
    plain,
    shared_list,
)
from tlsdesk.names.meanings import meaning

_TOKEN = re.compile(r"\b(?:d|l|dell)(?=['’])|[^\s'’]\S*")
_INITIAL = re.compile(r"(?:\w\.-?){1,2}$")
_MOST_WORDS = 8
_SURELY = 0.8
_HEAD_CUES = (
    (ORGANISATION, cues.ORGANISATION_WORD),
    (THING, cues.THING_WORD),
    (PLACE, cues.PLACE_WORD),
)
_NO_PART = TITLE | NUMERAL | NOT_A_NAME | PEOPLE | BEFORE_ORGANISATION
_FUNCTION = LINK | DETERMINER | LOCATIVE | SPEECH


@dataclass(slots=True)
class Token:
    start: int
    end: int
    text: str
    roles: int
    key: str


Piece = tuple[int, int, str, str, bool]
"""Its start, end, spelling and cues, and whether the lists know it."""


@lru_cache(2**17)
def cut_run(
    text: str, language: Language, opens_sentence: bool, has_determiner: bool, is_office: bool
) -> tuple[tuple[Piece, ...], tuple[str, ...]]:
    """With the keys of its last words, where they begin a known name that goes on in lower case.

    These are plain tuples, which the garbage collector soon ceases to walk.
    """
    tokens = [Token(*m.span(), m[0], *language.word(m[0])) for m in _TOKEN.finditer(text)]
    if has_determiner and language.has("nouns_have_capitals"):
        tokens[0].roles |= ORDINARY
    elif opens_sentence and len(tokens) > 1 and tokens[1].roles & GIVEN:
        is_word = meaning(tokens[0].text).word > _SURELY  # A trade, say, that the lists lack.
        tokens[0].roles |= ORDINARY * is_word
    pieces = tuple(_Cutter(text, tokens, language, opens_sentence, is_office).pieces())
    key = None
    open_keys: tuple[str, ...] = ()
    for token in tokens[:-5:-1]:
        key = token.key if key is None else f"{token.key} {key}"
        if key in language.known_starts:
            open_keys = (key, *open_keys)
    return pieces, open_keys


class _Cutter:
    def __init__(
        self, text: str, tokens: list[Token], language: Language, opens: bool, is_office: bool
    ) -> None:
        self._text, self._tokens, self._language, self._opens = text, tokens, language, opens
        self._is_office = is_office
        is_upper = len(tokens) > 1 and text.isupper() and "." not in text
        self._is_shouted = is_upper and any(token.roles & STOP for token in tokens)
        self._has_head = any(token.roles & HEAD for token in tokens)
        self._nouns_have_capitals = language.has("nouns_have_capitals")

    def pieces(self) -> Iterator[Piece]:
        tokens, titled = self._tokens, False
        is_opening = self._opens and tokens[0].text.istitle()
        at = int(is_opening and plain(tokens[0].text) in self._language.folded("openers"))
        while at < len(tokens):
            token = tokens[at]
            known, headed = self._known_end(at), self._headed_end(at) if self._has_head else at
            is_first_name = known == at + 1 and self._starts_person(at)
            if (
                known > at
                and not is_first_name
                and (headed <= known or self._known_end(known) > known)
            ):
                yield self._piece(at, known, "", is_known=True)
                at = known
                continue
            if "-" in token.text and (stem := self._known_before_hyphen(token)):
                yield token.start, token.start + len(stem), stem, "", True
                at += 1
            elif headed > at + 1:
                yield self._piece(at, headed, self._head_cue(at, headed))
                at, titled = headed, False
            elif self._is_no_start(at, titled):
                titled = bool(token.roles & TITLE) or (titled and not token.roles & LINK)
                at += 1
            else:
                end = self._plain_end(at)
                yield self._piece(at, end, self._plain_cues(at, end, titled))
                at, titled = end, False

    def _piece(self, first: int, end: int, found: str, *, is_known: bool = False) -> Piece:
        start, stop = self._tokens[first].start, self._tokens[end - 1].end
        if end > first + 1 and self._is_capital_anyway(first) and cues.GIVEN_NAME not in found:
            found += cues.FIRST_WORD_UNSURE * (not is_known)
        if self._is_shouted and not is_known:
            found += cues.UNSURE + cues.ORDINARY
        return start, stop, " ".join(self._text[start:stop].split()), found, is_known

    def _known_end(self, at: int) -> int:
        tokens, language, found, key = self._tokens, self._language, at, None
        for end, token in enumerate(tokens[at : at + _MOST_WORDS], at + 1):
            key = token.key if key is None else f"{key} {token.key}"
            if language.known(self._text[tokens[at].start : token.end], key):
                found = end
            if key not in language.known_starts and not token.text.isupper():
                break
        return found

    def _known_before_hyphen(self, token: Token) -> str:
        """As in "UK-based" and "Nato-Mitglied"."""
        first, _, rest = token.text.partition("-")
        is_compound = rest.islower() or (rest and self._nouns_have_capitals)
        return first if is_compound and self._language.known(first) else ""

    def _is_function_word(self, at: int) -> bool:
        token = self._tokens[at]
        if token.text.islower():
            return True
        if token.roles & GIVEN or (token.text.isupper() and len(token.text) > 1):
            return False
        return bool(token.roles & (_FUNCTION | STOP if at == 0 and self._opens else _FUNCTION))

    def _is_capital_anyway(self, at: int) -> bool:
        is_noun = self._nouns_have_capitals
        return ((at == 0 and self._opens) or is_noun) and not self._tokens[at].text.isupper()

    def _is_initial(self, at: int) -> bool:
        text = self._tokens[at].text
        return "." in text and at + 1 < len(self._tokens) and bool(_INITIAL.match(text))

    def _starts_person(self, at: int) -> bool:
        tokens = self._tokens
        if not tokens[at].roles & GIVEN or at + 1 == len(tokens):
            return False
        roles = tokens[at + 1].roles
        is_apart = roles & (HEAD | TITLE * (at + 2 < len(tokens)))
        return not is_apart and (not roles & LINK or bool(roles & PARTICLE))

    def _is_no_start(self, at: int, titled: bool) -> bool:
        token = self._tokens[at]
        if token.roles & TITLE:
            return True
        if self._starts_person(at) or self._is_initial(at):
            return False
        if token.roles & DIRECTION:  # North Carolina is a name, and so is the Syria of North Syria.
            return at + 1 == len(self._tokens) or not self._continues(at + 1)
        if token.roles & PARTICLE and token.text.istitle() and at + 1 < len(self._tokens):
            return at == 0 and self._opens and bool(token.roles & _FUNCTION)
        if token.roles & _NO_PART:
            return not (titled and at + 1 == len(self._tokens) and not token.roles & PEOPLE)
        if (
            token.roles & ORDINARY
            and not token.roles & (GIVEN | NEW)
            and self._is_capital_anyway(at)
        ):
            return at + 1 < len(self._tokens) or self._is_function_word(at)
        return self._is_function_word(at) or len(token.text.rstrip(".")) < 2

    def _headed_end(self, at: int) -> int:
        """The end of a name from here that holds a word such as Bank or River, if there is one."""
        tokens, end, has_head = self._tokens, at, False
        if self._is_function_word(at) or tokens[at].roles & (TITLE | BEFORE_ORGANISATION):
            return at
        if tokens[at].roles & HEAD and self._starts_person(at):  # Bill Gates.
            return at
        for position in range(at, min(len(tokens), at + _MOST_WORDS)):
            token = tokens[position]
            if token.roles & LINK:
                if not has_head:
                    break
                continue
            if token.text.islower() and not has_head:
                break
            is_title = token.roles & TITLE and not token.roles & HEAD
            if is_title or (has_head and self._starts_person(position) and self._may_end(at, end)):
                break
            has_head = has_head or bool(token.roles & HEAD)
            end = position + 1
        return end if has_head else at

    def _may_end(self, at: int, end: int) -> bool:
        """A person may follow "Labour Party", but is part of "Hospital Carlos Haya"."""
        return end > at + 1 or self._is_office or self._nouns_have_capitals

    def _head_cue(self, at: int, end: int) -> str:
        tokens = self._tokens[at:end]
        before_link = next((n for n, token in enumerate(tokens) if token.roles & LINK), len(tokens))
        heads = [token.roles for token in tokens[:before_link] if token.roles & HEAD]
        head = heads[-1 if self._language.has("heads_follow") else 0] if heads else ORGANISATION
        return next(cue for role, cue in _HEAD_CUES if head & role)

    def _continues(self, at: int) -> bool:
        token = self._tokens[at]
        is_noun = self._nouns_have_capitals and not token.roles & GIVEN
        is_apart = token.roles & (_NO_PART | _FUNCTION | ORDINARY * is_noun) or token.text.islower()
        return not is_apart and self._known_end(at) == at

    def _plain_end(self, at: int) -> int:
        tokens, end = self._tokens, at + 1
        is_person = self._starts_person(at) or self._is_initial(at)
        if tokens[at].roles & HEAD and not is_person:
            return end
        for position in range(at + 1, min(len(tokens), at + _MOST_WORDS)):
            token = tokens[position]
            if token.roles & NUMERAL and position == end and not self._is_initial(position):
                return end + 1
            last = tokens[end - 1]
            needs_surname = is_person and bool(last.roles & GIVEN or self._is_initial(end - 1))
            if token.roles & PARTICLE:
                if not needs_surname and self._ends_name(at, position):
                    break
            elif self._joins(at, position, is_person, needs_surname and position == end):
                end = position + 1
            else:
                break
        return end

    def _ends_name(self, at: int, particle: int) -> bool:
        """Words such as "de" and "der" are also everyday words."""
        before, token, *after = self._tokens[particle - 1 : particle + 2]
        if not token.text.islower():
            return bool(before.roles & ORDINARY)
        if self._is_capital_anyway(at) and token.roles & _FUNCTION:
            return True
        if token.text in shared_list("articles"):
            return any(each.roles & (ORDINARY | HEAD) for each in (before, *after))
        return bool(token.roles & _FUNCTION) or self._nouns_have_capitals

    def _joins(self, at: int, position: int, is_person: bool, needs_surname: bool) -> bool:
        if self._tokens[position].text.islower():
            return False
        if needs_surname or self._tokens[position - 1].roles & NEW:
            return True
        is_another = not is_person and self._starts_person(position)
        is_direction = self._tokens[position - 1].roles & DIRECTION and position > at + 1
        return bool(is_direction) or (self._continues(position) and not is_another)

    def _plain_cues(self, at: int, end: int, titled: bool) -> str:
        first = self._tokens[at]
        words = [
            t.roles & ORDINARY for t in self._tokens[at:end] if not t.roles & (NUMERAL | PARTICLE)
        ]
        if end == at + 1 and first.roles & HEAD:
            return cues.BARE
        found = cues.TITLE if titled else ""
        is_numbered = end > at + 1 and self._tokens[end - 1].roles & NUMERAL
        if (end > at + 1 and (first.roles & GIVEN or self._is_initial(at))) or is_numbered:
            found += cues.GIVEN_NAME
        elif 2 * words.count(ORDINARY) > len(words):
            found += cues.ORDINARY
        is_shouted = first.text.isupper() and len(first.text) > 5 and first.text.isalpha()
        is_unsure = is_shouted or (self._is_capital_anyway(at) and end == at + 1)
        return found + cues.UNSURE * (is_unsure and not titled)
