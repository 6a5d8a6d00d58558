"""Translations and embeddings, keyed by the versions of the models that made them."""

import json
from collections.abc import Mapping, Sequence

from tlsdesk.store.project import Project
from tlsdesk.text.folding import fingerprint


class StoredTranslations:
    def __init__(self, project: Project) -> None:
        self._project = project

    def lookup(self, route: str, originals: Sequence[str]) -> dict[str, str]:
        sql = """SELECT original, translation FROM translations
                 WHERE route = ? AND original IN (SELECT value FROM json_each(?))"""
        return dict(self._project.rows(sql, (route, json.dumps(originals, ensure_ascii=False))))

    def keep(self, route: str, translations: Mapping[str, str]) -> None:
        with self._project.transaction():
            self._project.write_many(
                "INSERT OR REPLACE INTO translations VALUES (?, ?, ?)",
                ((route, *pair) for pair in translations.items()),
            )


class StoredEmbeddings:
    def __init__(self, project: Project) -> None:
        self._project = project

    def lookup(self, model: str, texts: Sequence[str]) -> dict[str, bytes]:
        by_key = {fingerprint(text): text for text in texts}
        sql = """SELECT text_key, vector FROM embeddings
                 WHERE model = ? AND text_key IN (SELECT value FROM json_each(?))"""
        rows = self._project.rows(sql, (model, json.dumps(list(by_key))))
        return {by_key[key]: vector for key, vector in rows}

    def keep(self, model: str, vectors: Mapping[str, bytes]) -> None:
        with self._project.transaction():
            self._project.write_many(
                "INSERT OR REPLACE INTO embeddings VALUES (?, ?, ?)",
                ((model, fingerprint(text), vector) for text, vector in vectors.items()),
            )


def article_vectors(project: Project, model: str, topic_id: int | None) -> dict[int, bytes | None]:
    """For every article of the topic or project; None where it has yet to be made."""
    sql = """SELECT id, vector FROM articles
             LEFT JOIN article_vectors v ON v.article_id = id AND model = :model
             WHERE :topic IS NULL
                OR id IN (SELECT article_id FROM topic_articles WHERE topic_id = :topic)"""
    return dict(project.rows(sql, {"model": model, "topic": topic_id}))


def keep_article_vectors(project: Project, model: str, vectors: Mapping[int, bytes]) -> None:
    with project.transaction():
        project.write_many(
            "INSERT OR REPLACE INTO article_vectors VALUES (?, ?, ?)",
            ((article_id, model, vector) for article_id, vector in vectors.items()),
        )
