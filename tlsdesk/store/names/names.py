"""Read a topic's names, as they were last stored."""

import json
from collections.abc import Iterator
from datetime import date
from typing import Any

from tlsdesk.domain.corpus.names import Name, NameKind, NameMention
from tlsdesk.store.articles.articles import ids_of
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import lists
from tlsdesk.text.words import searchable

_ITS_ARTICLES = """json_each((SELECT articles FROM names WHERE topic_id = :topic AND id = :name))
    CROSS JOIN articles ON articles.id = CAST(key AS INTEGER)"""
_WEIGHT = "json_extract(fields, '$[4]')"
# As one statement, so that the ranks are those of one list even while another replaces it.
_MENTIONS = """SELECT article_id, json_extract(value, '$[0]'), json_extract(value, '$[1]'), names.id
    FROM name_mentions m CROSS JOIN json_each(mentions)
    CROSS JOIN names ON names.topic_id = m.topic_id AND rank = json_extract(value, '$[2]')
    WHERE m.topic_id = :topic AND (:hidden OR NOT hidden)"""


def names(
    project: Project,
    topic_id: int,
    kind: NameKind | None,
    search: str,
    limit: int | None,
    *,
    hidden: bool,
) -> list[Name]:
    wanted = """topic_id = :topic AND hidden = :hidden AND (:kind IS NULL OR kind = :kind)
                AND instr(searchable, :search)"""
    # Ranks are in order of weight, but for the names that added articles have raised since.
    rows = project.rows(
        f"""SELECT fields FROM names WHERE {wanted} AND rank IN (
                SELECT * FROM (SELECT rank FROM names WHERE {wanted} ORDER BY rank LIMIT :limit)
                UNION ALL SELECT json_extract(value, '$[2]') FROM (
                    SELECT mentions FROM name_mentions WHERE topic_id = :topic
                    ORDER BY rowid DESC LIMIT :added), json_each(mentions))
            ORDER BY {_WEIGHT} DESC, rank LIMIT :limit""",
        {
            "topic": topic_id,
            "hidden": hidden,
            "kind": kind,
            "search": " ".join(searchable(search).split()),
            "added": lists.count_added(project, topic_id),
            "limit": -1 if limit is None else max(0, limit),
        },
    )
    return [_name(*json.loads(fields)) for (fields,) in rows]


def name(project: Project, topic_id: int, name_id: int) -> Name | None:
    sql = "SELECT fields FROM names WHERE topic_id = ? AND id = ?"
    fields = project.value(sql, (topic_id, name_id))
    return _name(*json.loads(fields)) if fields else None


def _name(name_id: int, topic_id: int, spelled: str, kind: str, *rest: Any) -> Name:
    return Name(name_id, topic_id, spelled, NameKind(kind), *rest)


def _given(name: Name) -> dict[str, Any]:
    return {"topic": name.topic_id, "name": name.id}


def mentions_in(
    project: Project, topic_id: int, article_id: int, *, hidden: bool = False
) -> list[NameMention]:
    given = {"topic": topic_id, "hidden": hidden, "article": article_id}
    rows = project.rows(f"{_MENTIONS} AND article_id = :article ORDER BY 2", given)
    return [NameMention(*row) for row in rows]


def all_mentions(project: Project, topic_id: int) -> Iterator[NameMention]:
    given = {"topic": topic_id, "hidden": False}
    return map(NameMention._make, project.many_rows(_MENTIONS, given, lambda *_: None))


def article_ids(project: Project, name: Name) -> list[int]:
    sql = f"SELECT articles.id FROM {_ITS_ARTICLES} ORDER BY published NULLS LAST, articles.id"
    return ids_of(project, sql, _given(name))


def unordered_article_ids(project: Project, name: Name) -> list[int]:
    return list(mention_counts(project, name))


def mention_counts(project: Project, name: Name) -> dict[int, int]:
    """By article."""
    sql = "SELECT articles FROM names WHERE topic_id = :topic AND id = :name"
    return {int(i): n for i, n in json.loads(project.value(sql, _given(name)) or "{}").items()}


def coverage(project: Project, name: Name) -> dict[str, dict[date, int]]:
    counts: dict[str, dict[date, int]] = {}
    for lang, published, count in project.rows(
        f"""SELECT lang, published, sum(value) FROM {_ITS_ARTICLES}
            WHERE published IS NOT NULL GROUP BY lang, published""",
        _given(name),
    ):
        counts.setdefault(lang, {})[date.fromisoformat(published)] = count
    return counts
