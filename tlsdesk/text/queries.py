"""Read a typed search. Whatever is typed means something, so none is a syntax error."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tlsdesk.domain.errors import InputError
from tlsdesk.text.matching import Phrase

MAX_QUERY_LENGTH = 2000
MAX_NESTING = 20
_ALIKE = str.maketrans("“”„«»「」（）", '"""""""()')
_LETTERS = r'[^\s"()]'
# Brackets that open and close within a word, as in "5(3)", are part of it.
_TOKEN = re.compile(
    rf"""(?P<either>OR(?!{_LETTERS})) | (?P<closes>\)) | (?P<minus>(?<![^\s(])-)?
    (?: (?P<opens>\() | "(?P<quoted>[^"]*)"?
      | (?P<bare>{_LETTERS}+(?:\({_LETTERS}*\){_LETTERS}*)*) )""",
    re.VERBOSE,
)


class Term(NamedTuple):
    typed: str
    phrase: Phrase
    is_exact: bool = False
    """It stands for no other spelling."""
    is_unwanted: bool = False


class Group(NamedTuple):
    """An article must match all its parts, or with `is_either`, one."""

    parts: tuple["Term | Group", ...]
    is_either: bool = False
    is_unwanted: bool = False


_OR = Term("OR", Phrase.of("OR", open_ended=True))


def parse(typed: str) -> Group:
    """OR joins its two neighbours only. Brackets with no partner reach to the search's end."""
    if len(typed) > MAX_QUERY_LENGTH:
        raise InputError(f"A search can be at most {MAX_QUERY_LENGTH:,} characters long")
    return _group(_TOKEN.finditer(typed.translate(_ALIKE)), 0)


def _group(tokens: Iterator[re.Match[str]], depth: int) -> Group:
    if depth > MAX_NESTING:
        raise InputError(f"A search can nest brackets at most {MAX_NESTING} deep")
    parts: list[Term | Group] = []
    for token in tokens:
        is_unwanted, is_exact = bool(token["minus"]), token["bare"] is None
        if token["closes"] and depth:
            break
        if token["either"]:
            parts.append(_OR)
        elif token["opens"]:
            if (inner := _group(tokens, depth + 1)).parts:
                parts.append(inner._replace(is_unwanted=is_unwanted))
        elif typed := token["quoted"] or token["bare"]:
            phrase = Phrase.of(typed, open_ended=not is_exact)
            parts += [Term(typed, phrase, is_exact, is_unwanted)] * bool(phrase.words)
    return Group(tuple(_alternatives(parts)))


def _alternatives(parts: list[Term | Group]) -> Iterator[Term | Group]:
    """An OR that lacks a neighbour is the word."""
    runs: list[list[Term | Group]] = []
    is_joining = False
    for place, part in enumerate(parts):
        if part is _OR and 0 < place < len(parts) - 1:
            is_joining = True
        elif is_joining:
            runs[-1].append(part)
            is_joining = False
        else:
            runs.append([part])
    return (run[0] if len(run) == 1 else Group(tuple(run), is_either=True) for run in runs)


def terms_of(query: Term | Group, *, is_unwanted: bool = False) -> Iterator[Term]:
    """Each is marked unwanted if it is so in the whole search, where two minuses cancel."""
    is_unwanted ^= query.is_unwanted
    if isinstance(query, Term):
        yield query._replace(is_unwanted=is_unwanted)
    else:
        for part in query.parts:
            yield from terms_of(part, is_unwanted=is_unwanted)


def wanted_terms(typed: str) -> list[Term]:
    return [term for term in terms_of(parse(typed)) if not term.is_unwanted]


def keyword_term(phrase: str, *, excludes: bool = False) -> Term:
    """An exclusion is never taken for a name, or a slip in the grouping would drop articles."""
    return Term(phrase, Phrase.of(phrase, open_ended=True), is_exact=excludes)
