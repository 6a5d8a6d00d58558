"""Know another project's items as ours where they go by other keys.

That is so for an article that was imported wrongly and mended, for a ground truth that two desks
came by separately before they had uids, and for all that is merged into one named topic.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.store.file.uids import derived_uid
from tlsdesk.store.merge.contents import Contents
from tlsdesk.store.merge.kinds import ENTRY, TIMELINE, TOPIC
from tlsdesk.store.merge.versions import Item, Value

_ROW_NUMBERS = 10**12
"""An entry from before uids has its row's number for a position, and a later one a clock's time."""
Marks = Callable[[Contents, Item], Iterable[Hashable]]


class Alignment:
    def __init__(self, article_keys: dict[str, str], into_topic: int | None) -> None:
        self._articles, self._topic = article_keys, into_topic
        self._timelines: dict[int, int] = {}
        self._entries: dict[Item, Item] = {}

    def aligned(self, ours: Contents, theirs: Contents) -> Contents:
        if self._topic:
            moved = (item for item in theirs.items(TIMELINE.name) if item.owner != self._topic)
            self._timelines = {int(i.key): derived_uid(self._topic, i.key) for i in moved}
        so_far = self._renamed(theirs)
        pairs = _namesakes(ours, so_far, TIMELINE.name, _timeline_marks(ours, so_far))
        found = {int(their.key): int(our.key) for their, our in pairs}
        self._timelines = found | {old: found.get(new, new) for old, new in self._timelines.items()}
        twins = set(found.values())

        def entry_marks(contents: Contents, item: Item) -> Iterator[Hashable]:
            for value in _ever(contents, item):
                if item.owner in twins or value["position"] < _ROW_NUMBERS:
                    yield item.owner, value["day"], value["text"]

        self._entries = dict(_namesakes(ours, self._renamed(theirs), ENTRY.name, entry_marks))
        return self._renamed(theirs)

    def item(self, item: Item) -> Item:
        kind, key, owner = item
        if kind == ENTRY.name:
            item = Item(kind, key, self._timelines.get(owner, owner))
            return self._entries.get(item, item)
        if kind == TIMELINE.name:
            key = str(self._timelines.get(int(key), key))
        elif (stem := key.partition("/")[0]) in self._articles:
            key = self._articles[stem] + key.removeprefix(stem)
        return Item(kind, key, owner and (self._topic or owner))

    def _renamed(self, theirs: Contents) -> Contents:
        if not (self._articles or self._topic or self._timelines or self._entries):
            return theirs

        def is_poured(item: Item) -> bool:
            """Into one topic, where the histories of several topics' items would mix."""
            is_theirs = item.kind == TOPIC.name or item.owner not in (0, self._topic)
            return bool(self._topic) and is_theirs and item.kind not in (TIMELINE.name, ENTRY.name)

        return Contents(
            {
                self.item(item): [self._value(value) or value for value in values]
                for item, values in theirs.values.items()
                if not (self._topic and item.kind == TOPIC.name)
            },
            {
                self.item(item): {
                    s: v._replace(value=self._value(v.value)) for s, v in held.items()
                }
                for item, held in theirs.histories.items()
                if not is_poured(item)
            },
        )

    def _value(self, value: Value) -> Value:
        if not (value and value.get("citations") and self._articles):
            return value
        cited = [[self._articles.get(key, key), quote] for key, quote in value["citations"]]
        return value | {"citations": cited}


def _ever(contents: Contents, item: Item) -> list[dict[str, Any]]:
    past = (version.value for version in contents.histories.get(item, {}).values())
    return [*contents.values.get(item, ()), *filter(None, past)]


def _timeline_marks(*both: Contents) -> Marks:
    entries: dict[tuple[int, str], list[Item]] = defaultdict(list)
    for contents in both:
        for item in contents.items(ENTRY.name):
            entries[id(contents), str(item.owner)].append(item)

    def marks(contents: Contents, item: Item) -> Iterator[Hashable]:
        for value in _ever(contents, item)[:1]:
            if value["kind"] == TimelineKind.GROUND_TRUTH and value["import_digest"]:
                yield item.owner, value["lang"], value["import_digest"]
            if value["kind"] == TimelineKind.GROUND_TRUTH:
                lines = (v for e in entries[id(contents), item.key] for v in _ever(contents, e))
                yield from ((item.owner, value["created"], v["day"], v["text"]) for v in lines)

    return marks


def _namesakes(
    ours: Contents, theirs: Contents, kind: str, marks: Marks
) -> Iterator[tuple[Item, Item]]:
    """Among the items that only one side has heard of, the pairs that share a mark."""
    mine, others = set(ours.items(kind)), set(theirs.items(kind))
    unpaired = mine - others
    marked: dict[Hashable, list[Item]] = defaultdict(list)
    for item in sorted(unpaired):
        for mark in marks(ours, item):
            marked[mark].append(item)
    for item in sorted(others - mine) if marked else ():
        alike = (our for mark in marks(theirs, item) for our in marked.get(mark, ()))
        if found := next((our for our in alike if our in unpaired), None):
            unpaired.remove(found)
            yield item, found
