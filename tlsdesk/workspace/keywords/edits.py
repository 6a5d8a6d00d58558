"""Add keywords to a topic. Two that differ only in case or accents are one."""

from collections.abc import Iterable
from dataclasses import replace

from tlsdesk.domain.corpus.keywords import (
    MAX_KEYWORD_LENGTH,
    MAX_KEYWORDS,
    Keyword,
    keyword_language,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import keywords
from tlsdesk.text.matching import Phrase

Identity = tuple[str, tuple[str, ...]]


def checked(keyword: Keyword) -> Keyword:
    if len(keyword.phrase) > MAX_KEYWORD_LENGTH:
        raise InputError(
            f"A keyword can be at most {MAX_KEYWORD_LENGTH} characters long; "
            "separate keywords with commas"
        )
    if not identity(keyword)[1]:
        raise InputError(f"'{keyword}' has no letters or digits, so it cannot be a keyword")
    return replace(keyword, phrase=one_line(keyword.phrase), lang=keyword_language(keyword.lang))


def identity(keyword: Keyword) -> Identity:
    return keyword.lang, Phrase.of(keyword.phrase, open_ended=True).words


def ids_by_identity(project: Project, topic_id: int) -> dict[Identity, list[int]]:
    """An import may have brought two spellings of one keyword."""
    held: dict[Identity, list[int]] = {}
    for keyword in keywords.read_keywords(project, topic_id):
        held.setdefault(identity(keyword), []).append(keyword.id)
    return held


def add(project: Project, topic_id: int, new: Iterable[Keyword]) -> None:
    """One that the topic has takes the new spelling and kind, unless the new one is a proposal."""
    held = ids_by_identity(project, topic_id)
    wanted = {identity(keyword): keyword for keyword in map(checked, new)}
    if len(held.keys() | wanted) > max(MAX_KEYWORDS, len(held)):
        raise InputError(f"A topic can have at most {MAX_KEYWORDS:,} keywords")
    for key, keyword in wanted.items():
        if key in held and not keyword.unreviewed:
            keywords.delete_keywords(project, held[key][1:])
            keywords.update_keyword(project, replace(keyword, id=held[key][0]))
    keywords.write_keywords(project, topic_id, (wanted[key] for key in wanted if key not in held))
