"""Find the articles that a search or a keyword matches, by its words and as a name."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from tlsdesk.domain.corpus.names import Name
from tlsdesk.store.articles.articles import article, ids_of
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import spellings
from tlsdesk.store.names.names import unordered_article_ids
from tlsdesk.text.matching import Phrase
from tlsdesk.text.queries import Group, Term, parse


class Hits(NamedTuple):
    ids: set[int]
    is_inverted: bool = False
    """The hits are all the other articles."""


_ARTICLES_SAMPLED = 10


def _quoted(phrase: Phrase) -> str:
    return f'"{" ".join(phrase.words)}"{"*" * phrase.is_prefix}' if phrase.words else ""


def phrase_query(phrase: str, *, open_ended: bool) -> str:
    """Empty if the phrase has no words."""
    return _quoted(Phrase.of(phrase, open_ended=open_ended))


def holding(project: Project, phrase: Phrase) -> set[int]:
    sql = "SELECT rowid AS id FROM search WHERE search MATCH ?"
    return set(ids_of(project, sql, (_quoted(phrase),))) if phrase.words else set()


def may_be_name(project: Project, term: Term) -> bool:
    """Not if it is quoted, or if the articles write it in lower case."""
    typed = term.typed.lower()
    if term.is_exact or typed == typed.upper():
        return not term.is_exact
    sampled = sorted(holding(project, term.phrase))[:_ARTICLES_SAMPLED]
    word = re.compile(rf"(?<![\w/.-]){re.escape(typed)}(?![\w/-])")
    return 2 * sum(bool(word.search(article(project, i).text)) for i in sampled) <= len(sampled)


def names_of(project: Project, topic_id: int | None, term: Term) -> list[Name]:
    """The name that it spells, in the topic or in each one. Quotation marks keep it to itself."""
    return [] if term.is_exact else spellings.names_spelled(project, topic_id, term.typed)


def term_hits(project: Project, topic_id: int | None, term: Term) -> set[int]:
    # By its mentions, not by its spellings: "US" is also a pronoun, and a surname a whole family's.
    named = (unordered_article_ids(project, name) for name in names_of(project, topic_id, term))
    return holding(project, term.phrase).union(*named)


def hits(project: Project, topic_id: int | None, typed: str) -> Hits:
    """Not only in the topic. A search with no words finds nothing, but an empty one everything."""
    if not (query := parse(typed)).parts:
        return Hits(set(), is_inverted=not typed.strip())
    return _hits(query, cache(partial(term_hits, project, topic_id)))


def _hits(query: Term | Group, find: Callable[[Term], set[int]]) -> Hits:
    if isinstance(query, Term):
        return Hits(find(query), query.is_unwanted)
    # "a OR b" is "-(-a -b)".
    wanted: set[int] | None = None
    unwanted = set[int]()
    for ids, is_inverted in (_hits(part, find) for part in query.parts):
        if is_inverted != query.is_either:
            unwanted |= ids
        else:
            wanted = ids if wanted is None else wanted & ids
    is_flipped = query.is_either != query.is_unwanted
    if wanted is None:
        return Hits(unwanted, not is_flipped)
    return Hits(wanted - unwanted, is_flipped)
