"""Note each row that changes, and change it back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from tlsdesk.domain.changes import Change
from tlsdesk.store.file.project import Project


class _Table(NamedTuple):
    meaning: Change
    key: tuple[str, ...] = ("id",)
    columns: tuple[str, ...] = ()
    """Where an edit changes only some, and never adds or deletes a row."""


# What analysis derives from an article is not among them: it is derived again.
_TABLES = {
    "topics": _Table(Change.TOPICS),
    "topic_articles": _Table(Change.TOPICS, ("topic_id", "article_id")),
    "keywords": _Table(Change.KEYWORDS),
    "glossary": _Table(Change.GLOSSARY),
    "name_rules": _Table(Change.NAMES),
    "timelines": _Table(Change.TIMELINES),
    "entries": _Table(Change.ENTRIES),
    "citations": _Table(Change.CITATIONS),
    "lessons": _Table(Change.TOPICS),
    "conflicts": _Table(Change.CONFLICTS),
    "mention_corrections": _Table(Change.ARTICLES),
    "article_texts": _Table(Change.ARTICLE_TEXTS, ("article_id",), ("article_id", "text")),
    "articles": _Table(
        Change.ARTICLES,
        columns=("id", "title", "published", "lang", "outlet", "starred", "excluded", "corrected"),
    ),
}


class RowChange(NamedTuple):
    table: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None

    @property
    def row(self) -> dict[str, Any]:
        return self.after or self.before or {}

    @property
    def key(self) -> tuple[Any, ...]:
        return self.table, *(self.row[column] for column in _TABLES[self.table].key)

    def alters(self, *columns: str) -> bool:
        return any((self.before or {}).get(c) != (self.after or {}).get(c) for c in columns)


@contextmanager
def watching(project: Project, edit_id: int) -> Iterator[None]:
    """Inside a transaction, whose rollback also ends the watch."""
    if not project.rows("PRAGMA temp.table_info(watched)"):
        _make_triggers(project)
    project.write("INSERT INTO watched VALUES (?)", (edit_id,))
    yield
    project.write("DELETE FROM watched")
    sql = "SELECT DISTINCT table_name FROM changes WHERE edit_id = ?"
    for (table,) in project.rows(sql, (edit_id,)):
        project.changes |= _TABLES[table].meaning


def _make_triggers(project: Project) -> None:
    """Once for a connection, since that takes longer than an edit. They are idle between edits."""
    project.write("CREATE TEMP TABLE watched (edit_id INTEGER NOT NULL)")
    for table, (*_, listed) in _TABLES.items():
        columns = listed or [row[1] for row in project.rows(f"PRAGMA table_info({table})")]
        old, new = (
            "json_object({})".format(", ".join(as_json(side, column) for column in columns))
            for side in ("old", "new")
        )
        events = ("UPDATE", old, new), ("INSERT", "NULL", new), ("DELETE", old, "NULL")
        for event, before, after in events[:1] if listed else events:
            project.write(
                f"""CREATE TEMP TRIGGER journal_{table}_{event} AFTER {event} ON main.{table}
                    WHEN EXISTS (SELECT 1 FROM watched)
                    {f"AND {old} != {new}" if event == "UPDATE" else ""} BEGIN
                    INSERT INTO changes (edit_id, table_name, before, after)
                    VALUES ((SELECT edit_id FROM watched), '{table}', {before}, {after}); END"""
            )


def as_json(side: str, column: str) -> str:
    if column == "importance":  # SQLite's JSON keeps only 15 digits of a number.
        return f"'{column}', json(quote({side}.{column}))"
    return f"'{column}', {side}.{column}"


def changes_of(project: Project, edit_id: int) -> list[RowChange]:
    """The last first."""
    sql = "SELECT table_name, before, after FROM changes WHERE edit_id = ? ORDER BY id DESC"
    return [
        RowChange(table, before and json.loads(before), after and json.loads(after))
        for table, before, after in project.rows(sql, (edit_id,))
    ]


def revert(project: Project, change: RowChange, *, by_force: bool = False) -> None:
    table, before, after = change
    if before == after:
        return
    row = " AND ".join(f"{column} = :{column}" for column in _TABLES[table].key)
    # An import or a merge may have brought such a row back meanwhile.
    may_be_back = table in ("keywords", "name_rules", "topic_articles", "conflicts")
    way = "OR IGNORE" if may_be_back else "OR REPLACE" if by_force else ""
    if before is None:
        project.write(f"DELETE FROM {table} WHERE {row}", after or {})
    elif after is None:
        places = ", ".join(f":{column}" for column in before)
        project.write(f"INSERT {way} INTO {table} ({', '.join(before)}) VALUES ({places})", before)
    else:
        changed = (f"{column} = :{column}" for column in before if before[column] != after[column])
        project.write(f"UPDATE {way} {table} SET {', '.join(changed)} WHERE {row}", before)
