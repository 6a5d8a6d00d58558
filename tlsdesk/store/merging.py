"""Read another project without touching it, and remember what was taken from it."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from tlsdesk.domain.errors import InputError, ProjectError
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.timeline.timelines import Entry, TimelineKind
from tlsdesk.store.file.backups import discard, explained_writing, partial_copy
from tlsdesk.store.file.connections import stored_version
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines.entries import add_entries

IDENTITY_BYTES = 16
"""Two analysts' corrections of one article have identities that begin alike."""


@contextmanager
def copy_of(path: Path, beside: Path, while_waiting: Callable[[], None]) -> Iterator[Project]:
    """A copy, because opening a project upgrades it. Not in the shared temporary folder."""

    def progress(*_: object) -> None:
        while_waiting()

    copy = path
    try:
        stored_version(path)
        with explained_writing(beside), partial_copy(path, beside, progress) as copy:
            with closing(Project(copy, is_copy=True, progress=progress)) as project:
                yield project
            discard(copy)
    except ProjectError as error:
        for theirs in (path, copy):
            if str(error).startswith(f"{theirs} "):
                raise InputError(f"it{str(error).removeprefix(str(theirs))}") from error
        raise


def identities(project: Project) -> dict[int, bytes]:
    return dict(project.rows("SELECT id, identity FROM articles ORDER BY id"))


def topic_ids_of_articles(project: Project) -> dict[int, list[int]]:
    sql = "SELECT article_id, json_group_array(topic_id) FROM topic_articles GROUP BY article_id"
    return {article_id: json.loads(ids) for article_id, ids in project.rows(sql)}


def versions_of(project: Project, identity: bytes) -> list[int]:
    """The article as it was imported, and then those that keep other corrections of it."""
    sql = "SELECT id FROM articles WHERE identity BETWEEN ? AND ? ORDER BY length(identity), id"
    stem = identity[:IDENTITY_BYTES]
    return [found for (found,) in project.rows(sql, (stem, stem + b"\xff" * 64))]


def copy_standing(theirs: Project, their_id: int, project: Project, article_id: int) -> None:
    [row] = theirs.rows("SELECT obtained, corrected FROM articles WHERE id = ?", (their_id,))
    project.write(
        "UPDATE articles SET obtained = ?, corrected = ? WHERE id = ?", (*row, article_id)
    )


def merged_into(project: Project, digest: bytes) -> int | None:
    found: int | None = project.value("SELECT article_id FROM merged WHERE digest = ?", (digest,))
    return found


def remember(project: Project, digest: bytes, article_id: int) -> None:
    """So that merging again does not bring back what the analyst has since changed."""
    project.write("INSERT OR IGNORE INTO merged VALUES (?, ?)", (digest, article_id))


def is_first_merge(project: Project, topic_id: int, digest: str) -> bool:
    """Notes it, so that a keyword or a ground truth that is deleted here does not come back."""
    sql = "INSERT OR IGNORE INTO merged_into_topics VALUES (?, ?)"
    return bool(project.write(sql, (topic_id, digest)))


def is_left_behind(theirs: Project, project: Project, timeline_id: int) -> bool:
    """Their project is a copy of ours, and only ours has been edited since it was made."""
    same = "SELECT lang, created, import_digest FROM timelines WHERE id = ?"
    edits = """SELECT * FROM history
               WHERE name NOT IN ('Import', 'Merge conflict') AND name NOT LIKE 'collect%'"""
    is_shared = theirs.rows(same, (timeline_id,)) == project.rows(same, (timeline_id,))
    return is_shared and set(theirs.rows(edits)) < set(project.rows(edits))


def copy_ground_truth(
    theirs: Project,
    timeline_id: int,
    project: Project,
    topic_id: int,
    name: str,
    entries: Sequence[Entry],
    *,
    is_rival: bool,
) -> None:
    sql = "SELECT lang, created, made_with, notices FROM timelines WHERE id = ?"
    new_id = project.value(
        """INSERT INTO timelines
               (lang, created, made_with, notices, topic_id, kind, name, is_rival)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (*theirs.rows(sql, (timeline_id,))[0], topic_id, TimelineKind.GROUND_TRUTH, name, is_rival),
    )
    add_entries(project, new_id, entries)


def add_glossary_term(project: Project, term: GlossaryTerm) -> None:
    """The others keep their rows, which an undo may need."""
    sql = "INSERT INTO glossary (name, variants, lang) VALUES (?, ?, ?)"
    project.write(sql, (term.name, json.dumps(term.variants), term.lang))
