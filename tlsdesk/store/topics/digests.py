"""What runs have gathered from a topic, kept until any article changes."""

from collections.abc import Callable
from contextlib import suppress

from tlsdesk.domain.errors import ProjectError
from tlsdesk.store.file.project import Project

_MOST_KEPT = 6


def digest(project: Project, key: str, make: Callable[[], bytes]) -> bytes:
    sql = "SELECT packed FROM digests WHERE key = ? AND packed IS NOT NULL"
    if found := project.value(sql, (key,)):
        return bytes(found)
    row = None
    # The row comes first, so that a change to the articles meanwhile deletes it.
    with suppress(ProjectError), project.transaction():  # A read-only project can still be read.
        row = project.value("INSERT INTO digests (key) VALUES (?) RETURNING id", (key,))
    made = make()
    if row:
        with suppress(ProjectError), project.transaction():
            project.write("DELETE FROM digests WHERE id <= ?", (row - _MOST_KEPT,))
            sql = "UPDATE digests SET packed = zeroblob(?) WHERE id = ? AND key = ?"
            if project.write(sql, (len(made), row, key)):
                project.fill_blob("digests", "packed", row, made)
    return made
