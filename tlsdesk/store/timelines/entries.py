"""A timeline's entries and their citations."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.timelines import Citation, Entry, Novelty, Status
from tlsdesk.domain.wording import comma_separated
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.file.project import LARGEST_ID, Project
from tlsdesk.store.file.uids import clock, derived_uids, random_uid

_READERS: dict[str, Any] = {
    **dict.fromkeys(("day", "until", "drafted_day"), stored_day),
    **dict.fromkeys(("text", "lang", "translated_by", "translated_from", "fault", "note"), str),
    **dict.fromkeys(("approximate", "edited", "unreviewed"), bool),
    **dict.fromkeys(("origin", "revised"), int),
    "written_by": str,
    "importance": float,
    "status": Status,
    "precision": Precision,
    "novelty": Novelty,
    "shortened": str,
    "tags": comma_separated,
}
_COLUMNS, _PLACES = ", ".join(_READERS), ", ".join("?" * len(_READERS))
_IN_CONFLICT = """EXISTS (
    SELECT 1 FROM conflicts WHERE kind = 'entry' AND key = CAST(entries.uid AS TEXT)
    AND owner = (SELECT uid FROM timelines WHERE timelines.id = timeline_id))"""


def _values(entry: Entry) -> list[Any]:
    values = (", ".join(entry.tags) if n == "tags" else getattr(entry, n) for n in _READERS)
    return [value.isoformat() if isinstance(value, date) else value for value in values]


def add_entries(
    project: Project, timeline_id: int, entries: Iterable[Entry], uids: Iterable[int] = ()
) -> list[int]:
    sql = f"""INSERT INTO entries (timeline_id, uid, position, {_COLUMNS})
              VALUES (?, ?, ?, {_PLACES}) RETURNING id"""
    last = project.value("SELECT max(position) FROM entries WHERE timeline_id = ?", (timeline_id,))
    ids, given = [], iter(uids)
    for position, entry in enumerate(entries, clock(last)):
        uid = next(given, 0) or _new_uid(project, timeline_id, entry)
        ids.append(project.value(sql, (timeline_id, uid, position, *_values(entry))))
        _add_citations(project, replace(entry, id=ids[-1]))
    return ids


def _new_uid(project: Project, timeline_id: int, entry: Entry) -> int:
    """Two desks that take one line of a draft into one timeline make one entry."""
    taken = """SELECT 1 FROM entries WHERE timeline_id = :id AND uid = :uid UNION ALL
               SELECT 1 FROM versions WHERE kind = 'entry' AND key = CAST(:uid AS TEXT)
               AND owner = (SELECT uid FROM timelines WHERE id = :id)"""
    uids = derived_uids(entry.origin) if entry.origin else [random_uid()]
    return next(uid for uid in uids if not project.value(taken, {"id": timeline_id, "uid": uid}))


def _add_citations(project: Project, entry: Entry) -> None:
    project.write_many(
        """INSERT INTO citations (entry_id, article_id, start, stop, quote, lost)
           VALUES (?, ?, ?, ?, ?, ?)""",
        ((entry.id, c.article_id, c.start, c.end, c.quote, c.lost) for c in entry.citations),
    )


def update_entry(project: Project, entry: Entry, *, by_hand: bool = True) -> None:
    if load_entry(project, entry.id)[1].citations != entry.citations:
        project.write("DELETE FROM citations WHERE entry_id = ?", (entry.id,))
        _add_citations(project, entry)
    if by_hand:
        revised = clock(project.value("SELECT max(revised) FROM entries"))
        entry = replace(entry, origin=entry.origin or entry.uid, revised=revised)
    sql = f"UPDATE entries SET ({_COLUMNS}) = ({_PLACES}) WHERE id = ?"
    project.write(sql, (*_values(entry), entry.id))


def delete_entry(project: Project, entry_id: int) -> None:
    project.write("DELETE FROM entries WHERE id = ?", (entry_id,))


def load_entry(project: Project, entry_id: int) -> tuple[int, Entry]:
    """Its timeline's id, and the entry as it now stands."""
    sql = "SELECT timeline_id FROM entries WHERE id = ?"
    timeline_id = 0 < entry_id <= LARGEST_ID and project.value(sql, (entry_id,))
    if not timeline_id:
        raise InputError("That entry is no longer in the project")
    return timeline_id, _load(project, "entries.id = ?", entry_id)[0]


def with_later_copies(project: Project, entry_id: int) -> list[Entry]:
    """The entry, and if it is a draft's, the same line in its timeline's later runs."""
    timeline_id, entry = load_entry(project, entry_id)
    later = """SELECT b.id FROM timelines a JOIN timelines b USING (topic_id, lang, kind, name)
               WHERE a.id = ? AND b.position > a.position AND kind = 'draft'"""
    origin = entry.origin or entry.uid
    found = _load(
        project,
        f"timeline_id IN ({later}) AND (origin = ? OR day = ? AND entries.text = ?)",
        *(timeline_id, origin, str(entry.day), entry.text),
    )
    # Of a line in conflict, only this version's copy.
    found = tuple(copy for copy in found if not copy.in_conflict or _is_copy(copy, entry))
    return [entry, *(replace(copy, origin=copy.origin or origin) for copy in found)]


def _is_copy(copy: Entry, entry: Entry) -> bool:
    return replace(copy, importance=entry.importance) == entry


def load_entries(project: Project, timeline_id: int) -> tuple[Entry, ...]:
    return _load(project, "timeline_id = ?", timeline_id)


def revised_entries(project: Project, run_ids: Sequence[int]) -> list[Entry]:
    """Those that the analyst touched in any of these runs, the latest first."""
    touched = "revised > 0 AND timeline_id IN (SELECT value FROM json_each(?))"
    found = _load(project, touched, json.dumps(run_ids))
    return sorted(found, key=lambda entry: (-entry.revised, -entry.id))


def _load(project: Project, condition: str, *given: object) -> tuple[Entry, ...]:
    citations: dict[int, list[Citation]] = {}
    for entry_id, article_id, start, stop, quote, lang, lost in project.rows(
        f"""SELECT entry_id, article_id, start, stop, quote, articles.lang, lost
            FROM entries JOIN citations ON entry_id = entries.id
            JOIN articles ON articles.id = article_id
            WHERE {condition} ORDER BY citations.id""",
        given,
    ):
        cited = Citation(article_id, start, stop, quote, lang, bool(lost))
        citations.setdefault(entry_id, []).append(cited)
    return tuple(
        Entry(
            id=entry_id,
            uid=uid,
            in_conflict=bool(in_conflict),
            citations=tuple(citations.get(entry_id, ())),
            **{name: read(v) for (name, read), v in zip(_READERS.items(), values, strict=True)},
        )
        for entry_id, uid, in_conflict, *values in project.rows(
            f"""SELECT id, uid, {_IN_CONFLICT}, {_COLUMNS} FROM entries WHERE {condition}
                ORDER BY day, precision DESC, until, approximate, position, uid, revised, text""",
            given,
        )
    )
