"""The bytes that articles were read from, kept once under their SHA-256."""

from dataclasses import astuple

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.store.file.project import Project


def is_kept(project: Project, sha256: str) -> bool:
    return bool(project.value("SELECT 1 FROM captures WHERE sha256 = ?", (sha256,)))


def is_erased(project: Project, digest: str) -> bool:
    """Of a file that holds an erased article, or of such an article."""
    return bool(
        project.value("SELECT 1 FROM erased WHERE digest = ? AND state != 'kept'", (digest,))
    )


def keep(project: Project, capture: Capture) -> None:
    # Asked first, or each row of a large table would hand SQLite the whole file again.
    if not is_kept(project, capture.sha256) and not is_erased(project, capture.sha256):
        sql = "INSERT INTO captures VALUES (?, ?, ?, ?, zeroblob(?))"
        project.write(sql, (*astuple(capture)[:-1], len(capture.packed)))
        row_id = project.value("SELECT last_insert_rowid()")
        project.fill_blob("captures", "packed", row_id, capture.packed)


def keep_if_none(project: Project, article_id: int, capture: Capture) -> None:
    """Format 1 kept no sources, so importing the files again brings them."""
    if not has_source(project, article_id) and not is_erased(project, capture.sha256):
        keep(project, capture)
        link(project, article_id, capture.sha256)


def has_source(project: Project, article_id: int) -> bool:
    sql = "SELECT 1 FROM articles JOIN captures USING (sha256) WHERE id = ?"
    return bool(project.value(sql, (article_id,)))


def link(project: Project, article_id: int, sha256: str) -> None:
    project.write("UPDATE articles SET sha256 = ? WHERE id = ?", (sha256, article_id))


def capture(project: Project, sha256: str) -> Capture | None:
    rows = project.rows("SELECT * FROM captures WHERE sha256 = ?", (sha256,))
    return Capture(*rows[0]) if rows else None


def of_many_articles(project: Project) -> list[str]:
    """The hashes of tables, feeds and exports, whose articles are named by their place in them,
    and of messages, which may have attachments."""
    sql = """SELECT DISTINCT sha256 FROM articles JOIN captures USING (sha256)
             WHERE source LIKE '%, %' OR name LIKE '%.eml'"""
    return [sha256 for (sha256,) in project.rows(sql)]


def drop_unused(project: Project) -> None:
    project.write("DELETE FROM captures WHERE sha256 NOT IN (SELECT sha256 FROM articles)")
