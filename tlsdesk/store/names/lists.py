"""Read what a topic's list of names is made from, and replace the list."""

import json
from collections.abc import Generator, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from tlsdesk.domain.corpus.analysis import NAMES
from tlsdesk.domain.corpus.names import Name
from tlsdesk.domain.progress import Progress
from tlsdesk.store.file.project import Project
from tlsdesk.text.words import searchable

_FIELDS = [field.name for field in fields(Name)]


class Revision(NamedTuple):
    changes: int
    breaks: int


def is_current(project: Project, topic_id: int, made_with: str) -> bool:
    sql = "SELECT 1 FROM name_lists WHERE topic_id = ? AND made_after = changes AND made_with = ?"
    return bool(project.value(sql, (topic_id, made_with)))


def is_up_with_articles(project: Project, topic_id: int) -> bool:
    sql = "SELECT 1 FROM name_lists WHERE topic_id = ? AND made_after = changes"
    return bool(project.value(sql, (topic_id,)))


def revision(project: Project, topic_id: int) -> Revision:
    """Inside a transaction. From now on, changes to the topic's articles are counted."""
    sql = "INSERT OR IGNORE INTO name_lists (topic_id) SELECT id FROM topics WHERE id = ?"
    project.write(sql, (topic_id,))
    rows = project.rows("SELECT changes, breaks FROM name_lists WHERE topic_id = ?", (topic_id,))
    return Revision(*rows[0]) if rows else Revision(0, 0)


def finds(project: Project, topic_id: int, progress: Progress) -> Generator[tuple[Any, ...]]:
    """Each article's id, language, group of copies and finds, in an order that imports keep."""
    sql = f"""SELECT id, lang, duplicate_group, (
                  SELECT json_group_array(json_array(start, stop, note, kind, detail, coalesce(
                      (SELECT fingerprint NOT IN furniture FROM sentences
                       WHERE article_id = id AND position = found.sentence), 0)))
                  FROM spans found WHERE article_id = id AND layer = '{NAMES}')
              FROM articles CROSS JOIN topic_articles ON article_id = id
              WHERE topic_id = ? AND NOT excluded ORDER BY identity"""
    for *facts, found in project.many_rows(sql, (topic_id,), progress):
        yield *facts, json.loads(found)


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


def name_row(name: Name, rank: int, counts: Mapping[int, int]) -> tuple[Any, ...]:
    """`counts` has its mentions by article."""
    spellings = searchable("\n".join({name.name, *name.by_language.values(), *name.spellings}))
    values = json.dumps([getattr(name, field) for field in _FIELDS], ensure_ascii=False)
    known_by = (name.topic_id, rank, name.id, str(name.kind), name.hidden)
    return *known_by, " ".join(spellings.split()), values, _compact(counts)


def mentions_row(
    article_id: int, topic_id: int, mentions: Sequence[Sequence[int]]
) -> tuple[int, int, str]:
    """Each mention is its start, its end and its name's rank."""
    return article_id, topic_id, _compact(mentions)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def replace(project: Project, topic_id: int, rows: Rows, read_at: Revision, made_with: str) -> bool:
    """Inside a transaction. False if what was read has been rewritten or removed since."""
    sql = "UPDATE name_lists SET made_after = ?, made_with = ? WHERE topic_id = ? AND breaks = ?"
    if not project.write(sql, (read_at.changes, made_with, topic_id, read_at.breaks)):
        return not project.value("SELECT 1 FROM topics WHERE id = ?", (topic_id,))
    for table in ("names", "name_mentions"):
        project.write(f"DELETE FROM {table} WHERE topic_id = ?", (topic_id,))
    project.write_many("INSERT INTO names VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows.names)
    project.write_many("INSERT INTO name_mentions VALUES (?, ?, ?)", rows.mentions)
    project.write_many("INSERT INTO name_spellings VALUES (?, ?, ?, ?, ?)", rows.spellings)
    return True
