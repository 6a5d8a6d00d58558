"""Find names in scripts that have capitals."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from tlsdesk.names import cues
from tlsdesk.names.cues import Find, as_find
from tlsdesk.names.language import (
    BEFORE_ORGANISATION,
    DETERMINER,
    EVERYDAY,
    HEAD,
    LINK,
    LOCATIVE,
    NOT_A_NAME,
    ORGANISATION,
    PEOPLE,
    PLACE,
    PREPOSITION,
    QUALIFIER,
    SPEECH,
    THING,
    TITLE,
    Language,
    plain,
    rarity_of,
    shared_list,
)
from tlsdesk.names.meanings import meaning
from tlsdesk.names.runs import cut_run

_ALPHABETS = [*map(chr, chain(range(0x41, 0x530), range(0x1E00, 0x1F00)))]
_CAPITAL = f"[{''.join(filter(str.isupper, _ALPHABETS))}]"
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ʯ\u0300-\u036fΆ-ԯḀ-ỿ]"
_NEXT_WORD = re.compile(rf"[ '’\xa0-]({_LETTER}+)")
_AFTER = re.compile(r"[»”\"]?(?: ?,)? (\w+)(?: (\w+))?")
_WORD_BREAK = re.compile("[\n'’(]")
_BEFORE_OPENING = " \xa0\t\"«“„‘¿¡([`'"
_SENTENCE_ENDS = "\n.!?:…|•*>–—-"
_QUOTES = frozenset('"«“„')
_CLOSING_QUOTE = re.compile(' ?,?["»”“]')
_LOOK_BACK = 48
_WORD_BEFORE = re.compile(r"(?<![^ ])\S+ $")
_TWO_WORDS = re.compile(r"\b\w+ \w+(?: |['’] ?)$")
_MOST_IN_A_RUN = 12
_CUES_OF_WORD_BEFORE = (
    (TITLE, cues.TITLE),
    (SPEECH, cues.SPEAKS),
    (PLACE, cues.PLACE_WORD),
    (ORGANISATION | BEFORE_ORGANISATION, cues.NEAR_ORGANISATION_WORD),
    (THING, cues.NEAR_THING_WORD),
    (LOCATIVE, cues.LOCATIVE),
    (PREPOSITION, cues.PREPOSITION),
    (DETERMINER, cues.DETERMINER),
)


@cache
def _run_pattern(language: Language) -> re.Pattern[str]:
    endings = "|".join(language.listed("apostrophe_endings")).replace("*", "[a-zçğıöşü]") or "(?!)"
    if language.listed("apostrophe_endings") != ["*"]:
        endings = rf"(?:{endings})\b"
    initials = rf"(?:\.{_CAPITAL})+\.?(?!{_LETTER})|\.(?=[ -]?{_CAPITAL})"
    dotted = rf"{initials}|(?<=S)t\.|(?<=E)E\.(?=\s?UU)|(?<=E\.\sU)U\."
    rest = rf"(?:{dotted}|{_LETTER}*(?:(?:[&-]|['’](?!{endings})){_LETTER}+)*)"
    joints = "|".join(
        map(re.escape, sorted({*language.listed("links"), *shared_list("particles")}))
    )
    between = rf"(?:[ \xa0](?:(?:{joints})(?: |['’] ?)){{0,2}}(?:[ae][ls]-)?|(?<=\.)-?)"
    elided = (rf"(?<={word[0].upper()}){word[1:]}['’]" for word in language.listed("elisions"))
    # It begins with the capital, which lets the engine skip all else quickly.
    first = rf"{_CAPITAL}(?<!{_LETTER}.)(?!{'|'.join(elided) or '(?!)'})"
    return re.compile(rf"{first}{rest}(?:{between}{_CAPITAL}{rest}){{0,{_MOST_IN_A_RUN}}}")


class _Before(NamedTuple):
    """What the words before a run say of it."""

    opens: bool = False
    cues: str = ""
    is_office: bool = False
    """They are like "president of"."""
    is_of_a_body: bool = False
    """They are like "ministry of"."""
    may_widen: bool = False
    """The name may begin with them."""


def find_cased(text: str, language: Language) -> Iterator[Find]:
    search, position = _run_pattern(language).search, 0
    tokens = set(text.split())
    while match := search(text, position):
        start, position = match.span()
        if text[start - 1] == "-" and text[start - 3 : start].lower() in ("al-", "el-"):
            start -= 3
        gap = text[start - _LOOK_BACK if start > _LOOK_BACK else 0 : start]
        before = gap.rstrip(_BEFORE_OPENING)
        is_quoted = not _QUOTES.isdisjoint(gap[len(before) :])
        earlier, _, last = before.rpartition(" ")
        earlier_roles = _telling_roles(language, earlier.rpartition(" ")[2])
        opens, leading, is_office, is_of_a_body, may_widen = _before(language, earlier_roles, last)
        opens = opens or (is_quoted and before[-1] == ",")
        has_determiner = cues.DETERMINER in leading
        pieces, open_keys = cut_run(
            text[start:position], language, opens, has_determiner, is_office
        )
        if may_widen and (
            wider := _from_lower_case(text, start, position, language, is_of_a_body=is_of_a_body)
        ):
            yield wider
            continue
        if open_keys and (end := _known_end(text, position, open_keys, language)):
            pieces, position = cut_run(text[start:end], language, opens, False, is_office)[0], end
        if is_quoted and _CLOSING_QUOTE.match(text, position):
            leading += cues.QUOTED
        for first, end, spelling, found, is_known in pieces:
            end += start
            if not is_known:
                found = found if first else found + leading
                if end == position:
                    end, found = _with_what_follows(text, end, spelling, found, language)
                    spelling, position = spelling + text[position:end], end
                if spelling.lower() in tokens:
                    found += cues.ALSO_LOWER_CASE
            yield as_find((start + first, end, spelling, found, ""))


@lru_cache(2**16)
def _telling_roles(language: Language, token: str) -> int:
    """Those that matter in the last word but one."""
    word = _WORD_BREAK.split(token)[-1]
    return language.roles(word) & (PLACE | TITLE | DETERMINER | ORGANISATION * word.islower())


@lru_cache(2**16)
def _before(language: Language, earlier_roles: int, token: str) -> _Before:
    last = _WORD_BREAK.split(token)[-1]
    roles = language.roles(last.rstrip(","))
    if not token or (token[-1] in _SENTENCE_ENDS and not (roles & TITLE and len(last) <= 5)):
        return _Before(opens=True)
    if last.endswith(","):
        return _Before(cues=cues.NEAR_TITLE * bool(roles & TITLE))
    found, is_office, is_of_a_body = _cues_of_word_before(roles), False, False
    if roles & LINK:
        found += cues.NEAR_PLACE_WORD * bool(earlier_roles & PLACE)
        is_office, is_of_a_body = bool(earlier_roles & TITLE), bool(earlier_roles & ORGANISATION)
    elif not found and earlier_roles & TITLE:  # El presidente egipcio Hosni Mubarak.
        found += cues.NEAR_TITLE
    elif not found and earlier_roles & DETERMINER and language.has("nouns_have_capitals"):
        found += cues.DETERMINER * last.islower()
    may_widen = is_of_a_body or language.key(last) in language.known_starts
    return _Before(False, found, is_office, is_of_a_body, may_widen)


def _from_lower_case(
    text: str, start: int, end: int, language: Language, *, is_of_a_body: bool
) -> Find | None:
    """La mer Noire, or el ministerio de Defensa, whose capital is only on an everyday word."""
    since, run = max(0, start - _LOOK_BACK), text[start:end]
    if (word := _WORD_BEFORE.search(text, since, start)) and language.known(word[0] + run):
        return Find(word.start(), end, word[0] + run, "")
    is_word = is_of_a_body and " " not in run and run.istitle() and not language.known(run)
    is_word = is_word and (
        bool(language.word(run).roles & NOT_A_NAME) or rarity_of(plain(run)) < EVERYDAY
    )
    if is_word and meaning(run).word > 0.5 and (words := _TWO_WORDS.search(text, since, start)):
        return Find(words.start(), end, words[0] + run, cues.ORGANISATION_WORD)
    return None


@cache
def _cues_of_word_before(roles: int) -> str:
    return "".join(cue for role, cue in _CUES_OF_WORD_BEFORE if roles & role)


def _known_end(text: str, position: int, keys: Sequence[str], language: Language) -> int | None:
    for key in keys:
        end, found = position, None
        while key in language.known_starts and (word := _NEXT_WORD.match(text, end)):
            key, end = f"{key} {language.word(word[1]).key}", word.end()
            found = end if language.known(key, key) else found
        if found:
            return found
    return None


def _with_what_follows(
    text: str, end: int, spelling: str, found: str, language: Language
) -> tuple[int, str]:
    """A name may go on in lower case: Conseil national, Консервативная партия."""
    if not (after := _AFTER.match(text, end)):
        return end, found
    word, second = after.groups()
    roles = language.roles(word)
    is_next = roles & HEAD and after.start(1) == end + 1 and word.islower()
    if is_next and cues.BARE in found and spelling.endswith(language.adjectives):
        # Республиканская партия.
        return after.end(1), found.replace(cues.BARE, _cue_of_head(roles, is_inside=True))
    if cues.BARE in found or cues.ORGANISATION_WORD in found:
        longer = _qualified_end(text, end, language)
        return longer, found.replace(cues.BARE, cues.ORGANISATION_WORD) if longer > end else found
    if is_next and cues.TITLE not in found and cues.GIVEN_NAME not in found:
        if language.adjectives and _is_adjective(spelling, found, language):
            return after.end(1), found.replace(cues.UNSURE, "") + _cue_of_head(
                roles, is_inside=True
            )
        if language.has("heads_follow"):
            return end, found + _cue_of_head(roles, is_inside=False)
    if second and len(word) < 4:  # A déclaré.
        roles |= language.roles(second)
    return end, found + cues.SPEAKS if roles & SPEECH else found


def _is_adjective(spelling: str, found: str, language: Language) -> bool:
    is_sure = cues.UNSURE not in found and spelling.istitle() and " " not in spelling
    return is_sure or spelling.endswith(language.adjectives)


def _cue_of_head(roles: int, *, is_inside: bool) -> str:
    if roles & ORGANISATION:
        return cues.ORGANISATION_WORD if is_inside else cues.NEAR_ORGANISATION_WORD
    if roles & THING:
        return cues.THING_WORD if is_inside else cues.NEAR_THING_WORD
    return cues.PLACE_WORD if is_inside else cues.NEAR_PLACE_WORD


def _qualified_end(text: str, end: int, language: Language) -> int:
    position = end
    while (word := _NEXT_WORD.match(text, position)) and word[1].islower():
        roles, position = language.roles(word[1]), word.end()
        if roles & QUALIFIER:
            end = position
        elif not roles & (LINK | PEOPLE) or position - end > _LOOK_BACK / 2:
            break
    return end
