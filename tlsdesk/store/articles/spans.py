"""Read and write an article's spans, a layer at a time."""

from collections.abc import Iterable

from tlsdesk.domain.corpus.analysis import Span
from tlsdesk.store.file.project import Project


def read(project: Project, article_id: int, layer: str) -> list[Span]:
    sql = """SELECT start, stop, key, kind, subkind, note, detail, sentence FROM spans
             WHERE article_id = ? AND layer = ? ORDER BY position"""
    return [Span(*row) for row in project.rows(sql, (article_id, layer))]


def add(project: Project, article_id: int, layer: str, spans: Iterable[Span]) -> None:
    project.write_many(
        "INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(article_id, layer, position, *span) for position, span in enumerate(spans)],
    )


def replace(project: Project, article_id: int, layer: str, spans: Iterable[Span]) -> None:
    project.write("DELETE FROM spans WHERE article_id = ? AND layer = ?", (article_id, layer))
    add(project, article_id, layer, spans)
