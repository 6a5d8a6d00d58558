"""What the analyst has rejected or reworded, anywhere in a topic."""

from dataclasses import replace

from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, TimelineKind, latest_runs
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import entries, timelines
from tlsdesk.store.topics import topics


def judged_entries(project: Project, timeline: Timeline) -> list[Entry]:
    """From the project, since an extract of a timeline has lost them. The latest verdict holds.

    What another named draft rejects may only be beside its point, so that does not count.
    """
    topic_id = topics.find_topic(project, timeline.topic)
    kinds = TimelineKind.DRAFT, TimelineKind.GROUND_TRUTH, TimelineKind.BRIEFING
    headers = (
        timelines.timeline_headers(project, topic_id=topic_id, kinds=kinds) if topic_id else []
    )
    found = []
    for header in latest_runs(headers):
        if header.kind == TimelineKind.DRAFT:
            runs = [run.id for run in headers if run.is_run_with(header)]
            held = {e.origin: e for e in reversed(entries.revised_entries(project, runs))}.values()
            counts = not header.name or timeline.id in runs or timeline.name == header.truth_name
            found += [e if counts else replace(e, status=Status.PROPOSED) for e in held]
    ids = {timeline.id, *(h.id for h in headers if h.kind != TimelineKind.DRAFT)}
    found += (entry for i in ids for entry in entries.load_entries(project, i))
    return [entry for entry in found if entry.edited or entry.status == Status.REJECTED]
