"""Read articles."""

import json
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from tlsdesk.domain.corpus.articles import Article, ArticleHeader, Mention, MentionKind, Precision
from tlsdesk.domain.errors import InputError
from tlsdesk.store.file.project import LARGEST_ID, Parameters, Project

EACH = "(SELECT value FROM json_each(:ids))"
_HEADER = """articles.id, title, published, lang, url, outlet, source, sha256,
             starred, excluded, corrected"""


@lru_cache(2**16)  # So that a large corpus holds each day once.
def stored_day(value: str | None) -> date | None:
    return date.fromisoformat(value) if value else None


def _fields(row: Sequence[Any]) -> tuple[Any, ...]:
    return (*row[:2], stored_day(row[2]), *row[3:8], *map(bool, row[8:11]), *row[11:])


def key_of(project: Project, article_id: int | None) -> str:
    """What every desk knows it by, or nothing if there is no such article."""
    return project.value("SELECT hex(identity) FROM articles WHERE id = ?", (article_id,)) or ""


def ids_of(project: Project, sql: str, parameters: Parameters = ()) -> list[int]:
    """The query's column `id`. As one value, it needs the interpreter's lock once, not each row."""
    found: list[int] = json.loads(
        project.value(f"SELECT json_group_array(id) FROM ({sql})", parameters)
    )
    return found


def headers(project: Project, ids: Sequence[int]) -> dict[int, ArticleHeader]:
    sql = f"SELECT {_HEADER} FROM articles WHERE id IN (SELECT value FROM json_each(?))"
    return {row[0]: ArticleHeader(*_fields(row)) for row in project.rows(sql, [json.dumps(ids)])}


def article(project: Project, article_id: int) -> Article:
    rows = abs(article_id) <= LARGEST_ID and project.rows(
        f"SELECT {_HEADER}, text FROM articles JOIN article_texts ON article_id = id WHERE id = ?",
        (article_id,),
    )
    if not rows:
        raise InputError(f"The project has no article {article_id}")
    return Article(*_fields(rows[0]))


def mentions(project: Project, article_id: int) -> list[Mention]:
    return [
        Mention(start, stop, value, Precision(precision), MentionKind(kind), explanation, part)
        for start, stop, value, precision, kind, explanation, part in project.rows(
            """SELECT start, stop, value, precision, kind, explanation, part
               FROM mentions WHERE article_id = ? ORDER BY start""",
            (article_id,),
        )
    ]


def coverage(project: Project, topic_id: int) -> dict[str, dict[date, int]]:
    """How many articles each language published on each day."""
    counts: dict[str, dict[date, int]] = {}
    for lang, published, count in project.rows(
        """SELECT lang, published, count(*) FROM topic_articles JOIN articles ON id = article_id
           WHERE topic_id = ? AND published IS NOT NULL AND NOT excluded
           GROUP BY lang, published""",
        (topic_id,),
    ):
        counts.setdefault(lang, {})[date.fromisoformat(published)] = count
    return counts


def openings(project: Project, ids: Sequence[int], sentences: int) -> list[str]:
    """Each article's first sentences of prose, a line each."""
    found: dict[int, list[str]] = {article_id: [] for article_id in ids}
    for article_id, sentence in project.rows(
        f"""SELECT article_id, substr(text, start + 1, stop - start)
            FROM sentences JOIN article_texts USING (article_id)
            WHERE article_id IN {EACH} AND position < :most AND fingerprint NOT IN furniture
            ORDER BY article_id, position""",
        {"ids": json.dumps(ids), "most": sentences},
    ):
        found[article_id].append(sentence)
    return ["\n".join(lines) for lines in found.values()]


def vectors(project: Project, ids: Sequence[int]) -> dict[int, bytes]:
    sql = f"SELECT article_id, vector FROM article_vectors WHERE article_id IN {EACH}"
    return dict(project.rows(sql, {"ids": json.dumps(ids)}))
