"""Drafts and ground truths."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice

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
from tlsdesk.store.file.uids import clock, derived_uid, derived_uids, random_uid
from tlsdesk.store.merge.versions import unused_uid
from tlsdesk.store.timelines.entries import add_entries, load_entries
from tlsdesk.store.topics.topics import uid_of

_MOST_READINGS = 20


def new_timeline(project: Project, topic_id: int, seed: object = None, **given: object) -> int:
    """Two desks that give one seed make one timeline."""
    owner = uid_of(project, topic_id)
    row = {
        "uid": unused_uid(project, "timelines", owner, seed) if seed else random_uid(),
        "position": clock(project.value("SELECT max(position) FROM timelines")),
        "topic_id": topic_id,
        "created": now(),
        "made_with": __version__,
        "notices": "[]",
        **given,
    }
    sql = f"INSERT INTO timelines ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return int(project.value(f"{sql} RETURNING id", list(row.values())))


def save_draft(
    project: Project,
    topic_id: int,
    settings: RunSettings,
    entries: Sequence[Entry],
    notices: Sequence[str],
    name: str,
) -> int:
    timeline_id = new_timeline(
        project,
        topic_id,
        kind=TimelineKind.DRAFT,
        lang=settings.target,
        name=name,
        settings=json.dumps(asdict(settings), default=str),
        notices=json.dumps(notices),
    )
    add_entries(project, timeline_id, entries)
    return timeline_id


def new_ground_truth(
    project: Project, topic_id: int, lang: str, name: str, *, is_one_for_all_desks: bool = False
) -> int:
    seed = is_one_for_all_desks and (lang, name)
    return new_timeline(
        project, topic_id, seed, kind=TimelineKind.GROUND_TRUTH, lang=lang, name=name
    )


def _digest(entries: Sequence[Entry]) -> str:
    content = json.dumps(sorted((entry.when.iso, entry.text) for entry in entries))
    return hashlib.sha256(content.encode()).hexdigest()


def _lines(entries: Sequence[Entry]) -> list[int]:
    """A uid for each, which is the same whichever way round its day and month were read."""
    seen = Counter[object]()
    uids = []
    for entry in entries:
        line = entry.text, entry.day.year, *sorted((entry.day.month, entry.day.day))
        uids.append(derived_uid(line, seen[line]))
        seen[line] += 1
    return uids


def import_ground_truth(
    project: Project, topic_id: int, lang: str, entries: Sequence[Entry], name: str = ""
) -> int:
    uids = _lines(entries)
    digest = None if find_imported(project, topic_id, lang, entries) else _digest(entries)
    given = {"kind": TimelineKind.GROUND_TRUTH, "lang": lang, "name": name, "import_digest": digest}
    timeline_id = new_timeline(project, topic_id, sorted(uids), **given)
    add_entries(project, timeline_id, entries, uids)
    return timeline_id


def find_imported(
    project: Project, topic_id: int, lang: str, entries: Sequence[Entry]
) -> int | None:
    sql = "SELECT id FROM timelines WHERE topic_id = ? AND lang = ? AND import_digest = ?"
    found: int | None = project.value(sql, (topic_id, lang, _digest(entries)))
    return found


def other_readings(project: Project, topic_id: int, entries: Sequence[Entry]) -> list[int]:
    """The ground truths that the same file gave, in any language or order of day and month."""
    uids = derived_uids(uid_of(project, topic_id), sorted(_lines(entries)))
    sql = "SELECT id FROM timelines WHERE uid IN (SELECT value FROM json_each(?))"
    return [i for (i,) in project.rows(sql, (json.dumps(list(islice(uids, _MOST_READINGS))),))]


def read_again(project: Project, timeline_id: int, lang: str, entries: Sequence[Entry]) -> None:
    """The dates that the analyst has changed stay."""
    given = {"id": timeline_id, "lang": lang, "digest": _digest(entries)}
    project.write(
        """UPDATE entries SET lang = :lang
           WHERE timeline_id = :id AND lang = (SELECT lang FROM timelines WHERE id = :id)""",
        given,
    )
    project.write(
        "UPDATE timelines SET lang = :lang, import_digest = :digest WHERE id = :id", given
    )
    project.write_many(
        """UPDATE entries SET day = ?, until = ?
           WHERE timeline_id = ? AND uid = ? AND drafted_day IS NULL""",
        (
            (str(entry.day), entry.until and str(entry.until), timeline_id, uid)
            for entry, uid in zip(entries, _lines(entries), strict=True)
        ),
    )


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
    project: Project,
    *,
    topic_id: int | None = None,
    timeline_id: int | None = None,
    kinds: Sequence[TimelineKind] = (TimelineKind.DRAFT, TimelineKind.GROUND_TRUTH),
) -> list[TimelineHeader]:
    """Drafts before ground truths, and the latest first. An id finds one of any kind."""
    rows = project.rows(
        """SELECT t.id, topics.name, kind, lang, created,
                  (SELECT count(DISTINCT day) FROM entries WHERE timeline_id = t.id), t.name
           FROM timelines t JOIN topics ON topics.id = topic_id
           WHERE (:topic IS NULL OR topic_id = :topic) AND (:id IS NULL OR t.id = :id)
           ORDER BY kind != :draft, position DESC, t.uid""",
        {"topic": topic_id, "id": timeline_id, "draft": TimelineKind.DRAFT},
    )
    return [
        TimelineHeader(found_id, topic, TimelineKind(kind), lang, created, days, name=name)
        for found_id, topic, kind, lang, created, days, name in rows
        if timeline_id or kind in kinds
    ]


def runs_named(project: Project, topic_id: int, lang: str, name: str) -> list[TimelineHeader]:
    """Of the timeline that has this name, or else has it in another case. The latest first."""
    headers = timeline_headers(project, topic_id=topic_id)
    drafts = [h for h in headers if (h.kind, h.lang) == (TimelineKind.DRAFT, lang)]
    alike = [h.name for h in drafts if h.name.casefold() == name.casefold()]
    name = name if name in alike else next(iter(alike), name)
    return [header for header in drafts if header.name == name]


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
