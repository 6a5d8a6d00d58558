"""The translation cache, keyed by text and by the versions of the models on the route."""

import json
from collections.abc import Mapping, Sequence

from tlsdesk.store.project import Project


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
