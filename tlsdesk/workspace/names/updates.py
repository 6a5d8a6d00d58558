"""Make a topic's list of names again, when its articles, the rules or the lists have changed."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, count

import numpy as np

from tlsdesk.analysis.articles import current_versions
from tlsdesk.domain.progress import Progress
from tlsdesk.names.topic import VERSION, ArticleFinds, TopicNames, topic_names
from tlsdesk.store.articles.index import stamp_of
from tlsdesk.store.file.connections import is_read_only
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import lists, spellings
from tlsdesk.store.names.rules import read_rules
from tlsdesk.workspace.articles.annotations import retag

_STEPS_A_REPORT = 200


def update(project: Project, topic_id: int, progress: Progress) -> bool:
    """False if there was nothing to do, or the project is read-only."""
    rules = list(read_rules(project, topic_id).values())
    made_with = stamp_of(json.dumps([VERSION, current_versions(), rules]))
    if lists.is_current(project, topic_id, made_with) or (
        project.has_file and is_read_only(project.path)
    ):
        return False
    retag(project, progress)
    steps = count()

    def pause() -> None:
        if next(steps) % _STEPS_A_REPORT == 0:
            progress("Finding names", 0, 0)

    while True:
        with project.transaction():
            read_at = lists.revision(project, topic_id)
        articles = map(ArticleFinds._make, lists.finds(project, topic_id, progress))
        read = partial(lists.text_and_prose, project)
        rows = _rows(topic_id, topic_names(topic_id, articles, read, rules, pause))
        with project.transaction():
            if lists.replace(project, topic_id, rows, read_at, made_with):
                return True


def _rows(topic_id: int, found: TopicNames) -> lists.Rows:
    by_name = found.mentions[np.argsort(found.mentions[:, 3], kind="stable")][:, [3, 0]]
    names = [
        lists.name_row(found.names[rank], rank, Counter(ids[:, 0].tolist()))
        for rank, ids in _runs(by_name)
    ]
    mentions = [lists.mentions_row(i, topic_id, each.tolist()) for i, each in _runs(found.mentions)]
    spelled = (spellings.rows(name, rank) for rank, name in enumerate(found.names))
    return lists.Rows(names, mentions, sorted(chain.from_iterable(spelled)))


def _runs(rows: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Of rows sorted by their first column: each of its values, with the rest of its rows."""
    values, starts = np.unique(rows[:, 0], return_index=True)
    return zip(values.tolist(), np.split(rows[:, 1:], starts[1:]), strict=False)
