"""A topic's keywords in each language, and the articles that they match."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import partial

from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword
from tlsdesk.domain.timeline.timelines import Status, TimelineKind
from tlsdesk.store.articles.search import holding, term_hits
from tlsdesk.store.file.project import Project
from tlsdesk.text.queries import keyword_term


def read_keywords(project: Project, topic_id: int) -> list[Keyword]:
    """All of them, in the order in which they were added."""
    sql = """SELECT phrase, lang, excludes, unreviewed, id FROM keywords
             WHERE topic_id = ? ORDER BY id"""
    return [
        Keyword(phrase, lang, bool(excludes), bool(unreviewed), keyword_id)
        for phrase, lang, excludes, unreviewed, keyword_id in project.rows(sql, (topic_id,))
    ]


def keywords_in_use(project: Project, topic_id: int, lang: str) -> list[Keyword]:
    """The reviewed keywords and exclusions that hold for one language."""
    return [
        keyword
        for keyword in read_keywords(project, topic_id)
        if keyword.lang in (lang, EVERY_LANGUAGE) and not keyword.unreviewed
    ]


def write_keywords(project: Project, topic_id: int, keywords: Iterable[Keyword]) -> None:
    """Adds them. One that the topic already has in that language stays as it is."""
    rows = (asdict(keyword) | {"id": None, "topic_id": topic_id} for keyword in keywords)
    project.table("keywords").insert_all(rows, ignore=True)


def update_keyword(project: Project, keyword: Keyword) -> None:
    project.table("keywords").update(keyword.id, asdict(keyword))


def delete_keywords(project: Project, ids: Sequence[int]) -> None:
    sql = "DELETE FROM keywords WHERE id IN (SELECT value FROM json_each(?))"
    project.write(sql, (json.dumps(ids),))


def articles_holding(project: Project, phrase: str) -> set[int]:
    """In the whole project. As in a run, "Libya" also finds "Libyan"."""
    return holding(project, keyword_term(phrase).phrase)


def articles_matching(project: Project, topic_id: int, keyword: Keyword) -> set[int]:
    """Those that hold it, and where it spells a name, those that name it otherwise."""
    return term_hits(project, topic_id, keyword_term(keyword.phrase, excludes=keyword.excludes))


def ground_truth_texts(project: Project, topic_id: int, lang: str) -> list[str]:
    """Each of the topic's ground truths in the language, as one text."""
    texts: dict[int, list[str]] = defaultdict(list)
    for timeline_id, text in project.rows(
        """SELECT timeline_id, text FROM timelines t JOIN entries ON timeline_id = t.id
           WHERE topic_id = ? AND kind = ? AND t.lang = ? AND status != ?
           ORDER BY day, entries.id""",
        (topic_id, TimelineKind.GROUND_TRUTH, lang, Status.REJECTED),
    ):
        texts[timeline_id].append(text)
    return ["\n".join(lines) for lines in texts.values()]


def articles_by_language(project: Project, topic_id: int) -> dict[str, set[int]]:
    """Those that the analyst has not excluded by hand."""
    rows = project.rows(
        """SELECT lang, json_group_array(id) FROM topic_articles JOIN articles ON id = article_id
           WHERE topic_id = ? AND NOT excluded GROUP BY lang""",
        (topic_id,),
    )
    return {lang: set(json.loads(ids)) for lang, ids in rows}


def matched_by_keywords(project: Project, topic_id: int) -> set[int]:
    """As in a run, a keyword of any language counts."""
    wanted = (k for k in read_keywords(project, topic_id) if not k.excludes and not k.unreviewed)
    return set().union(*(articles_matching(project, topic_id, keyword) for keyword in wanted))


def excluded_by_keywords(project: Project, topic_id: int) -> set[int]:
    """The topic's articles that hold an exclusion of their own language, or of every language."""
    held = read_keywords(project, topic_id)
    if not any(keyword.excludes for keyword in held):
        return set()
    by_language = articles_by_language(project, topic_id)
    return ruled_out(held, by_language, partial(articles_holding, project))


def ruled_out(
    keywords: Iterable[Keyword],
    by_language: Mapping[str, set[int]],
    find: Callable[[str], set[int]],
) -> set[int]:
    found = set[int]()
    for keyword in keywords:
        if keyword.excludes and not keyword.unreviewed:
            matches = find(keyword.phrase)
            for lang, ids in by_language.items():
                if keyword.lang in (lang, EVERY_LANGUAGE):
                    found |= matches & ids
    return found
