"""Named edits that can be undone, and the history.

An undo is journalled like an edit, so a redo restores even what a cascade took with it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.history import Happening
from tlsdesk.store.file.project import Project, now
from tlsdesk.store.file.row_changes import RowChange, changes_of, revert, watching
from tlsdesk.store.file.uids import random_uid
from tlsdesk.store.merge.kinds import ENTRY, KINDS
from tlsdesk.store.merge.recorder import record
from tlsdesk.store.merge.versions import Author

MOST_UNDO_STEPS = 1000
_NO_EDIT = -1
_PARENTS = {
    "topic_id": "topics",
    "timeline_id": "timelines",
    "entry_id": "entries",
    "article_id": "articles",
}


@contextmanager
def edit(project: Project, name: str, detail: str = "") -> Iterator[None]:
    """One transaction. `name` completes "Undo …". An edit that changes nothing leaves no trace."""
    with project.transaction():
        edit_id = project.value("INSERT INTO edits (name) VALUES (?) RETURNING id", (name,))
        with watching(project, edit_id):
            yield
        if changes := changes_of(project, edit_id):
            _record(project, edit_id, changes)
            project.write("DELETE FROM edits WHERE undone")
            project.write(
                "DELETE FROM edits WHERE id <= "
                "(SELECT id FROM edits ORDER BY id DESC LIMIT 1 OFFSET ?)",
                (MOST_UNDO_STEPS,),
            )
            note(project, name, detail)
        else:
            project.write("DELETE FROM edits WHERE id = ?", (edit_id,))


def _record(project: Project, edit_id: int, changes: Sequence[RowChange]) -> None:
    """An entry's rivals that the edit has brought to agree become one, as part of it."""
    if agreed := record(project, changes, Author()):
        with watching(project, edit_id):
            for item, values in agreed.items():
                ENTRY.write(project, item, values)


@contextmanager
def beside_edits(project: Project, author: Author | None) -> Iterator[list[int]]:
    """For what an import or a merge changes, inside its transaction. With an author, it leaves
    versions. Add to the list the ids of articles that are deleted."""
    deleted: list[int] = []
    project.write("INSERT INTO edits (id, name) VALUES (?, '')", (_NO_EDIT,))
    with watching(project, _NO_EDIT):
        yield deleted
    changes = changes_of(project, _NO_EDIT)
    project.write("DELETE FROM edits WHERE id = ?", (_NO_EDIT,))
    if author and changes:
        record(project, changes, author)
    _drop_overtaken(project, [*changes, *(RowChange("articles", {"id": i}, None) for i in deleted)])


def _parents(change: RowChange) -> set[tuple[Any, ...]]:
    return {(table, change.row[name]) for name, table in _PARENTS.items() if name in change.row}


def _subject(change: RowChange) -> tuple[Any, ...]:
    """What a merge brings back has a new row, and corrected dates stand on their text."""
    if change.table in ("article_texts", "mention_corrections"):
        return "text", change.row["article_id"]
    if "uid" in change.row:
        return change.table, change.row.get("timeline_id"), change.row["uid"]
    return change.key


def _drop_overtaken(project: Project, changes: Sequence[RowChange]) -> None:
    """A step that would overwrite these changes, or needs a row that they deleted, can no longer
    be taken, and nor can any beyond it. A citation that only follows its words is in nobody's way.
    A conflict is for a pick to settle, even where it leaves our row as it was.
    """
    changes = [c for c in changes if not (c.table == "citations" and c.before and c.after)]
    changed = set(map(_subject, changes))
    disputed = {
        table
        for change in changes
        if change.table == "conflicts" and change.after and change.row["kind"] in KINDS
        for table in KINDS[change.row["kind"]].sources
    }
    deleted = {change.key for change in changes if not change.after}
    built_on = {
        parent
        for change in changes
        if change.table in ("entries", "citations")
        for parent in _parents(change)
    }
    for undone, order, beyond in ((0, "DESC", "<="), (1, "ASC", ">=")) if changes else ():
        sql = f"SELECT id FROM edits WHERE undone = ? ORDER BY id {order}"
        for (edit_id,) in project.rows(sql, (undone,)):
            if any(
                _subject(c) in changed
                or c.table in disputed
                or _parents(c) & deleted
                or (not c.before and c.key in built_on)
                for c in changes_of(project, edit_id)
            ):
                sql = f"DELETE FROM edits WHERE undone = ? AND id {beyond} ?"
                project.write(sql, (undone, edit_id))
                break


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


def step(project: Project, around: Callable[[list[RowChange]], Any], *, redo: bool) -> str:
    """Undoes or redoes one edit, and gives its name.

    `around` gives a context manager for the changes that are about to be reverted.
    """
    verb = "Redo" if redo else "Undo"
    with project.transaction():
        if (found := next_step(project, redo=redo)) is None:
            raise InputError(f"There is nothing to {verb.lower()}")
        edit_id, name = found
        changes = changes_of(project, edit_id)
        project.write("DELETE FROM changes WHERE edit_id = ?", (edit_id,))
        project.write("PRAGMA defer_foreign_keys = ON")
        with around(changes), watching(project, edit_id):
            for change in changes:
                revert(project, _made_possible(project, change))
        _record(project, edit_id, changes_of(project, edit_id))
        project.write("UPDATE edits SET undone = ? WHERE id = ?", (not redo, edit_id))
        note(project, f"{verb}: {name}")
    return name


def _made_possible(project: Project, change: RowChange) -> RowChange:
    """An import is not journalled, and may have taken a name or built on a row since."""
    table, before, after = change
    if table in ("topics", "timelines") and before and not after:
        is_taken = project.value(f"SELECT 1 FROM {table} WHERE uid = :uid", before)
        before = before | {"uid": random_uid()} if is_taken else before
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
    return RowChange(table, before, after)
