"""Translations and embeddings, keyed by the versions of the models that made them."""

import json
from collections.abc import Mapping, Sequence

from tlsdesk.store.file.connections import is_read_only
from tlsdesk.store.file.project import Project
from tlsdesk.text.folding import fingerprint

SHOWN = " (as shown)"
"""Ends the route of a translation that is kept only to say where a line came from."""


class StoredTranslations:
    def __init__(self, project: Project) -> None:
        self._project = project

    def lookup(self, route: str, originals: Sequence[str]) -> dict[str, str]:
        sql = """SELECT original, translation FROM translations
                 WHERE route = ? AND original IN (SELECT value FROM json_each(?))"""
        return dict(self._project.rows(sql, (route, json.dumps(originals, ensure_ascii=False))))

    def keep(self, route: str, translations: Mapping[str, str]) -> None:
        if not translations or (self._project.has_file and is_read_only(self._project.path)):
            return
        with self._project.transaction():
            self._project.write_many(
                "INSERT OR REPLACE INTO translations VALUES (?, ?, ?)",
                ((route, *pair) for pair in translations.items()),
            )

    def keep_shown(self, route: str, translations: Mapping[str, str]) -> None:
        originals = list(translations)
        known = self.lookup(route, originals) | self.lookup(route + SHOWN, originals)
        self.keep(route + SHOWN, {k: new for k, new in translations.items() if known.get(k) != new})

    def count_known(self, route: str, originals: Sequence[str]) -> int:
        return len(self.lookup(route, originals) | self.lookup(route + SHOWN, originals))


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
