"""Bring what was derived from an article in line with its correction."""

from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import Analysis
from tlsdesk.store.articles import index
from tlsdesk.store.file.project import Project
from tlsdesk.text.words import searchable


def reindex(project: Project, before: Article, after: Article, analysis: Analysis) -> None:
    if (before.title, before.text) != (after.title, after.text):
        # The index holds no text of its own, so it must be told which words to forget.
        project.write(
            "INSERT INTO search (search, rowid, title, text) VALUES ('delete', ?, ?, ?)",
            (before.id, searchable(before.title), searchable(before.text)),
        )
        project.write(
            "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
            (after.id, searchable(after.title), analysis.search_text),
        )
        project.write(
            "UPDATE articles SET sort_title = ? WHERE id = ?",
            (index.sort_title(searchable(after.title)), after.id),
        )
    index.replace_analysis(project, after.id, analysis)
