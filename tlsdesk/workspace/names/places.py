"""Which names a timeline holds, and the places of a topic or a timeline, on a map."""

from collections import Counter
from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleOrder
from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.domain.drawings import PAPER, Frame, Inks, Map, Place
from tlsdesk.domain.timeline.timelines import Status, Timeline
from tlsdesk.store.articles import lists
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import names
from tlsdesk.workspace.names.edits import NameEdits
from tlsdesk.workspace.names.entries import entry_names

_MOST_PLACES = 2000


class Places(NameEdits):
    def entry_names(self, timeline: Timeline, *, as_stored: bool = False) -> dict[int, set[int]]:
        """For each entry's id, the ids of the names that it holds."""
        found = entry_names(self._project, self._named_topic(timeline.topic, as_stored), timeline)
        return {entry.id: ids for entry, ids in zip(timeline.entries, found, strict=True)}

    def places(
        self,
        of: Timeline | str | None = None,
        *,
        start: date | None = None,
        end: date | None = None,
        as_stored: bool = False,
    ) -> list[Place]:
        """The located places of a topic or a timeline, with how many of the period's articles or
        entries name each, the most first. Rejected entries are left out."""
        period = ArticleFilter(start=start, end=end)
        if isinstance(of, Timeline):
            first, last = period.start or date.min, period.end or date.max
            within = (e for e in of.entries if e.day <= last and first <= e.when.last_day)
            shown = replace(of, entries=tuple(e for e in within if e.status != Status.REJECTED))
            return timeline_places(self._project, self._named_topic(of.topic, as_stored), shown)
        topic_id, project = self._named_topic(of, as_stored), self._project
        order = ArticleOrder.PUBLISHED
        ids = set(lists.article_ids(project, topic_id, "", period, order, descending=False))
        held = names.names(project, topic_id, NameKind.PLACE, "", _MOST_PLACES, hidden=False)
        return _located(
            [(name, len(ids.intersection(names.mention_counts(project, name)))) for name in held]
        )

    def draw_map(
        self, places: list[Place], size: tuple[int, int], frame: Frame | None, inks: Inks = PAPER
    ) -> Map:
        from tlsdesk.export.report.maps import draw_map

        return draw_map(places, size, frame, inks)


def timeline_places(project: Project, topic_id: int, timeline: Timeline) -> list[Place]:
    counts = Counter(i for ids in entry_names(project, topic_id, timeline) for i in ids)
    held = ((names.name(project, topic_id, i), count) for i, count in counts.items())
    return _located([(name, count) for name, count in held if name])


def _located(counted: list[tuple[Name, int]]) -> list[Place]:
    places = (
        Place(name, name.name, count, name.lat, name.lon)
        for name, count in counted
        if count and name.lat is not None and name.lon is not None
    )
    return sorted(places, key=lambda place: (-place.weight, -place.name.weight, place.label))
