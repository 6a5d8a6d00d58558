"""An edit to a draft's line reaches the same line in later drafts, whichever desk made them."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import Any

from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.store.merge.contents import Contents
from tlsdesk.store.merge.kinds import ENTRY, TIMELINE
from tlsdesk.store.merge.variants import variants
from tlsdesk.store.merge.versions import History, Item


def spread(pooled: Contents, changed: Collection[Item], import_id: int | None) -> None:
    """The later line takes the earlier one's versions, so its own edits are weighed as in any
    merge. Only where some run of the same timeline has changed."""
    series: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
    for item in pooled.items(TIMELINE.name):
        draft = variants(TIMELINE, pooled.history(item))[0].value
        if draft and draft["kind"] == TimelineKind.DRAFT:
            runs = series[item.owner, draft["lang"], draft["name"]]
            runs.append((draft["position"], int(item.key)))
    lines: dict[int, list[Item]] = defaultdict(list)
    for item in pooled.items(ENTRY.name):
        lines[item.owner].append(item)
    stirred = {item.owner for item in changed if item.kind == ENTRY.name}
    for drafts in series.values():
        if not stirred.isdisjoint(uid for _, uid in drafts):
            _spread_along(pooled, [lines[uid] for _, uid in sorted(drafts)], import_id)


def _spread_along(pooled: Contents, drafts: list[list[Item]], import_id: int | None) -> None:
    earlier: dict[Hashable, History] = {}
    for lines in drafts:
        edited: dict[Hashable, History] = {}
        for item in sorted(lines):
            history = pooled.history(item)
            known = (earlier[mark] for mark in _marks(history) if mark in earlier)
            if news := {s: v for s, v in next(known, {}).items() if s not in history}:
                taken = {stamp: v._replace(import_id=import_id) for stamp, v in news.items()}
                history = pooled.histories[item] = history | taken
            shown = variants(ENTRY, history)[0].value
            if shown and shown["revised"]:
                edited |= dict.fromkeys(_marks(history), history)
        earlier |= edited


def _marks(history: History) -> list[Hashable]:
    """As in a new run: where a line came from, or else the day and sentence that it stood on."""
    values: list[dict[str, Any]] = [v.value for v in history.values() if v.value]
    origins = {value["origin"] for value in values if value["origin"]}
    proposals = {
        (v["drafted_day"] or v["day"], v["citations"][0][1] if v["citations"] else v["text"])
        for v in values
    }
    return [*sorted(origins), *sorted(proposals)]
