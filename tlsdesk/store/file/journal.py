"""Named edits that can be undone. Triggers note each row that an edit changes, and how.

An undo is journalled in the same way, so a redo restores even what a cascade took with it.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.history import Happening
from tlsdesk.store.file.changes import CHANGE_OF_TABLE
from tlsdesk.store.file.project import Project, now

MOST_UNDO_STEPS = 1000

# Each table's key, and its columns where an edit changes only some. What analysis derives from
# an article is not journalled: it is derived again.
_TABLES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    **dict.fromkeys(
        ("topics", "keywords", "glossary", "timelines", "entries", "citations"), (("id",), ())
    ),
    "mention_corrections": (("id",), ()),
    "topic_articles": (("topic_id", "article_id"), ()),
    "article_texts": (("article_id",), ()),
    "articles": (
        ("id",),
        ("id", "title", "published", "lang", "outlet", "starred", "excluded", "corrected"),
    ),
}


class Change(NamedTuple):
    table: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None


@contextmanager
def edit(project: Project, name: str, detail: str = "") -> Iterator[None]:
    """One transaction. `name` completes "Undo …". An edit that changes nothing leaves no trace."""
    with project.transaction():
        edit_id = project.value("INSERT INTO edits (name) VALUES (?) RETURNING id", (name,))
        with _recording(project, edit_id):
            yield
        if project.value("SELECT 1 FROM changes WHERE edit_id = ? LIMIT 1", (edit_id,)):
            project.write("DELETE FROM edits WHERE undone")
            project.write(
                "DELETE FROM edits WHERE id <= "
                "(SELECT id FROM edits ORDER BY id DESC LIMIT 1 OFFSET ?)",
                (MOST_UNDO_STEPS,),
            )
            note(project, name, detail)
        else:
            project.write("DELETE FROM edits WHERE id = ?", (edit_id,))


def note(project: Project, name: str, detail: str = "") -> None:
    """Adds a line to the history, inside a transaction."""
    sql = "INSERT INTO history (made, name, detail) VALUES (?, ?, ?)"
    project.write(sql, (now(), name, detail))


def history(project: Project, most: int) -> list[Happening]:
    sql = "SELECT made, name, detail FROM history ORDER BY id DESC LIMIT ?"
    return [Happening(*row) for row in project.rows(sql, (most,))]


def next_step(project: Project, *, redo: bool) -> tuple[int, str] | None:
    sql = f"SELECT id, name FROM edits WHERE undone = ? ORDER BY id {'' if redo else 'DESC'}"
    return next(iter(project.rows(f"{sql} LIMIT 1", (redo,))), None)


def step(project: Project, around: Callable[[list[Change]], Any], *, redo: bool) -> str:
    """Undoes or redoes one edit, and gives its name.

    `around` gives a context manager for the changes that are about to be reverted.
    """
    verb = "Redo" if redo else "Undo"
    with project.transaction():
        if (found := next_step(project, redo=redo)) is None:
            raise InputError(f"There is nothing to {verb.lower()}")
        edit_id, name = found
        changes = [
            Change(table, before and json.loads(before), after and json.loads(after))
            for table, before, after in project.rows(
                "SELECT table_name, before, after FROM changes WHERE edit_id = ? ORDER BY id DESC",
                (edit_id,),
            )
        ]
        project.write("DELETE FROM changes WHERE edit_id = ?", (edit_id,))
        project.write("PRAGMA defer_foreign_keys = ON")
        with around(changes), _recording(project, edit_id):
            for change in changes:
                _revert(project, _made_possible(project, change))
        project.write("UPDATE edits SET undone = ? WHERE id = ?", (not redo, edit_id))
        note(project, f"{verb}: {name}")
    return name


def _made_possible(project: Project, change: Change) -> Change:
    """An import is not journalled, and may have taken a name or built on a row since."""
    table, before, after = change
    if table == "topics" and before:
        taken = "SELECT 1 FROM topics WHERE key = :key AND id != :id"
        while project.value(taken, before):
            before = before | {part: f"{before[part]} (restored)" for part in ("name", "key")}
    elif table == "topics" and after:
        used = """SELECT 1 FROM timelines WHERE topic_id = :id
                  UNION ALL SELECT 1 FROM topic_articles WHERE topic_id = :id LIMIT 1"""
        before = after if project.value(used, after) else None
    elif table == "timelines" and before and not after:
        twin = """SELECT 1 FROM timelines
                  WHERE topic_id = :topic_id AND lang = :lang AND import_digest = :import_digest"""
        before = before | {"import_digest": None} if project.value(twin, before) else before
    return Change(table, before, after)


def _revert(project: Project, change: Change) -> None:
    table, before, after = change
    if before == after:
        return
    row = " AND ".join(f"{column} = :{column}" for column in _TABLES[table][0])
    if before is None:
        project.write(f"DELETE FROM {table} WHERE {row}", after or {})
    elif after is None:
        places = ", ".join(f":{column}" for column in before)
        # An import may have brought a keyword or a topic's article back meanwhile.
        verb = "INSERT OR IGNORE" if table in ("keywords", "topic_articles") else "INSERT"
        project.write(f"{verb} INTO {table} ({', '.join(before)}) VALUES ({places})", before)
    else:
        changed = (f"{column} = :{column}" for column in before if before[column] != after[column])
        project.write(f"UPDATE {table} SET {', '.join(changed)} WHERE {row}", before)


@contextmanager
def _recording(project: Project, edit_id: int) -> Iterator[None]:
    """The triggers last only as long as the edit, so imports never pay for them."""
    triggers = []
    for table, (_, listed) in _TABLES.items():
        columns = listed or [row[1] for row in project.rows(f"PRAGMA table_info({table})")]
        old, new = (
            "json_object({})".format(", ".join(_as_json(side, column) for column in columns))
            for side in ("old", "new")
        )
        for event, before, after in (
            ("INSERT", "NULL", new),
            ("UPDATE", old, new),
            ("DELETE", old, "NULL"),
        ):
            triggers.append(f"journal_{table}_{event}")
            project.write(
                f"""CREATE TEMP TRIGGER {triggers[-1]} AFTER {event} ON main.{table}
                    {f"WHEN {old} != {new}" if event == "UPDATE" else ""} BEGIN
                    INSERT INTO changes (edit_id, table_name, before, after)
                    VALUES ({edit_id}, '{table}', {before}, {after}); END"""
            )
    yield  # On an error, the transaction's rollback removes the triggers.
    for trigger in triggers:
        project.write(f"DROP TRIGGER {trigger}")
    sql = "SELECT DISTINCT table_name FROM changes WHERE edit_id = ?"
    for (table,) in project.rows(sql, (edit_id,)):
        project.changes |= CHANGE_OF_TABLE[table]


def _as_json(side: str, column: str) -> str:
    if column == "importance":  # SQLite's JSON keeps only 15 digits of a number.
        return f"'{column}', json(quote({side}.{column}))"
    return f"'{column}', {side}.{column}"
