"""Find names in scripts that have capitals."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain

from tlsdesk.names import cues
from tlsdesk.names.cues import Find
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
from tlsdesk.names.runs import Piece, cut_run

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
_OF_A_BODY = "*"
"""It follows "ministry of". Unlike a cue, this is not stored."""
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


def find_cased(text: str, language: Language) -> Iterator[Find]:
    search, position = _run_pattern(language).search, 0
    tokens = set(text.split())
    while match := search(text, position):
        start, position = match.span()
        if text[start - 3 : start].lower() in ("al-", "el-"):
            start -= 3
        gap = text[max(0, start - _LOOK_BACK) : start]
        before = gap.rstrip(_BEFORE_OPENING)
        is_quoted = not _QUOTES.isdisjoint(gap[len(before) :])
        opens, leading, last_key = _before(language, *before.rsplit(" ", 2)[-2:])
        opens = opens or (is_quoted and before[-1] == ",")
        is_office, leading = cues.OFFICE in leading, leading.replace(cues.OFFICE, "")
        is_of_a_body, leading = _OF_A_BODY in leading, leading.replace(_OF_A_BODY, "")
        has_determiner = cues.DETERMINER in leading
        run = cut_run(text[start:position], language, opens, has_determiner, is_office)
        if last_key in language.known_starts or is_of_a_body:
            wider = _from_lower_case(text, start, position, language, is_of_a_body=is_of_a_body)
            if wider:
                yield wider
                continue
        if run.open_keys and (end := _known_end(text, position, run.open_keys, language)):
            run, position = cut_run(text[start:end], language, opens, False, is_office), end
        if is_quoted and _CLOSING_QUOTE.match(text, position):
            leading += cues.QUOTED
        for piece in run.pieces:
            first, end, spelling, found = start + piece.start, start + piece.end, *piece[2:4]
            if not piece.is_known:
                found += leading * (piece.start == 0)
                if end == position:
                    end, found = _with_what_follows(text, end, piece, found, language)
                    spelling, position = spelling + text[position:end], end
                found += cues.ALSO_LOWER_CASE * (spelling.lower() in tokens)
            yield Find(first, end, spelling, found)


@lru_cache(2**16)
def _before(language: Language, *words: str) -> tuple[bool, str, str]:
    """Whether a sentence opens after these words, their cues, and the last one's key."""
    if not words[-1]:
        return True, "", ""
    last, earlier = _WORD_BREAK.split(words[-1])[-1], _WORD_BREAK.split(words[0])[-1]
    roles, key = language.word(last.rstrip(","))
    if words[-1][-1] in _SENTENCE_ENDS and not (roles & TITLE and len(last) <= 5):
        return True, "", ""
    if last.endswith(","):
        return False, cues.NEAR_TITLE * bool(roles & TITLE), ""
    found = _cues_of_word_before(roles)
    earlier_roles = language.word(earlier).roles if len(words) > 1 else 0
    if roles & LINK:
        found += cues.NEAR_PLACE_WORD * bool(earlier_roles & PLACE)
        found += cues.OFFICE * bool(earlier_roles & TITLE)
        found += _OF_A_BODY * bool(earlier_roles & ORGANISATION and earlier.islower())
    elif not found and earlier_roles & TITLE:  # El presidente egipcio Hosni Mubarak.
        found += cues.NEAR_TITLE
    elif not found and earlier_roles & DETERMINER and language.has("nouns_have_capitals"):
        found += cues.DETERMINER * last.islower()
    return False, found, key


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


def _known_end(text: str, position: int, keys: list[str], language: Language) -> int | None:
    for key in keys:
        end, found = position, None
        while key in language.known_starts and (word := _NEXT_WORD.match(text, end)):
            key, end = f"{key} {language.word(word[1]).key}", word.end()
            found = end if language.known(key, key) else found
        if found:
            return found
    return None


def _with_what_follows(
    text: str, end: int, piece: Piece, found: str, language: Language
) -> tuple[int, str]:
    """A name may go on in lower case: Conseil national, Консервативная партия."""
    if not (after := _AFTER.match(text, end)):
        return end, found
    roles = language.word(after[1]).roles
    is_next = after.start(1) == end + 1 and after[1].islower()
    is_qualifier = cues.BARE in found and piece.spelling.endswith(language.adjectives)
    if is_next and roles & HEAD and is_qualifier:  # Республиканская партия.
        return after.end(1), found.replace(cues.BARE, _cue_of_head(roles, is_inside=True))
    if cues.BARE in found or cues.ORGANISATION_WORD in found:
        longer = _qualified_end(text, end, language)
        return longer, found.replace(cues.BARE, cues.ORGANISATION_WORD) if longer > end else found
    if is_next and roles & HEAD and cues.TITLE not in found and cues.GIVEN_NAME not in found:
        if language.adjectives and _is_adjective(piece.spelling, found, language):
            return after.end(1), found.replace(cues.UNSURE, "") + _cue_of_head(
                roles, is_inside=True
            )
        if language.has("heads_follow"):
            return end, found + _cue_of_head(roles, is_inside=False)
    if after[2] and len(after[1]) < 4:  # A déclaré.
        roles |= language.word(after[2]).roles
    return end, found + cues.SPEAKS * bool(roles & SPEECH)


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
        roles, position = language.word(word[1]).roles, word.end()
        if roles & QUALIFIER:
            end = position
        elif not roles & (LINK | PEOPLE) or position - end > _LOOK_BACK / 2:
            break
    return end
