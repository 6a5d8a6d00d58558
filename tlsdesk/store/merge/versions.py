"""Each edited item's versions. One that was never edited has none."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tlsdesk.store.file.project import Project
from tlsdesk.store.file.uids import derived_uids, random_uid

Value = dict[str, Any] | None
"""None where the item is not there."""

IS_ITEM = "kind = ? AND key = ? AND owner = ?"


class Item(NamedTuple):
    """What is merged as one: a topic, an entry, an article's star. The same on every desk."""

    kind: str
    key: str
    owner: int = 0
    """The uid of the topic or timeline that holds it."""


class Version(NamedTuple):
    stamp: int
    parents: tuple[int, ...]
    """The versions that its author had before them."""
    value: Value
    clock: int = 0
    """0 for the item as it was before any edit."""
    by_hand: bool = False
    is_touch: bool = False
    """It has its parent's value, and says that something inside the item changed."""
    import_id: int | None = None
    """Of the import or merge that brought it to this project."""


History = dict[int, Version]


@dataclass(frozen=True, slots=True)
class Author:
    """Of one edit. All its versions bear one stamp, so a line's copies share their history."""

    by_hand: bool = True
    import_id: int | None = None
    stamp: int = field(default_factory=random_uid)
    is_repeatable: bool = False
    """Any desk would make the same edit, and must give it the same stamp and clock."""


def histories(project: Project, condition: str, *given: object) -> dict[Item, History]:
    found: dict[Item, History] = defaultdict(dict)
    for kind, key, owner, stamp, parents, value, clock, by_hand, import_id in project.rows(
        f"""SELECT kind, key, owner, stamp, parents, value, clock, by_hand, import_id
            FROM versions WHERE {condition} ORDER BY clock""",
        given,
    ):
        held, parents = found[Item(kind, key, owner)], tuple(json.loads(parents))
        read = held[parents[0]].value if value is None else json.loads(value)
        held[stamp] = Version(stamp, parents, read, clock, bool(by_hand), value is None, import_id)
    return dict(found)


def history(project: Project, item: Item) -> History:
    return histories(project, IS_ITEM, *item).get(item, {})


def heads(project: Project, item: Item) -> dict[int, int]:
    """The clock of each version that none has followed."""
    sql = f"SELECT stamp, clock FROM versions INDEXED BY heads WHERE {IS_ITEM} AND is_head"
    return dict(project.rows(sql, item))


def add(project: Project, item: Item, new: Iterable[Version]) -> None:
    """The earliest first."""
    for stamp, parents, value, clock, by_hand, is_touch, import_id in new:
        written = None if is_touch else json.dumps(value, ensure_ascii=False)
        project.write(
            "INSERT OR IGNORE INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
            (*item, stamp, json.dumps(parents), written, clock, by_hand, import_id),
        )
        for parent in parents:
            sql = f"UPDATE versions SET is_head = 0 WHERE {IS_ITEM} AND stamp = ?"
            project.write(sql, (*item, parent))


def replace(project: Project, item: Item, whole: History) -> None:
    project.write(f"DELETE FROM versions WHERE {IS_ITEM}", item)
    add(project, item, sorted(whole.values(), key=lambda version: version.clock))


def was_edited(project: Project, item: Item) -> bool:
    sql = f"SELECT 1 FROM versions WHERE {IS_ITEM} AND by_hand AND clock LIMIT 1"
    return bool(project.value(sql, item))


def was_deleted(project: Project, item: Item) -> bool:
    """By an analyst, and last of all."""
    sql = f"""SELECT min(by_hand AND value IS 'null') FROM versions INDEXED BY heads
              WHERE {IS_ITEM} AND is_head"""
    return bool(project.value(sql, item))


def unused_uid(project: Project, table: str, *seed: object) -> int:
    """For a topic or a timeline. A deleted one keeps its uid."""
    sql = f"""SELECT 1 FROM {table} WHERE uid = :uid UNION ALL
              SELECT 1 FROM versions WHERE kind = :kind AND key = CAST(:uid AS TEXT) LIMIT 1"""
    kind = table.removesuffix("s")
    return next(u for u in derived_uids(*seed) if not project.value(sql, {"uid": u, "kind": kind}))
