"""A run or a summary that one desk added takes the name that the other gave its timeline."""

from collections.abc import Iterator
from typing import Any

from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.store.file.uids import derived_uid
from tlsdesk.store.merge.contents import Contents
from tlsdesk.store.merge.kinds import TIMELINE
from tlsdesk.store.merge.variants import variants
from tlsdesk.store.merge.versions import Item, Version


def follow_names(pooled: Contents, ours: Contents, theirs: Contents, import_id: int) -> None:
    """Whichever desk merges, it adds the same version."""
    for side, other in ((ours, theirs), (theirs, ours)):
        for item, name in _renamed(pooled, side, set(other.items(TIMELINE.name))):
            history = pooled.history(item)
            if side is theirs:
                history = {s: v._replace(import_id=import_id) for s, v in history.items()}
            value, heads = variants(TIMELINE, history)[0]
            parents = tuple(sorted(heads))
            stamp = derived_uid(name, *parents)
            clock = 1 + max(version.clock for version in history.values())
            value = value and value | {"name": name}
            renamed = Version(stamp, parents, value, clock, import_id=import_id)
            pooled.histories[item] = history | {stamp: renamed}


def _renamed(pooled: Contents, side: Contents, shared: set[Item]) -> Iterator[tuple[Item, str]]:
    """What only this side has of a timeline whose other runs now go by another name."""
    held = {item: value for item, [value, *_] in side.values.items() if item.kind == TIMELINE.name}

    def series(item: Item) -> tuple[Any, ...]:
        return item.owner, held[item]["lang"], held[item]["name"]

    names: dict[tuple[Any, ...], str] = {}
    for item in sorted(held.keys() & shared, key=lambda i: (held[i]["position"], i)):
        if held[item]["kind"] == TimelineKind.DRAFT:
            [(value, _), *rivals] = variants(TIMELINE, pooled.history(item))
            if value and not rivals:
                names[series(item)] = value["name"]
    for item in held.keys() - shared:
        value = held[item]
        is_summary = value["kind"] == TimelineKind.SUMMARY and not value["import_digest"]
        name = names.get(series(item), str(value["name"]))
        if (is_summary or value["kind"] == TimelineKind.DRAFT) and name != value["name"]:
            yield item, name
