"""Who reported each entry of a timeline."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.support import Nearby, Reporting
from tlsdesk.domain.timeline.timelines import Entry, Timeline
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import unit_rows
from tlsdesk.store.articles.nearby import nearby, sample_vectors
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import topics
from tlsdesk.store.topics.keywords import excluded_by_keywords
from tlsdesk.timeline.support import reports_on


def reporting(project: Project, timeline: Timeline, progress: Progress) -> dict[int, Reporting]:
    """By entry id."""
    topic = next((t for t in topics.all_topics(project) if t.name == timeline.topic), None)
    if topic is None:
        raise InputError(f"The topic {timeline.topic} is no longer in the project")
    sample = sample_vectors(project, topic.id)
    centre = np.zeros(builtin_encoder().dimensions, np.float32)
    if sample:
        centre = unit_rows(from_bytes(sample).mean(axis=0)[None])[0]
    around = lru_cache(1)(
        partial(nearby, project, topic.id, excluded_by_keywords(project, topic.id))
    )

    def cases() -> Iterator[tuple[Entry, Nearby]]:
        for done, entry in enumerate(timeline.entries):
            progress("Comparing languages", done, len(timeline.entries))
            yield entry, around(entry.day, entry.when.last_day)

    found = reports_on(cases(), list(topic.articles_by_language), centre)
    return dict(zip((entry.id for entry in timeline.entries), found, strict=True))
