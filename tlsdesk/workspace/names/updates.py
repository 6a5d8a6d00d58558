"""Bring a topic's names up to date, when its articles, the rules or the lists have changed."""

import json
from collections.abc import Sequence
from functools import partial

from tlsdesk.analysis.articles import current_versions
from tlsdesk.domain.corpus.names import NameRule
from tlsdesk.domain.progress import Progress
from tlsdesk.names.topic import VERSION
from tlsdesk.store.articles.index import stamp_of
from tlsdesk.store.file.connections import is_read_only
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import lists
from tlsdesk.store.names.rules import read_rules
from tlsdesk.store.topics.topics import all_topics
from tlsdesk.system.processes import without_collecting
from tlsdesk.workspace.articles.annotations import retag
from tlsdesk.workspace.names import listing
from tlsdesk.workspace.project.worker import LARGE_TOPIC, in_worker

_FEW_MORE = 0.05
"""So many more articles only extend a large topic's list."""


def update(project: Project, topic_id: int, progress: Progress) -> bool:
    """False if there was nothing to do, or the project is read-only."""
    rules = list(read_rules(project, topic_id).values())
    stamp = stamp_of(json.dumps([VERSION, current_versions(), rules]))
    if lists.is_current(project, topic_id, stamp) or (
        project.has_file and is_read_only(project.path)
    ):
        return False
    retag(project, progress)
    size = sum(topic.article_count for topic in all_topics(project) if topic.id == topic_id)
    if size > LARGE_TOPIC:
        work = partial(_update, topic_id, rules, stamp, int(size * _FEW_MORE))
        in_worker(project, work, progress, listing.STAGE)
    else:
        _update(topic_id, rules, stamp, 0, project, progress)
    return True


@without_collecting()
def _update(
    topic_id: int,
    rules: Sequence[NameRule],
    stamp: str,
    most_added: int,
    project: Project,
    progress: Progress,
) -> None:
    """Again, if what it read has changed before it could write."""
    if most_added and project.has_file:
        lists.spare_memory(project)
    while True:
        with project.transaction():
            read_at = lists.revision(project, topic_id)
            state = lists.state(project, topic_id)
            added = lists.additions(project, topic_id, stamp, most_added)
        if added:
            rows = listing.added_rows(project, topic_id, added, rules, progress)
            with project.transaction():
                if lists.state(project, topic_id) == state:
                    return lists.extend(project, topic_id, rows)
        else:
            rows = listing.all_rows(project, topic_id, rules, progress)
            with project.transaction():
                if lists.replace(project, topic_id, rows, read_at, stamp):
                    return None
