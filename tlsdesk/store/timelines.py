"""Drafts and ground truths."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from tlsdesk import __version__
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.methods import Method
from tlsdesk.domain.timelines import (
    Citation,
    Entry,
    RunSettings,
    Status,
    Timeline,
    TimelineHeader,
    TimelineKind,
)
from tlsdesk.store.articles import stored_day
from tlsdesk.store.project import LARGEST_ID, Project, now


def save_draft(
    project: Project,
    topic_id: int,
    settings: RunSettings,
    entries: Sequence[Entry],
    notices: Sequence[str],
) -> int:
    timeline_id: int = project.value(
        """INSERT INTO timelines (topic_id, kind, lang, created, made_with, settings, notices)
           VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            *(topic_id, TimelineKind.DRAFT, settings.target, now(), __version__),
            *(json.dumps(asdict(settings), default=str), json.dumps(notices)),
        ),
    )
    _save_entries(project, timeline_id, entries)
    return timeline_id


def save_ground_truth(project: Project, topic_id: int, lang: str, entries: Sequence[Entry]) -> bool:
    """False if the same one was imported before."""
    content = json.dumps(sorted((entry.day.isoformat(), entry.text) for entry in entries))
    digest = hashlib.sha256(content.encode()).hexdigest()
    timeline_id = project.value(
        """INSERT OR IGNORE INTO timelines
               (topic_id, kind, lang, created, made_with, notices, import_digest)
           VALUES (?, ?, ?, ?, ?, '[]', ?) RETURNING id""",
        (topic_id, TimelineKind.GROUND_TRUTH, lang, now(), __version__, digest),
    )
    if timeline_id is not None:
        _save_entries(project, timeline_id, entries)
    return timeline_id is not None


def _save_entries(project: Project, timeline_id: int, entries: Sequence[Entry]) -> None:
    for entry in entries:
        entry_id = project.value(
            """INSERT INTO entries
                   (timeline_id, day, text, lang, translated_by, fault, importance, status)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
            (
                *(timeline_id, str(entry.day), entry.text, entry.lang),
                *(entry.translated_by, entry.fault, entry.importance, entry.status),
            ),
        )
        project.write_many(
            "INSERT INTO citations VALUES (?, ?, ?, ?, ?)",
            ((entry_id, c.article_id, c.start, c.end, c.quote) for c in entry.citations),
        )


def set_status(project: Project, entry_id: int, status: Status) -> None:
    project.write("UPDATE entries SET status = ? WHERE id = ?", (status, entry_id))


def timeline_headers(
    project: Project, *, topic_id: int | None = None, timeline_id: int | None = None
) -> list[TimelineHeader]:
    """Drafts before ground truths, and the latest first."""
    rows = project.rows(
        """SELECT t.id, topics.name, kind, lang, created,
                  (SELECT count(DISTINCT day) FROM entries WHERE timeline_id = t.id)
           FROM timelines t JOIN topics ON topics.id = topic_id
           WHERE (:topic IS NULL OR topic_id = :topic) AND (:id IS NULL OR t.id = :id)
           ORDER BY kind != :draft, t.id DESC""",
        {"topic": topic_id, "id": timeline_id, "draft": TimelineKind.DRAFT},
    )
    return [TimelineHeader(row[0], row[1], TimelineKind(row[2]), *row[3:]) for row in rows]


def load_timeline(project: Project, timeline_id: int) -> Timeline:
    found = 0 < timeline_id <= LARGEST_ID and timeline_headers(project, timeline_id=timeline_id)
    if not found:
        raise InputError(f"The project has no timeline {timeline_id}")
    [(settings, notices)] = project.rows(
        "SELECT settings, notices FROM timelines WHERE id = ?", (timeline_id,)
    )
    citations: dict[int, list[Citation]] = {}
    for entry_id, *fields in project.rows(
        """SELECT entry_id, article_id, start, stop, quote, articles.lang
           FROM entries JOIN citations ON entry_id = entries.id
           JOIN articles ON articles.id = article_id
           WHERE timeline_id = ? ORDER BY citations.rowid""",
        (timeline_id,),
    ):
        citations.setdefault(entry_id, []).append(Citation(*fields))
    entries = tuple(
        Entry(
            date.fromisoformat(day),
            text,
            lang,
            tuple(citations.get(entry_id, ())),
            translated_by,
            fault,
            importance,
            Status(status),
            entry_id,
        )
        for entry_id, day, text, lang, translated_by, fault, importance, status in project.rows(
            """SELECT id, day, text, lang, translated_by, fault, importance, status FROM entries
               WHERE timeline_id = ? ORDER BY day, id""",
            (timeline_id,),
        )
    )
    return Timeline(
        **asdict(found[0]),
        entries=entries,
        settings=_settings(settings) if settings else None,
        notices=tuple(json.loads(notices)),
    )


def _settings(stored: str) -> RunSettings:
    fields = json.loads(stored)
    fields |= {name: tuple(fields[name]) for name in ("sources", "keywords")}
    fields |= {name: stored_day(fields[name]) for name in ("start", "end")}
    return RunSettings(**fields | {"method": Method(**fields["method"])})
