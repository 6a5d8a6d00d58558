"""The analyst's summary of a timeline: a timeline that is never listed, with an entry for each
paragraph. So it is undone, merged and erased as entries are."""

from collections.abc import Sequence
from typing import Any

from tlsdesk.domain.timeline.timelines import Entry, TimelineKind
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import entries, timelines


def _subject(project: Project, timeline_id: int) -> dict[str, Any]:
    """All runs of a draft share its name. A ground truth is known by its uid."""
    sql = """SELECT topic_id, lang, iif(kind = 'draft', name, ''),
             iif(kind = 'draft', NULL, CAST(uid AS TEXT)) FROM timelines WHERE id = ?"""
    [row] = project.rows(sql, (timeline_id,)) or [(None,) * 4]
    return dict(zip(("topic_id", "lang", "name", "import_digest"), row, strict=True))


def _holders(project: Project, timeline_id: int) -> list[int]:
    sql = """SELECT id FROM timelines WHERE kind = 'summary' AND import_digest IS :import_digest
             AND (topic_id, lang, name) = (:topic_id, :lang, :name) ORDER BY position, uid"""
    return [found for (found,) in project.rows(sql, _subject(project, timeline_id))]


def paragraphs(project: Project, timeline_id: int) -> list[Entry]:
    found = []
    for holder in _holders(project, timeline_id):
        held = {entry.id: entry for entry in entries.load_entries(project, holder)}
        sql = "SELECT id FROM entries WHERE timeline_id = ? ORDER BY position, uid, text"
        found += [held[entry_id] for (entry_id,) in project.rows(sql, (holder,))]
    return found


def save_paragraphs(project: Project, timeline_id: int, wanted: Sequence[Entry]) -> None:
    """Inside an edit. Those without an id are new, and any that is not among them is deleted."""
    held = {entry.id: entry for entry in paragraphs(project, timeline_id)}
    for entry_id in held.keys() - {entry.id for entry in wanted}:
        entries.delete_entry(project, entry_id)
    for position, entry in enumerate(wanted):
        entry_id = entry.id
        if not entry_id:
            [entry_id] = entries.add_entries(project, _holder(project, timeline_id), [entry])
        elif entry != held[entry_id]:
            entries.update_entry(project, entry)
        project.write("UPDATE entries SET position = ? WHERE id = ?", (position, entry_id))


def _holder(project: Project, timeline_id: int) -> int:
    if holders := _holders(project, timeline_id):
        return holders[0]
    subject = _subject(project, timeline_id)
    topic_id, kind = subject.pop("topic_id"), TimelineKind.SUMMARY
    return timelines.new_timeline(
        project, topic_id, [kind, *subject.values()], kind=kind, **subject
    )


def delete(project: Project, timeline_id: int) -> None:
    """Before the timeline's last run is deleted."""
    for holder in _holders(project, timeline_id):
        timelines.delete_timeline(project, holder)


def rename(project: Project, timeline_id: int, name: str) -> None:
    """Before the draft itself is renamed."""
    sql = "UPDATE timelines SET name = ? WHERE id = ? AND import_digest IS NULL"
    project.write_many(sql, [(name, holder) for holder in _holders(project, timeline_id)])
