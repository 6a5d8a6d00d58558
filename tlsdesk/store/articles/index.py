"""Add and remove articles, with what the annotators found in them."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cache

from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.store.articles import captures, duplicates, search_index, spans
from tlsdesk.store.articles.articles import EACH, ids_of
from tlsdesk.store.file.project import Project, now
from tlsdesk.text.likeness import exact_key, likeness_keys

# A wire story's sentence recurs for a day or two; a subscription notice recurs for months.
_FURNITURE_ARTICLES = 3
_FURNITURE_DAYS = 10
_FURNITURE_USES_READ = 100
_SORT_TITLE_LENGTH = 40


def identity_of(document: Document) -> bytes:
    """The same for the same article, wherever its file lies and however it was saved."""
    text, title = document.as_given or (document.text, document.title)
    fields = (text, title, document.published, document.url, document.outlet)
    return document.identity or hashlib.sha256("\0".join(map(str, fields)).encode()).digest()[:16]


def find_article(project: Project, identity: bytes) -> int | None:
    sql = """SELECT id FROM articles WHERE identity = :identity
             UNION ALL SELECT article_id FROM aliases WHERE identity = :identity"""
    found: int | None = project.value(sql, {"identity": identity})
    return found


def add_alias(project: Project, article_id: int, identity: bytes) -> None:
    """Another reading of its source, by which it is known from now on as well."""
    project.write("INSERT OR IGNORE INTO aliases VALUES (?, ?)", (identity, article_id))


def sort_title(search_title: str) -> str:
    return search_title.lstrip(" \"'¿¡([")[:_SORT_TITLE_LENGTH]


def insert_articles(project: Project, new: Sequence[tuple[Document, Analysis]]) -> list[int]:
    ids = [_insert_article(project, *each) for each in new]
    search_index.add(project, {i: each.search for i, (_, each) in zip(ids, new, strict=True)})
    keep_versions(project, (analysis for _, analysis in new))
    mark_furniture(project, ids)
    return ids


def _insert_article(project: Project, document: Document, analysis: Analysis) -> int:
    article_id: int = project.value(
        """INSERT INTO articles (identity, title, sort_title, published, lang, url, outlet, source,
                                 sha256, obtained, duplicate_group, excluded, analysed_with)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            identity_of(document),
            analysis.title,
            sort_title(analysis.search.title),
            document.published and document.published.isoformat(),
            analysis.lang,
            document.url,
            document.outlet,
            document.source,
            document.sha256,
            now(),
            analysis.exact_key,
            bool(document.held),
            stamp_of(analysis.versions),
        ),
    )
    project.write("INSERT INTO article_texts VALUES (?, ?)", (article_id, document.text))
    project.write("INSERT INTO article_vectors VALUES (?, ?)", (article_id, analysis.vector))
    for layer, found in analysis.spans.items():
        spans.add(project, article_id, layer, found)
    duplicates.regroup(project, article_id, analysis)
    if document.capture:
        captures.keep(project, document.capture)
    return article_id


@cache
def stamp_of(versions: str) -> str:
    """Short, since every article bears it."""
    return hashlib.sha256(versions.encode()).hexdigest()[:12]


def keep_versions(project: Project, analyses: Iterable[Analysis]) -> None:
    project.write_many(
        "INSERT OR IGNORE INTO annotator_versions VALUES (?, ?)",
        ((stamp_of(versions), versions) for versions in {each.versions for each in analyses}),
    )


def remove_articles(project: Project, ids: Sequence[int]) -> None:
    """With all that was derived from them, inside a transaction. Nothing may still cite them.

    Captures and the caches, which articles share, stay. So do the forgotten words in the search
    index's pages, until it is optimized.
    """
    given = {"ids": json.dumps(list(ids))}
    copies = ids_of(
        project,
        f"""SELECT id FROM articles WHERE id NOT IN {EACH} AND duplicate_group IN
                (SELECT duplicate_group FROM articles WHERE id IN {EACH}) ORDER BY id""",
        given,
    )
    doubted = project.rows(
        f"""DELETE FROM furniture WHERE fingerprint IN
                (SELECT fingerprint FROM sentences WHERE article_id IN {EACH})
            RETURNING fingerprint""",
        given,
    )
    search_index.forget(
        project, ids_of(project, f"SELECT id FROM articles WHERE id IN {EACH} ORDER BY id", given)
    )
    # Not by cascade: the trigger that counts a topic's articles reads the article's row.
    project.write(f"DELETE FROM topic_articles WHERE article_id IN {EACH}", given)
    project.write(f"DELETE FROM articles WHERE id IN {EACH}", given)
    _group_afresh(project, copies)
    holder = "SELECT article_id FROM sentences WHERE fingerprint = ? LIMIT 1"
    mark_furniture(project, {project.value(holder, row) for row in doubted} - {None})


def _group_afresh(project: Project, ids: Sequence[int]) -> None:
    """Their group may have lost its founder, under whose keys later copies would find it."""
    project.write(f"DELETE FROM likeness WHERE article_id IN {EACH}", {"ids": json.dumps(ids)})
    for article_id in ids:
        text = search_index.indexed(project, article_id).text
        keys = Analysis("", "", exact_key=exact_key(text), likeness_keys=likeness_keys(text))
        duplicates.regroup(project, article_id, keys)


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
