"""Read what a topic's list of names is made from, and replace or extend the list.

`made_with` holds a stamp of the rules and, after it, the revision that was last listed whole.
A name's rank is its place in that list, and names that came later follow.
"""

import json
from collections.abc import Generator, Iterable, Sequence
from dataclasses import fields
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from tlsdesk.domain.corpus.analysis import NAMES
from tlsdesk.domain.corpus.names import Name
from tlsdesk.domain.progress import Progress
from tlsdesk.store.articles.articles import EACH, ids_of
from tlsdesk.store.file.project import Project
from tlsdesk.text.words import searchable

_FIELDS = attrgetter(*(field.name for field in fields(Name)))
_AS_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_UNLISTED = """SELECT article_id, topic_id, '[]' FROM topic_articles t WHERE topic_id = :topic
    AND NOT EXISTS (SELECT 1 FROM name_mentions
                    WHERE article_id = t.article_id AND topic_id = :topic)"""


class Revision(NamedTuple):
    changes: int
    breaks: int


def is_current(project: Project, topic_id: int, stamp: str) -> bool:
    sql = """SELECT 1 FROM name_lists
             WHERE topic_id = ? AND made_after = changes AND instr(made_with, ?) = 1"""
    return bool(project.value(sql, (topic_id, stamp)))


def is_up_with_articles(project: Project, topic_id: int) -> bool:
    sql = "SELECT 1 FROM name_lists WHERE topic_id = ? AND made_after = changes"
    return bool(project.value(sql, (topic_id,)))


def count_added(project: Project, topic_id: int) -> int:
    """How many articles have extended the list since it was made whole."""
    sql = """SELECT made_after - json_extract(substr(made_with, instr(made_with, '[')), '$[0]')
             FROM name_lists WHERE topic_id = ? AND instr(made_with, '[')"""
    return project.value(sql, (topic_id,)) or 0


def revision(project: Project, topic_id: int) -> Revision:
    """Inside a transaction. From now on, changes to the topic's articles are counted."""
    sql = "INSERT OR IGNORE INTO name_lists (topic_id) SELECT id FROM topics WHERE id = ?"
    project.write(sql, (topic_id,))
    rows = project.rows("SELECT changes, breaks FROM name_lists WHERE topic_id = ?", (topic_id,))
    return Revision(*rows[0]) if rows else Revision(0, 0)


def additions(project: Project, topic_id: int, stamp: str, most: int) -> list[int]:
    """Inside a transaction. The articles that the list lacks, if their joining is all that has
    happened since, and no more than `most` have joined since it was last made whole."""
    sql = """SELECT changes, breaks, made_after, made_with FROM name_lists
             WHERE topic_id = ? AND instr(made_with, ?) = 1"""
    for changes, breaks, made_after, made_with in project.rows(sql, (topic_id, stamp)):
        whole = Revision(*json.loads(made_with.removeprefix(stamp)))
        if breaks == whole.breaks and changes - whole.changes <= most:
            ids = ids_of(
                project, f"SELECT article_id AS id FROM ({_UNLISTED})", {"topic": topic_id}
            )
            # Each of them counted as one change, and anything else would have counted too.
            return ids if len(ids) == changes - made_after else []
    return []


def spare_memory(project: Project) -> None:
    """For a connection that only lists names. It reads each page once, so a cache is wasted."""
    project.rows("PRAGMA cache_size = -4000")


def finds(
    project: Project, topic_id: int, progress: Progress, ids: Sequence[int] | None = None
) -> Generator[tuple[int, str, int, list[Any]]]:
    """Each article's id, language, group of copies and finds, in an order that imports keep.

    The finds are columns: starts, ends, spellings, cues, full forms, and whether in prose.
    """
    columns = ("start", "stop", "note", "kind", "detail", "sentence")
    sql = f"""SELECT id, lang, duplicate_group,
                  (SELECT json_array({", ".join(f"json_group_array({c})" for c in columns)})
                   FROM spans WHERE article_id = id AND layer = '{NAMES}'),
                  (SELECT json_group_array(position) FROM sentences
                   WHERE article_id = id AND fingerprint IN furniture)
              FROM articles CROSS JOIN topic_articles ON article_id = id
              WHERE topic_id = :topic AND NOT excluded {"" if ids is None else f"AND id IN {EACH}"}
              ORDER BY identity"""
    given = {"topic": topic_id, "ids": json.dumps(ids)}
    for article_id, lang, copy_group, found, furniture in project.many_rows(sql, given, progress):
        *spans, sentences = json.loads(found)
        no_prose = {None, *json.loads(furniture)}
        yield article_id, lang, copy_group, [*spans, [each not in no_prose for each in sentences]]


def text_and_prose(project: Project, article_id: int) -> tuple[str, list[tuple[int, int]]]:
    text = project.value("SELECT text FROM article_texts WHERE article_id = ?", (article_id,))
    sql = """SELECT start, stop FROM sentences
             WHERE article_id = ? AND fingerprint NOT IN furniture ORDER BY position"""
    return text or "", project.rows(sql, (article_id,))


class Rows(NamedTuple):
    """Made beforehand, so that the project is locked only while they are written."""

    names: list[tuple[Any, ...]]
    mentions: list[tuple[int, int, str]]
    spellings: list[tuple[Any, ...]]


def ranks(project: Project, topic_id: int, names: Iterable[Name]) -> list[int]:
    """A name that the list lacks gets the next one that is free."""
    free = count(
        project.value("SELECT max(rank) + 1 FROM names WHERE topic_id = ?", (topic_id,)) or 0
    )
    sql = "SELECT rank FROM names WHERE topic_id = ? AND id = ?"
    held = (project.value(sql, (topic_id, name.id)) for name in names)
    return [next(free) if rank is None else rank for rank in held]


def name_row(name: Name, rank: int, counts: Sequence[int]) -> tuple[Any, ...]:
    """`counts` has two numbers for each article: its id, and the name's mentions in it."""
    spellings = searchable("\n".join({name.name, *name.by_language.values(), *name.spellings}))
    articles = ",".join(['"%d":%d'] * (len(counts) // 2)) % tuple(counts)
    known_by = (name.topic_id, rank, name.id, str(name.kind), int(name.hidden))
    return *known_by, " ".join(spellings.split()), _AS_JSON(_FIELDS(name)), f"{{{articles}}}"


def mentions_row(article_id: int, topic_id: int, mentions: Sequence[int]) -> tuple[int, int, str]:
    """Each mention is three numbers: its start, its end and its name's rank."""
    listed = ",".join(["[%d,%d,%d]"] * (len(mentions) // 3)) % tuple(mentions)
    return article_id, topic_id, f"[{listed}]"


def replace(project: Project, topic_id: int, rows: Rows, read_at: Revision, stamp: str) -> bool:
    """Inside a transaction. False if what was read has been rewritten or removed since."""
    sql = "UPDATE name_lists SET made_after = ?, made_with = ? WHERE topic_id = ? AND breaks = ?"
    made_with = stamp + json.dumps(read_at)
    if not project.write(sql, (read_at.changes, made_with, topic_id, read_at.breaks)):
        return not project.value("SELECT 1 FROM topics WHERE id = ?", (topic_id,))
    for table in ("name_spellings", "names", "name_mentions"):
        project.write(f"DELETE FROM {table} WHERE topic_id = ?", (topic_id,))
    _write(project, topic_id, rows)
    return True


def state(project: Project, topic_id: int) -> list[Any]:
    """It differs after any change to the list, or to what the list is made from."""
    return project.rows("SELECT * FROM name_lists WHERE topic_id = ?", (topic_id,))


def extend(project: Project, topic_id: int, rows: Rows) -> None:
    """Inside a transaction, with the rows of all its `additions`."""
    project.write("UPDATE name_lists SET made_after = changes WHERE topic_id = ?", (topic_id,))
    _write(project, topic_id, rows)


def _write(project: Project, topic_id: int, rows: Rows) -> None:
    project.write_many(
        """INSERT INTO names VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (topic_id, rank) DO UPDATE
           SET searchable = excluded.searchable, fields = excluded.fields,
               articles = rtrim(articles, '}') || ',' || ltrim(excluded.articles, '{')""",
        rows.names,
    )
    project.write_many("INSERT INTO name_mentions VALUES (?, ?, ?)", rows.mentions)
    # An article without names gets a row too, so that it is not taken for an addition.
    project.write(f"INSERT INTO name_mentions {_UNLISTED}", {"topic": topic_id})
    project.write_many(
        "INSERT OR REPLACE INTO name_spellings VALUES (?, ?, ?, ?, ?)", rows.spellings
    )
