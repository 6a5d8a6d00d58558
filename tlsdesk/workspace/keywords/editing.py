"""Change a topic's keywords. Two that differ only in case or accents are one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.keywords import MAX_KEYWORD_LENGTH, MAX_KEYWORDS, Keyword
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_code
from tlsdesk.store import keywords
from tlsdesk.store.project import Project
from tlsdesk.text.matching import Phrase
from tlsdesk.workspace.corrections import one_line


def keyword_language(spelling: str) -> str:
    return spelling if spelling in ("", UNKNOWN_LANGUAGE) else language_code(spelling)


def checked(keyword: Keyword) -> Keyword:
    if len(keyword.phrase) > MAX_KEYWORD_LENGTH:
        raise InputError(
            f"A keyword can be at most {MAX_KEYWORD_LENGTH} characters long; "
            "separate keywords with commas"
        )
    if not identity(keyword)[1]:
        raise InputError(f"'{keyword}' has no letters or digits, so it cannot be a keyword")
    return replace(keyword, phrase=one_line(keyword.phrase), lang=keyword_language(keyword.lang))


@lru_cache(maxsize=2 * MAX_KEYWORDS)
def identity(keyword: Keyword) -> tuple[str, tuple[str, ...]]:
    return keyword.lang, Phrase.of(keyword.phrase, open_ended=True).words


def add(project: Project, topic_id: int, new: Iterable[Keyword]) -> None:
    """One that the topic has takes the new spelling and kind, unless the new one is a proposal."""
    held = {identity(keyword): keyword for keyword in keywords.read_keywords(project, topic_id)}
    wanted = {identity(keyword): keyword for keyword in map(checked, new)}
    if len(held | wanted) > max(MAX_KEYWORDS, len(held)):
        raise InputError(f"A topic can have at most {MAX_KEYWORDS:,} keywords")
    for key, keyword in wanted.items():
        if key not in held:
            keywords.write_keywords(project, topic_id, [keyword])
        elif not keyword.unreviewed:
            change(project, topic_id, [replace(keyword, id=held[key].id)])


def change(project: Project, topic_id: int, changed: Iterable[Keyword]) -> None:
    held = {keyword.id for keyword in keywords.read_keywords(project, topic_id)}
    for keyword in map(checked, changed):
        if keyword.id not in held:
            add(project, topic_id, [keyword])
            continue
        twins = _twins(project, topic_id, keyword)
        keywords.delete_keywords(project, [twin.id for twin in twins])
        held.difference_update(twin.id for twin in twins)
        keywords.update_keyword(project, keyword)


def remove(project: Project, topic_id: int, unwanted: Sequence[Keyword]) -> None:
    held = keywords.read_keywords(project, topic_id)
    ids = []
    for keyword in unwanted:
        key = identity(replace(keyword, lang=keyword_language(keyword.lang)))
        if not (found := [each.id for each in held if identity(each) == key]):
            raise InputError(f"The topic has no keyword '{keyword.phrase}' in that language")
        ids += [keyword.id] if keyword.id in found else found
    keywords.delete_keywords(project, ids)


def _twins(project: Project, topic_id: int, keyword: Keyword) -> list[Keyword]:
    key, held = identity(keyword), keywords.read_keywords(project, topic_id)
    return [each for each in held if each.id != keyword.id and identity(each) == key]
