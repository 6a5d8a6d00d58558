"""The queue of a collection, whose finished tasks are its log. Writes need a transaction."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date, datetime
from typing import Any

from tlsdesk.domain.corpus.collections import NewsSearch, Outcome, Task, TaskKind
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.file.project import Project, now

_STORED = """kind, url, lang, first_day, last_day, title, outlet, summary, named_by, outcome,
             detail, may_retry, article_id, finished"""
_PLACES = ", ".join("?" * len(_STORED.split(",")))
_AMONG = "collection_id IN (SELECT value FROM json_each(?))"
_OF_SEARCHES = "FROM collection_tasks WHERE listed_by IN (SELECT value FROM json_each(:ids))"


def _values(task: Task) -> list[Any]:
    values = (getattr(task, field.name) for field in fields(task)[:-2])
    return [str(value) if isinstance(value, date) else value for value in values]


def _tasks(project: Project, condition: str, *parameters: object) -> list[Task]:
    sql = f"SELECT {_STORED}, id, collection_id FROM collection_tasks WHERE {condition}"
    return [Task(*_typed(row)) for row in project.rows(sql, parameters)]


def _typed(row: Sequence[Any]) -> list[Any]:
    kind, url, lang, first, last, *found, outcome, detail, may_retry = row[:12]
    days, result = map(stored_day, (first, last)), (Outcome(outcome), detail, bool(may_retry))
    return [TaskKind(kind), url, lang, *days, *found, *result, *row[12:]]


def begin(project: Project, topic_id: int, search: NewsSearch | None) -> int:
    row: dict[str, object] = {"topic_id": topic_id, "started": now()}
    if search:
        row |= {"first_day": search.first, "last_day": search.last, "budget": search.budget}
    return project.table("collections").insert(row).last_rowid or 0


def last_search(project: Project, topic_id: int) -> NewsSearch:
    sql = """SELECT first_day, last_day, budget FROM collections
             WHERE topic_id = ? AND budget IS NOT NULL ORDER BY id DESC LIMIT 1"""
    first, last, budget = next(iter(project.rows(sql, (topic_id,))), (None, None, None))
    return NewsSearch({}, stored_day(first), stored_day(last), budget)


def latest_searches(project: Project, topic_id: int) -> tuple[list[Task], date]:
    """Those of the last collection that had any, and the day on which that began."""
    sql = """SELECT id, started FROM collections
             WHERE topic_id = ? AND budget IS NOT NULL ORDER BY id DESC LIMIT 1"""
    collection_id, started = next(iter(project.rows(sql, (topic_id,))), (0, now()))
    found = _tasks(project, "collection_id = ? AND kind = 'search' ORDER BY id", collection_id)
    return found, datetime.fromisoformat(started).astimezone().date()


def collections(project: Project, topic_id: int, since: date = date.min) -> list[int]:
    sql = "SELECT id FROM collections WHERE topic_id = ? AND started >= ? ORDER BY id"
    return [collection_id for (collection_id,) in project.rows(sql, (topic_id, str(since)))]


def has_topic(project: Project, collection_id: int) -> bool:
    sql = "SELECT 1 FROM collections JOIN topics ON topics.id = topic_id WHERE collections.id = ?"
    return bool(project.value(sql, (collection_id,)))


def add(
    project: Project, collection_id: int, tasks: Sequence[Task], listed_by: int | None = None
) -> list[Task]:
    """Gives those that are new to the collection, and waiting."""
    added = []
    for rank, task in enumerate(tasks):
        link = task.url or f"{task.lang} {task.days} {task.title} {task.summary[:200]}"
        # A spare result passes to the narrower search that found it again.
        rows = project.rows(
            f"""INSERT INTO collection_tasks (collection_id, link, listed_by, standing, {_STORED})
                VALUES (?, ?, ?, ?, {_PLACES})
                ON CONFLICT DO UPDATE SET listed_by = excluded.listed_by,
                    standing = excluded.standing WHERE outcome = 'spare'
                RETURNING id, outcome""",
            (collection_id, link, listed_by, rank / len(tasks), *_values(task)),
        )
        if rows and rows[0][1] == Outcome.WAITING:
            added.append(replace(task, id=rows[0][0], collection_id=collection_id))
    return added


def update(project: Project, task: Task) -> None:
    task = replace(task, finished="" if task.outcome == Outcome.WAITING else now())
    sql = f"UPDATE collection_tasks SET ({_STORED}) = ({_PLACES}) WHERE id = ?"
    project.write(sql, (*_values(task), task.id))
    if task.may_retry:  # Or each repeat of a feed would add one more try of the same link.
        sql = """UPDATE collection_tasks SET may_retry = 0 WHERE may_retry AND id != :id
                 AND link = (SELECT link FROM collection_tasks WHERE id = :id)
                 AND collection_id IN (SELECT id FROM collections WHERE topic_id =
                    (SELECT topic_id FROM collections WHERE id = :collection))"""
        project.write(sql, {"id": task.id, "collection": task.collection_id})


def renew(project: Project, collection_id: int, tasks: Sequence[Task]) -> None:
    """Tasks of earlier collections, to be tried another way. Each keeps the link that it had."""
    sql = f"""INSERT INTO collection_tasks (collection_id, link, standing, {_STORED})
              SELECT ?, link, 0, {_PLACES} FROM collection_tasks WHERE id = ?"""
    renewed = (replace(task, article_id=None, finished="") for task in tasks)
    project.write_many(sql, [(collection_id, *_values(task), task.id) for task in renewed])


def is_waiting(project: Project, task: Task) -> bool:
    """Not if another window or command has done it meanwhile."""
    sql = "SELECT 1 FROM collection_tasks WHERE id = ? AND outcome = 'waiting'"
    return bool(project.value(sql, (task.id,)))


def waiting(project: Project, ids: Sequence[int]) -> list[Task]:
    """The best of each search come first, so that a block leaves the whole range covered."""
    condition = f"{_AMONG} AND outcome = 'waiting' ORDER BY kind = 'page', standing, id"
    return _tasks(project, condition, json.dumps(ids))


def unfinished(project: Project, topic_id: int, *, with_retries: bool = True) -> Counter[int]:
    """How many tasks each collection could resume."""
    sql = """SELECT collection_id, count(*) FROM collection_tasks
             WHERE collection_id IN (SELECT id FROM collections WHERE topic_id = ?)
               AND (outcome = 'waiting' OR may_retry AND ?) GROUP BY collection_id"""
    return Counter(dict(project.rows(sql, (topic_id, with_retries))))


def retry(project: Project, ids: Sequence[int]) -> None:
    project.write(
        f"""UPDATE collection_tasks SET outcome = 'waiting', may_retry = 0, finished = '',
            detail = '' WHERE {_AMONG} AND may_retry""",
        (json.dumps(ids),),
    )


def discard(project: Project, ids: Sequence[int]) -> None:
    """What was tried stays in the log."""
    among = (json.dumps(ids),)
    project.write(f"UPDATE collection_tasks SET may_retry = 0 WHERE {_AMONG}", among)
    project.write(
        f"""UPDATE collection_tasks SET outcome = 'capped', detail = 'dropped from the queue'
            WHERE {_AMONG} AND outcome = 'waiting'""",
        among,
    )


def log(project: Project, ids: Sequence[int]) -> list[Task]:
    """Spare results have no line of their own: they show as their search being capped."""
    among = json.dumps(ids)
    sql = f"""SELECT listed_by, count(*) FROM collection_tasks
              WHERE {_AMONG} AND outcome = 'spare' GROUP BY listed_by"""
    spare = dict(project.rows(sql, (among,)))
    return [
        replace(task, outcome=Outcome.CAPPED, detail=f"{task.detail}; {left} beyond the budget")
        if (left := spare.get(task.id)) and task.outcome != Outcome.SPLIT
        else task
        for task in _tasks(project, f"{_AMONG} AND outcome != 'spare' ORDER BY id", among)
    ]


def failed_pages(project: Project, topic_id: int) -> list[Task]:
    """Each link whose last try failed."""
    condition = f"""outcome = 'failed' AND id IN (SELECT max(id) FROM collection_tasks
                    WHERE {_AMONG} AND kind = 'page' AND outcome != 'spare' GROUP BY link)"""
    return _tasks(project, condition, json.dumps(collections(project, topic_id)))


def searches(project: Project, collection_id: int, lang: str) -> list[Task]:
    return _tasks(
        project, "collection_id = ? AND kind = 'search' AND lang = ?", collection_id, lang
    )


def budget(project: Project, collection_id: int) -> int:
    return int(project.value("SELECT budget FROM collections WHERE id = ?", (collection_id,)) or 0)


def results_found(project: Project, search_ids: Sequence[int]) -> int:
    return int(project.value(f"SELECT count(*) {_OF_SEARCHES}", {"ids": json.dumps(search_ids)}))


def take_results(project: Project, search_ids: Sequence[int], total: int) -> list[Task]:
    """Until this many are taken: each search's first, then in proportion to what each found."""
    taken = project.rows(
        f"""UPDATE collection_tasks SET outcome = 'waiting' WHERE id IN (
                SELECT id {_OF_SEARCHES} AND outcome = 'spare' ORDER BY standing, id
                LIMIT max(0, :total - (SELECT count(*) {_OF_SEARCHES} AND outcome != 'spare')))
            RETURNING id""",
        {"ids": json.dumps(search_ids), "total": total},
    )
    condition = "id IN (SELECT value FROM json_each(?)) ORDER BY standing, id"
    return _tasks(project, condition, json.dumps([task_id for (task_id,) in taken]))


def collected_before(project: Project) -> dict[str, int]:
    """The article that each link or address has given, if the project still holds it."""
    sql = """SELECT link, task.url, article_id FROM collection_tasks AS task
             JOIN articles ON articles.id = article_id WHERE outcome IN ('added', 'duplicate')"""
    return {url: article_id for *urls, article_id in project.rows(sql) for url in urls}


def block(project: Project, article_id: int, detail: str) -> None:
    """Makes the article a mere stand-in for each link that gave it."""
    sql = """UPDATE collection_tasks SET outcome = 'blocked', detail = ?, may_retry = 1
             WHERE article_id = ? AND outcome IN ('added', 'duplicate')"""
    project.write(sql, (detail, article_id))


def stand_ins(project: Project, task: Task) -> list[int]:
    """What was kept for this link before and is now bettered, unless the analyst has used it."""
    sql = """SELECT article_id FROM collection_tasks JOIN articles ON articles.id = article_id
             WHERE link = (SELECT link FROM collection_tasks WHERE id = ?) AND article_id != ?
               AND outcome NOT IN ('added', 'duplicate') AND NOT (starred OR corrected OR excluded)
               AND NOT EXISTS (SELECT 1 FROM citations WHERE citations.article_id = articles.id)
               AND (? OR sha256 NOT IN (SELECT sha256 FROM captures))"""
    is_whole = task.outcome in (Outcome.ADDED, Outcome.DUPLICATE)
    return [found for (found,) in project.rows(sql, (task.id, task.article_id, is_whole))]


def feeds(project: Project, topic_id: int) -> list[str]:
    """Those that the analyst gave, the last time there were any."""
    typed = "FROM collection_tasks WHERE kind = 'feed' AND named_by IS NULL"
    sql = f"""SELECT url {typed} AND collection_id = (SELECT max(collection_id) {typed}
              AND collection_id IN (SELECT id FROM collections WHERE topic_id = ?)) ORDER BY id"""
    return [url for (url,) in project.rows(sql, (topic_id,))]


def rests(project: Project) -> dict[str, float]:
    return dict(project.rows("SELECT * FROM resting_hosts WHERE until > ?", (time.time(),)))


def save_rests(project: Project, until: dict[str, float]) -> None:
    project.write_many("INSERT OR REPLACE INTO resting_hosts VALUES (?, ?)", list(until.items()))
