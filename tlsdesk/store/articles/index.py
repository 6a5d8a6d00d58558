"""Write articles, and what analysis found in them."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from tlsdesk.domain.corpus.documents import Analysis, Document
from tlsdesk.store.articles import captures, duplicates
from tlsdesk.store.articles.corrections import apply_mention_corrections
from tlsdesk.store.file.project import Project, now

# A wire story's sentence recurs for a day or two; a subscription notice recurs for months.
_FURNITURE_ARTICLES = 3
_FURNITURE_DAYS = 10
_FURNITURE_USES_READ = 100
_SORT_TITLE_LENGTH = 40


def identity_of(document: Document) -> bytes:
    """The same for the same article, wherever its file lies and however it was saved."""
    text = document.text_as_given or document.text
    fields = (text, document.title, document.published, document.url, document.outlet)
    return document.identity or hashlib.sha256("\0".join(map(str, fields)).encode()).digest()[:16]


def find_article(project: Project, identity: bytes) -> int | None:
    sql = "SELECT id FROM articles WHERE identity = ?"
    found: int | None = project.value(sql, (identity,))
    return found


def sort_title(search_title: str) -> str:
    return search_title.lstrip(" \"'¿¡([")[:_SORT_TITLE_LENGTH]


def insert_articles(project: Project, new: Sequence[tuple[Document, Analysis]]) -> list[int]:
    ids = [_insert_article(project, *each) for each in new]
    # Together, since FTS5 writes out what it has gathered whenever most other statements run.
    project.write_many(
        "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
        ((i, a.search_title, a.search_text) for i, (_, a) in zip(ids, new, strict=True)),
    )
    mark_furniture(project, ids)
    return ids


def _insert_article(project: Project, document: Document, analysis: Analysis) -> int:
    article_id: int = project.value(
        """INSERT INTO articles (identity, title, sort_title, published, lang, url, outlet, source,
                                 sha256, obtained, duplicate_group, excluded, analysed_with)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '') RETURNING id""",
        (
            identity_of(document),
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
            bool(document.held),
        ),
    )
    project.write("INSERT INTO article_texts VALUES (?, ?)", (article_id, document.text))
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
    # Only a sentence's first and latest articles are read, or the cost would grow with each import.
    uses = "SELECT article_id FROM sentences WHERE fingerprint = seen.fingerprint ORDER BY 1"
    project.write(
        f"""INSERT INTO furniture
            SELECT fingerprint FROM (
                SELECT DISTINCT fingerprint FROM sentences
                WHERE article_id IN (SELECT value FROM json_each(:ids))
                  AND fingerprint NOT IN furniture) AS seen
            WHERE CASE WHEN EXISTS ({uses} LIMIT 1 OFFSET :articles - 1) THEN (
                SELECT count(DISTINCT duplicate_group) >= :articles
                   AND julianday(max(published)) - julianday(min(published)) >= :days
                FROM articles
                WHERE id IN ({uses} LIMIT :most) OR id IN ({uses} DESC LIMIT :most)) END""",
        {
            "ids": json.dumps(list(article_ids)),
            "articles": _FURNITURE_ARTICLES,
            "days": _FURNITURE_DAYS,
            "most": _FURNITURE_USES_READ,
        },
    )


def outdated_articles(project: Project, version: str) -> list[int]:
    sql = "SELECT id FROM articles WHERE analysed_with < :version OR analysed_with > :version"
    return sorted(article_id for (article_id,) in project.rows(sql, {"version": version}))
