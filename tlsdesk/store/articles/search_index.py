"""Keep the full-text index. It holds no text, so what it was given is kept beside it."""

from collections.abc import Iterable, Mapping

from tlsdesk.domain.corpus.analysis import SearchText
from tlsdesk.store.file.project import Project


def indexed(project: Project, article_id: int) -> SearchText:
    sql = "SELECT packed FROM search_texts WHERE article_id = ?"
    packed = project.value(sql, (article_id,))
    return SearchText.unpacked(packed) if packed else SearchText()


def add(project: Project, texts: Mapping[int, SearchText]) -> None:
    project.write_many(
        "INSERT OR REPLACE INTO search_texts VALUES (?, ?)",
        ((article_id, each.packed) for article_id, each in texts.items()),
    )
    # Together, since FTS5 writes out what it has gathered whenever most other statements run.
    project.write_many(
        "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
        ((article_id, each.title, each.text) for article_id, each in texts.items()),
    )


def forget(project: Project, ids: Iterable[int]) -> None:
    project.write_many(
        "INSERT INTO search (search, rowid, title, text) VALUES ('delete', ?, ?, ?)",
        ((article_id, *indexed(project, article_id)[:2]) for article_id in ids),
    )


def replace(project: Project, texts: Mapping[int, SearchText]) -> None:
    changed = {i: each for i, each in texts.items() if each[:2] != indexed(project, i)[:2]}
    forget(project, changed)
    add(project, changed)
