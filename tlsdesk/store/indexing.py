"""Write articles, and what analysis found in them."""

import hashlib
import json
from collections.abc import Iterable

from tlsdesk.domain.documents import Analysis, Document
from tlsdesk.store import captures, duplicates
from tlsdesk.store.corrections import apply_mention_corrections
from tlsdesk.store.project import Project, now

# A wire story's sentence recurs for a day or two; a subscription notice recurs for months.
_FURNITURE_ARTICLES = 3
_FURNITURE_DAYS = 10
_SORT_TITLE_LENGTH = 40


def _identity(document: Document) -> bytes:
    """The same for the same article, wherever its file lies and however it was saved."""
    fields = (document.text, document.title, document.published, document.url, document.outlet)
    return document.identity or hashlib.sha256("\0".join(map(str, fields)).encode()).digest()[:16]


def find_article(project: Project, document: Document) -> int | None:
    sql = "SELECT id FROM articles WHERE identity = ?"
    found: int | None = project.value(sql, (_identity(document),))
    return found


def sort_title(search_title: str) -> str:
    return search_title.lstrip(" \"'¿¡([")[:_SORT_TITLE_LENGTH]


def insert_article(project: Project, document: Document, analysis: Analysis) -> int:
    article_id: int = project.value(
        """INSERT INTO articles (identity, title, sort_title, published, lang, url, outlet, source,
                                 sha256, obtained, duplicate_group, analysed_with)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '') RETURNING id""",
        (
            _identity(document),
            analysis.title,
            sort_title(analysis.search_title),
            document.published and document.published.isoformat(),
            analysis.lang,
            document.url,
            document.outlet,
            document.source,
            document.sha256,
            now(),
            analysis.exact_key,
        ),
    )
    project.write("INSERT INTO article_texts VALUES (?, ?)", (article_id, document.text))
    project.write(
        "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
        (article_id, analysis.search_title, analysis.search_text),
    )
    replace_analysis(project, article_id, analysis)
    if document.capture:
        captures.keep(project, document.capture)
    return article_id


def replace_analysis(project: Project, article_id: int, analysis: Analysis) -> None:
    """Citations hold their own spans, so nothing that the analyst made depends on these rows.

    The article's own row and text must be up to date.
    """
    project.write("DELETE FROM sentences WHERE article_id = ?", (article_id,))
    project.write("DELETE FROM mentions WHERE article_id = ?", (article_id,))
    project.write_many(
        "INSERT INTO sentences VALUES (?, ?, ?, ?, ?)",
        ((article_id, position, *sentence) for position, sentence in enumerate(analysis.sentences)),
    )
    project.write_many(
        "INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((article_id, *mention, position) for mention, position in analysis.mentions),
    )
    apply_mention_corrections(project, article_id)
    duplicates.regroup(project, article_id, analysis)
    project.write(
        "INSERT OR REPLACE INTO article_vectors VALUES (?, ?)", (article_id, analysis.vector)
    )
    project.write(
        "UPDATE articles SET analysed_with = ? WHERE id = ?", (analysis.version, article_id)
    )


def mark_furniture(project: Project, article_ids: Iterable[int]) -> None:
    """Note which of these articles' sentences have now been seen too widely to be news."""
    project.write(
        """INSERT INTO furniture
           SELECT fingerprint FROM sentences JOIN articles ON id = article_id
           WHERE fingerprint IN (
               SELECT fingerprint FROM sentences
               WHERE article_id IN (SELECT value FROM json_each(?))
                 AND fingerprint NOT IN furniture)
           GROUP BY fingerprint
           HAVING count(DISTINCT duplicate_group) >= ?
              AND julianday(max(published)) - julianday(min(published)) >= ?""",
        (json.dumps(list(article_ids)), _FURNITURE_ARTICLES, _FURNITURE_DAYS),
    )


def outdated_articles(project: Project, version: str) -> list[int]:
    sql = "SELECT id FROM articles WHERE analysed_with < :version OR analysed_with > :version"
    return sorted(article_id for (article_id,) in project.rows(sql, {"version": version}))
