"""Drafts and ground truths."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict

from tlsdesk import __version__
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import (
    Entry,
    RunSettings,
    Timeline,
    TimelineHeader,
    TimelineKind,
)
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.file.project import LARGEST_ID, Project, now
from tlsdesk.store.timelines.entries import add_entries, load_entries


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
    add_entries(project, timeline_id, entries)
    return timeline_id


def save_ground_truth(project: Project, topic_id: int, lang: str, entries: Sequence[Entry]) -> bool:
    """False if the same one was imported before."""
    content = json.dumps(sorted((entry.when.iso, entry.text) for entry in entries))
    digest = hashlib.sha256(content.encode()).hexdigest()
    timeline_id = project.value(
        """INSERT OR IGNORE INTO timelines
               (topic_id, kind, lang, created, made_with, notices, import_digest)
           VALUES (?, ?, ?, ?, ?, '[]', ?) RETURNING id""",
        (topic_id, TimelineKind.GROUND_TRUTH, lang, now(), __version__, digest),
    )
    if timeline_id is not None:
        add_entries(project, timeline_id, entries)
    return timeline_id is not None


def new_ground_truth(project: Project, topic_id: int, lang: str, name: str) -> int:
    timeline_id: int = project.value(
        """INSERT INTO timelines (topic_id, kind, lang, created, made_with, notices, name)
           VALUES (?, ?, ?, ?, ?, '[]', ?) RETURNING id""",
        (topic_id, TimelineKind.GROUND_TRUTH, lang, now(), __version__, name),
    )
    return timeline_id


def adopted_lines(project: Project, truth_id: int) -> set[str]:
    """The drafts' lines that it has ever taken, so that one deleted there does not come back."""
    return set(json.loads(project.value("SELECT adopted FROM timelines WHERE id = ?", (truth_id,))))


def note_adopted(project: Project, truth_id: int, lines: set[str]) -> None:
    sql = "UPDATE timelines SET adopted = ? WHERE id = ?"
    project.write(sql, (json.dumps(sorted(lines)), truth_id))


def rename_timeline(project: Project, timeline_id: int, name: str) -> None:
    project.write("UPDATE timelines SET name = ? WHERE id = ?", (name, timeline_id))


def delete_timeline(project: Project, timeline_id: int) -> None:
    project.write("DELETE FROM timelines WHERE id = ?", (timeline_id,))


def timeline_headers(
    project: Project, *, topic_id: int | None = None, timeline_id: int | None = None
) -> list[TimelineHeader]:
    """Drafts before ground truths, the latest first, and the other side of a merge last."""
    rows = project.rows(
        """SELECT t.id, topics.name, kind, lang, created,
                  (SELECT count(DISTINCT day) FROM entries WHERE timeline_id = t.id), t.name
           FROM timelines t JOIN topics ON topics.id = topic_id
           WHERE (:topic IS NULL OR topic_id = :topic) AND (:id IS NULL OR t.id = :id)
           ORDER BY kind != :draft, is_rival, iif(kind = :draft, NULL, created) DESC, t.id DESC""",
        {"topic": topic_id, "id": timeline_id, "draft": TimelineKind.DRAFT},
    )
    return [
        TimelineHeader(found_id, topic, TimelineKind(kind), lang, created, days, name=name)
        for found_id, topic, kind, lang, created, days, name in rows
    ]


def timeline_header(project: Project, timeline_id: int) -> TimelineHeader:
    found = 0 < timeline_id <= LARGEST_ID and timeline_headers(project, timeline_id=timeline_id)
    if not found:
        raise InputError(f"The project has no timeline {timeline_id}")
    return found[0]


def load_timeline(project: Project, timeline_id: int) -> Timeline:
    header = timeline_header(project, timeline_id)
    [(settings, notices)] = project.rows(
        "SELECT settings, notices FROM timelines WHERE id = ?", (timeline_id,)
    )
    return Timeline(
        **asdict(header),
        entries=load_entries(project, timeline_id),
        settings=_settings(settings) if settings else None,
        notices=tuple(json.loads(notices)),
    )


def _settings(stored: str) -> RunSettings:
    fields = json.loads(stored)
    fields |= {name: tuple(fields[name]) for name in ("sources", "keywords")}
    fields |= {name: stored_day(fields[name]) for name in ("start", "end")}
    return RunSettings(**fields | {"method": Method(**fields["method"])})
