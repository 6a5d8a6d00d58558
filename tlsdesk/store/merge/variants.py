"""What an item's versions come to. It depends on them alone, so all desks that hold them agree.

Versions made side by side are combined part by part, against the last one that both had seen.
Where both changed one part, each stays a variant: a conflict, until the analyst picks.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tlsdesk.store.file.uids import derived_uid
from tlsdesk.store.merge.versions import History, Value, Version


@dataclass(frozen=True, kw_only=True)
class Shape:
    parts: tuple[tuple[str, ...], ...] = ()
    """Fields that change together. Any others follow along, and never conflict."""
    holds_others: bool = False
    """Any work inside it conflicts with deleting it."""
    shows_variants: bool = False
    """Each variant stands in the project, as its desk had it."""
    revision: str = ""
    """A field that each edit renews, which tells a copy from a value that came round again."""
    later_fields: tuple[str, ...] = ()
    """Added by a later format. While they are empty, an item keeps the stamp that it had before."""

    def essence(self, value: Value) -> list[Any] | None:
        if value is None:
            return None
        names = (name for part in self.parts for name in part)
        known = [value[name] for name in names if name not in self.later_fields]
        return known + [[name, value[name]] for name in self.later_fields if value[name]]

    def same(self, one: Value, other: Value) -> bool:
        return self.essence(one) == self.essence(other)

    def first_stamp(self, value: Value) -> int:
        """Of the item as it was before any edit, which every copy of it can work out."""
        return derived_uid(json.dumps(self.essence(value)), *filter(None, [self.revised(value)]))

    def revised(self, value: Value) -> Any:
        return value and value.get(self.revision)


class Variant(NamedTuple):
    value: Value
    heads: frozenset[int]


class _Unknown(dict[str, Any]):
    """A base from which everything differs."""

    def get(self, *_: Any) -> object:
        return object()


def variants(shape: Shape, history: History) -> list[Variant]:
    """The one to show first: the latest that is not a deletion."""
    history = _grafted(shape, history)
    return _Resolver(shape, history).variants(_latest(history, history))


def _grafted(shape: Shape, history: History) -> History:
    """A line that a run carried into a new draft follows the version that it was copied from."""
    for first in sorted(v for v in history.values() if not v.clock and shape.revised(v.value)):
        copied = (
            stamp
            for stamp, version in history.items()
            if shape.revised(version.value) == shape.revised(first.value)
            and shape.same(version.value, first.value)
            and first.stamp not in ancestry(history, [stamp])
        )
        if source := min(copied, key=lambda s: (history[s].clock, s), default=None):
            history = history | {first.stamp: first._replace(parents=(source,))}
    return history


def ancestry(history: History, stamps: Iterable[int]) -> set[int]:
    found, waiting = set[int](), list(stamps)
    while waiting:
        if (stamp := waiting.pop()) not in found:
            found.add(stamp)
            waiting += history[stamp].parents
    return found


def _latest(history: History, stamps: Iterable[int]) -> frozenset[int]:
    return frozenset(stamps).difference(*(history[stamp].parents for stamp in stamps))


class _Resolver:
    def __init__(self, shape: Shape, history: History) -> None:
        self._shape, self._history = shape, history
        self._known: dict[frozenset[int], list[Variant]] = {}

    def variants(self, heads: frozenset[int]) -> list[Variant]:
        if heads not in self._known:
            found: list[Variant] = []
            for stamp in sorted(heads, key=lambda s: (self._history[s].clock, s), reverse=True):
                self._join(found, Variant(self._history[stamp].value, frozenset([stamp])))
            self._known[heads] = sorted(found, key=lambda variant: variant.value is None)
        return self._known[heads]

    def _join(self, found: list[Variant], new: Variant) -> None:
        for at, held in enumerate(found):
            ours, theirs = held.value, new.value
            if ours != theirs:
                ours, theirs = self._combined(self._base(held.heads, new.heads), ours, theirs)
            if self._shape.same(ours, theirs):
                found[at] = Variant(ours, held.heads | new.heads)
                return
            if not self._shape.shows_variants:
                found[at], new = held._replace(value=ours), new._replace(value=theirs)
        found.append(new)

    def _base(self, left: frozenset[int], right: frozenset[int]) -> Value:
        sides = ancestry(self._history, left), ancestry(self._history, right)
        if common := sides[0] & sides[1]:
            found = self.variants(_latest(self._history, common))
            return found[0].value if len(found) == 1 else _Unknown()
        firsts = [v for s in sorted(sides[0] | sides[1]) if not (v := self._history[s]).clock]

        def is_known_to_both(first: Version) -> bool:
            other = (self._history[stamp].value for stamp in sides[first.stamp in sides[0]])
            return any(self._shape.same(first.value, value) for value in other)

        # With no shared past: one desk made it itself, or went on from what the other once had, or
        # else whatever the machine made yields.
        bases = [
            *(first for first in firsts if first.value is None),
            *filter(is_known_to_both, firsts),
            *(first for first in firsts if not first.by_hand and first.stamp in left | right),
            *(first for first in firsts if not first.by_hand),
        ]
        return bases[0].value if bases else _Unknown()

    def _combined(self, base: Value, ours: Value, theirs: Value) -> tuple[Value, Value]:
        """Each with the changes that only the other made."""
        shape = self._shape
        if ours is None or theirs is None:
            alive = theirs if ours is None else ours
            if base is None:
                return alive, alive
            is_idle = not isinstance(base, _Unknown) and shape.same(base, alive)
            return (None, None) if is_idle and not shape.holds_others else (ours, theirs)
        base = {} if base is None else base
        ours, theirs = dict(ours), dict(theirs)
        followers = [(name,) for name in ours if not any(name in part for part in shape.parts)]
        for part in (*shape.parts, *followers):
            if all(ours[name] == base.get(name) for name in part):
                ours |= {name: theirs[name] for name in part}
            elif all(theirs[name] == base.get(name) for name in part):
                theirs |= {name: ours[name] for name in part}
            elif part in followers:
                ours[part[0]] = theirs[part[0]] = _pooled(ours[part[0]], theirs[part[0]])
        return ours, theirs


def _pooled(one: Any, other: Any) -> Any:
    if isinstance(one, list):
        return sorted({*one, *other})
    if isinstance(one, dict):
        return other | one
    return one if other is None else other if one is None else max(one, other)
