"""Which import first brought each article to a topic."""

import json
from collections.abc import Sequence

from tlsdesk.domain.errors import InputError
from tlsdesk.store.articles.articles import ids_of
from tlsdesk.store.file.project import LARGEST_ID, Project

# An import that meets an article again is noted for it too, which brings nothing new.
_FIRST = """FROM arrivals a WHERE kind = 'member'
    AND (:topic IS NULL OR owner = (SELECT uid FROM topics WHERE id = :topic))
    AND {imports} AND NOT EXISTS (
        SELECT 1 FROM arrivals WHERE kind = a.kind AND key = a.key AND owner = a.owner
        AND import_id < a.import_id)"""


def article_ids(project: Project, topic_id: int | None, import_ids: Sequence[int]) -> list[int]:
    """Whether or not they are still in the topic. With none, what they brought to any."""
    for import_id in import_ids:
        sql = "SELECT 1 FROM imports WHERE id = ? AND made != ''"
        if not (0 < import_id <= LARGEST_ID and project.value(sql, (import_id,))):
            raise InputError(f"The project has no import {import_id}")
    first = _FIRST.format(imports="import_id IN (SELECT value FROM json_each(:imports))")
    sql = f"SELECT id FROM articles WHERE hex(identity) IN (SELECT key {first})"
    return ids_of(project, sql, {"topic": topic_id, "imports": json.dumps(import_ids)})


def latest_import(project: Project, topic_id: int | None) -> int | None:
    """Of those that brought an article."""
    first = _FIRST.format(imports="import_id = imports.id")
    sql = f"SELECT id FROM imports WHERE EXISTS (SELECT 1 {first}) ORDER BY id DESC LIMIT 1"
    found: int | None = project.value(sql, {"topic": topic_id})
    return found
