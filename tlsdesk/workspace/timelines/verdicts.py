"""What the analyst has rejected or reworded, anywhere in a topic."""

from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, TimelineKind
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import entries, timelines
from tlsdesk.store.topics import topics


def judged_entries(project: Project, timeline: Timeline) -> list[Entry]:
    """From the project, since an extract of a timeline has lost them. The latest verdict holds."""
    topic_id = topics.find_topic(project, timeline.topic)
    headers = timelines.timeline_headers(project, topic_id=topic_id) if topic_id else []
    latest: dict[int, Entry] = {}
    for lang in {header.lang for header in headers if header.kind == TimelineKind.DRAFT}:
        for entry in entries.revised_entries(project, topic_id or 0, lang):
            latest.setdefault(entry.origin, entry)
    ids = {timeline.id, *(h.id for h in headers if h.kind == TimelineKind.GROUND_TRUTH)}
    found = [*latest.values(), *(e for i in ids for e in entries.load_entries(project, i))]
    return [entry for entry in found if entry.edited or entry.status == Status.REJECTED]
