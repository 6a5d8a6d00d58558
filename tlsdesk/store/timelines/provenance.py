"""Where a timeline's lines came from."""

import json
from collections.abc import Collection
from typing import NamedTuple

from tlsdesk.domain.timeline.timelines import Status
from tlsdesk.store.articles.articles import ids_of
from tlsdesk.store.caches import SHOWN
from tlsdesk.store.file.project import Project


class Translated(NamedTuple):
    original: str
    route: str
    """The versions of the models that made it."""


def made_with(project: Project, timeline_id: int) -> str:
    return project.value("SELECT made_with FROM timelines WHERE id = ?", (timeline_id,)) or ""


def translated_from(project: Project, translations: Collection[str]) -> dict[str, Translated]:
    """For each that the cache holds."""
    sql = """SELECT translation, original, route FROM translations
             WHERE translation IN (SELECT value FROM json_each(?))"""
    rows = project.rows(sql, (json.dumps(list(translations)),))
    return {new: Translated(old, route.removesuffix(SHOWN)) for new, old, route in rows}


def translations(project: Project, originals: Collection[str]) -> dict[str, list[str]]:
    """Those that the cache holds of each, into any language."""
    given = {" ".join(original.split()): original for original in originals}
    sql = """SELECT original, translation FROM translations
             WHERE original IN (SELECT value FROM json_each(?))"""
    found: dict[str, list[str]] = {}
    for original, translation in project.rows(sql, (json.dumps(list(given)),)) if given else ():
        found.setdefault(given[original], []).append(translation)
    return found


def entry_count(project: Project, timeline_id: int, *, with_rejected: bool) -> int:
    sql = "SELECT count(*) FROM entries WHERE timeline_id = ? AND (? OR status != ?)"
    return int(project.value(sql, (timeline_id, with_rejected, Status.REJECTED)))


def articles_known_by(
    project: Project, hashes: Collection[str], titles: Collection[str], days: Collection[str]
) -> list[int]:
    sql = """SELECT id FROM articles WHERE sha256 IN (SELECT value FROM json_each(?))
                                        OR title IN (SELECT value FROM json_each(?))
                                        OR published IN (SELECT value FROM json_each(?))"""
    return ids_of(project, sql, [json.dumps(list(each)) for each in (hashes, titles, days)])
