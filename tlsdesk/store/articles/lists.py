"""Search, filter and sort articles."""

import json
from dataclasses import replace

from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleFlag, ArticleOrder
from tlsdesk.store.articles.articles import EACH, ids_of
from tlsdesk.store.articles.search import hits
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports import arrivals
from tlsdesk.store.topics import keywords

_SORT_COLUMNS = {
    ArticleOrder.PUBLISHED: "published",
    ArticleOrder.LANG: "lang",
    ArticleOrder.TITLE: "sort_title",
    ArticleOrder.OUTLET: "outlet COLLATE NOCASE",
    ArticleOrder.FLAGS: "4 * excluded - 2 * starred - corrected",
}
_IN_TOPIC = "id IN (SELECT article_id FROM topic_articles WHERE topic_id = :topic)"
_FLAGS = {
    ArticleFlag.STARRED: "starred",
    ArticleFlag.EXCLUDED: "excluded",
    ArticleFlag.INCLUDED: "NOT excluded",
    ArticleFlag.RULED_OUT: "1",
    ArticleFlag.UNMATCHED: "1",
    ArticleFlag.UNDATED: "published IS NULL",
    ArticleFlag.CORRECTED: "corrected",
    ArticleFlag.CITED: "id IN (SELECT article_id FROM citations)",
    ArticleFlag.DUPLICATE: "+id NOT IN (SELECT min(id) FROM articles GROUP BY duplicate_group)",
    ArticleFlag.UNFILED: "id NOT IN (SELECT article_id FROM topic_articles)",
}


def article_ids(
    project: Project,
    topic_id: int | None,
    search: str,
    only: ArticleFilter,
    order: ArticleOrder,
    *,
    descending: bool,
) -> list[int]:
    found = hits(project, topic_id, search)
    if only.import_id is not None:
        brought = arrivals.article_ids(project, topic_id, [only.import_id])
        only = replace(only, ids=tuple(brought if only.ids is None else {*brought} & {*only.ids}))
    asked = {
        _IN_TOPIC: topic_id is not None,
        "+id IN (SELECT value FROM json_each(:found))": not found.is_inverted,
        "+id NOT IN (SELECT value FROM json_each(:found))": found.is_inverted and found.ids,
        "lang IN (SELECT value FROM json_each(:langs))": only.langs,
        "published >= :start": only.start,
        "published <= :end": only.end,
        "outlet = :outlet COLLATE NOCASE": only.outlet is not None,
        f"id IN {EACH}": only.ids is not None,
    }
    conditions = ["1", *filter(asked.get, asked), *map(_FLAGS.__getitem__, only.flags)]
    ids = ids_of(
        project,
        f"""SELECT id FROM articles WHERE {" AND ".join(conditions)}
            ORDER BY {_SORT_COLUMNS[order]} {"DESC" if descending else "ASC"}, published, id""",
        {
            "topic": topic_id,
            "found": json.dumps(list(found.ids)),
            "langs": json.dumps(only.langs),
            "start": str(only.start),
            "end": str(only.end),
            "outlet": only.outlet,
            "ids": json.dumps(only.ids),
        },
    )
    if topic_id is None:
        return ids
    for flag in only.flags:
        if flag in (ArticleFlag.RULED_OUT, ArticleFlag.INCLUDED):
            ruled_out = keywords.excluded_by_keywords(project, topic_id)
            ids = [i for i in ids if (i in ruled_out) == (flag == ArticleFlag.RULED_OUT)]
        elif flag == ArticleFlag.UNMATCHED:
            matched = keywords.matched_by_keywords(project, topic_id)
            ids = [i for i in ids if i not in matched]
    return ids


def outlets(project: Project, topic_id: int | None) -> list[str]:
    sql = f"""SELECT outlet FROM articles WHERE outlet != '' AND (:topic IS NULL OR {_IN_TOPIC})
              GROUP BY outlet COLLATE NOCASE"""
    return [outlet for (outlet,) in project.rows(sql, {"topic": topic_id})]
