"""Leave a version of each item that an edit changed."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from tlsdesk.store.articles.articles import ids_of
from tlsdesk.store.file.project import Project
from tlsdesk.store.file.row_changes import RowChange, changes_of, revert
from tlsdesk.store.file.uids import clock, derived_uid
from tlsdesk.store.merge import versions
from tlsdesk.store.merge.kinds import ARTICLE, ENTRY, KINDS, TIMELINE, TOPIC, Values
from tlsdesk.store.merge.variants import Variant, variants
from tlsdesk.store.merge.versions import IS_ITEM, Author, Item, Value, Version

_MADE_ALIKE_ELSEWHERE = (
    *("topic", "date", "starred", "excluded", "member"),
    *("keyword", "spelling", "name rule"),
)
"""Another desk may make one of these too, so making it is an edit that must be told apart."""


class Step(NamedTuple):
    item: Item
    before: Value
    after: Value


def record(project: Project, changes: Sequence[RowChange], author: Author) -> Values:
    """After the changes were made, and inside their transaction. Gives the entries whose rivals
    now agree, with what should stand in their place."""
    with _rehearsal(project):
        steps = _steps_back(project, changes)
    picks = {Item(c.row["kind"], c.row["key"], c.row["owner"]): c for c in changes if _is_pick(c)}
    edited = [step for step in steps if step.item not in picks]
    disputed = {
        Item(*row)
        for row in project.rows(
            "SELECT kind, key, owner FROM conflicts WHERE kind = ?", [ENTRY.name]
        )
    }
    _add_steps(project, edited, author)
    for item, change in picks.items():
        taken = [step for step in steps if step.item == item]
        _add_pick(project, item, taken, change, author)
    agreed: Values = {}
    for item in disputed.intersection(step.item for step in edited):
        rows = ENTRY.read(project, [item.key], "key").get(item, [])
        found = variants(ENTRY, versions.history(project, item))
        if len(values := [v.value for v in found if v.value is not None]) < len(rows):
            agreed[item] = ENTRY.as_standing(values, rows)
    return agreed


def replay_journal(project: Project) -> None:
    """Gives an upgraded project the versions of its earlier edits, the same in each copy of it."""
    edits = project.rows("SELECT id, name FROM edits WHERE NOT undone ORDER BY id DESC")
    with _rehearsal(project):
        made = [(edit, _steps_back(project, changes_of(project, edit[0]))) for edit in edits]
        topics = TOPIC.read(project)
        ids = ids_of(project, "SELECT id FROM articles WHERE corrected")
        corrected = ARTICLE.read(project, ids)
        imported = project.rows(
            """SELECT CAST(uid AS TEXT), count(*), min(obtained), max(obtained) FROM topics t
               JOIN topic_articles ON topic_id = t.id JOIN articles a ON a.id = article_id
               GROUP BY uid"""
        )
    for item, [value] in corrected.items():  # Before the journal's first edit.
        versions.add(project, item, [ARTICLE.first_version(value)._replace(by_hand=True)])
    for key, *contents in imported:  # So that a namesake's deletion elsewhere does not take it.
        item = Item(TOPIC.name, key)
        author = Author(False, stamp=derived_uid(*contents), is_repeatable=True)
        add_step(project, Step(item, topics[item][0], topics[item][0]), author)
    for edit, steps in reversed(made):
        _add_steps(project, steps, Author(stamp=derived_uid(*edit), is_repeatable=True))


@contextmanager
def _rehearsal(project: Project) -> Iterator[None]:
    project.write("SAVEPOINT rehearsal")
    project.write("PRAGMA defer_foreign_keys = ON")
    yield
    project.write("ROLLBACK TO rehearsal")
    project.write("RELEASE rehearsal")


def _is_pick(change: RowChange) -> bool:
    return change.table == "conflicts" and change.row["kind"] in KINDS


def _steps_back(project: Project, changes: Sequence[RowChange]) -> list[Step]:
    """Reverts the changes, to see what they did."""
    ids: dict[str, set[int]] = {name: set() for name in KINDS}
    tables = {change.table for change in changes}
    for name, kind in KINDS.items():
        for table in tables & kind.sources.keys():
            column, *watched = kind.sources[table]
            of_table = (c for c in changes if c.table == table)
            ids[name] |= {c.row[column] for c in of_table if not watched or c.alters(*watched)}
    ids = {name: among for name, among in ids.items() if among}
    afters = {name: KINDS[name].read(project, among) for name, among in ids.items()}
    for change in changes:
        revert(project, change, by_force=True)
    steps: list[Step] = []
    come_or_gone: set[int] = set()
    for name, among in ids.items():
        kind, after = KINDS[name], afters[name]
        before = kind.read(project, among)
        for item in before | after:
            if kind.holds_others and not (item in before and item in after):
                come_or_gone.add(int(item.key))
            if item.owner not in come_or_gone:  # Else it only shares its holder's fate.
                # Of an entry's rivals, one that goes is taken first, so that it picks another.
                pairs = zip_longest(before.get(item, ()), after.get(item, ()))
                steps += (
                    Step(item, old, new)
                    for old, new in sorted(pairs, key=lambda pair: pair[1] is not None)
                    if (old != new if kind.holds_others else not kind.same(old, new))
                )
    return steps + touches(project, (step.item for step in steps))


def touches(project: Project, changed: Iterable[Item]) -> list[Step]:
    """For the timelines and topics that hold these items."""
    done, steps = set(changed), list[Step]()
    for holder in ("timeline", "topic"):
        keys = {str(item.owner) for item in done if KINDS[item.kind].owner == holder}
        held = KINDS[holder].read(project, keys, "key") if keys else {}
        steps += (Step(item, value, value) for item, [value] in held.items() if item not in done)
        done |= held.keys()
    return steps


def _add_steps(project: Project, steps: Sequence[Step], author: Author) -> None:
    seen: set[Item] = set()
    for number, step in enumerate(steps):
        again = replace(author, stamp=author.stamp + number) if step.item in seen else author
        seen.add(step.item)
        add_step(project, step, again)


def add_step(project: Project, step: Step, author: Author) -> None:
    item, before, after = step
    kind = KINDS[item.kind]
    if not (heads := versions.heads(project, item)):
        # Not in an upgrade: another copy's journal may no longer reach back to a timeline's making.
        is_new_timeline = kind is TIMELINE and not author.is_repeatable
        is_made_alike = is_new_timeline or item.kind in _MADE_ALIKE_ELSEWHERE
        if before is None and not (author.by_hand and is_made_alike):
            return
        versions.add(project, item, [first := kind.first_version(before)])
        heads = {first.stamp: 0}
    parents = frozenset(heads)
    is_forked = len(heads) > 1 or (kind.shows_variants and before is None)
    if is_forked:
        parents, after = _followed(project, step)
    is_touch = before == after and not is_forked
    _add(project, item, parents, after, max(heads.values()), author, is_touch=is_touch)
    if is_forked:
        note_conflict(project, item, variants(kind, versions.history(project, item)))


def _followed(project: Project, step: Step) -> tuple[frozenset[int], Value]:
    """An edit follows only the variant that it was made in, so that no other is lost unseen."""
    item, before, after = step
    kind = KINDS[item.kind]
    found = variants(kind, versions.history(project, item))
    if not kind.shows_variants:
        return (_all_heads(found) if after is None else found[0].heads), after
    own = next((variant for variant in found if kind.same(variant.value, before)), None)
    if own is None and before is None:  # Undo has put a rival back.
        return frozenset(), after
    own = own or found[0]
    rivals = [variant for variant in found if variant != own and variant.value is not None]
    if after is None and rivals:  # To delete one of two is to pick the other.
        return own.heads | rivals[0].heads, rivals[0].value
    return own.heads, after


def _all_heads(found: Sequence[Variant]) -> frozenset[int]:
    return frozenset[int]().union(*(variant.heads for variant in found))


def _add_pick(
    project: Project, item: Item, steps: Sequence[Step], change: RowChange, author: Author
) -> None:
    kind, heads = KINDS[item.kind], versions.heads(project, item)
    latest = max(heads.values(), default=0)
    shown: list[Value] = [*kind.read(project, [item.key], "key").get(item, [])] or [None]
    if change.after:  # The pick is undone, and the others come back with no past.
        others = (v for v in json.loads(change.row["choices"]) if not kind.same(v, shown[0]))
        for number, value in enumerate(others, 1):
            rival = replace(author, stamp=author.stamp + number)
            _add(project, item, frozenset(), value, latest, rival)
    _add(project, item, frozenset(heads), shown[0], clock(latest) + 1, author)
    _add_steps(project, [] if steps else touches(project, [item]), author)
    note_conflict(project, item, variants(kind, versions.history(project, item)))


def _add(
    project: Project,
    item: Item,
    parents: frozenset[int],
    value: Value,
    latest: int,
    author: Author,
    *,
    is_touch: bool = False,
) -> None:
    stamp, time, after = author.stamp, clock(latest), tuple(sorted(parents))
    if author.is_repeatable:
        stamp, time = derived_uid(stamp, after, KINDS[item.kind].first_stamp(value)), latest + 1
    new = Version(stamp, after, value, time, author.by_hand, is_touch, author.import_id)
    versions.add(project, item, [new])


def note_conflict(project: Project, item: Item, found: Sequence[Variant]) -> bool:
    """True if it is in a conflict that it was not in before."""
    held = project.value(f"SELECT choices FROM conflicts WHERE {IS_ITEM}", item)
    choices = json.dumps([variant.value for variant in found], ensure_ascii=False)
    if len(found) < 2 and held:
        project.write(f"DELETE FROM conflicts WHERE {IS_ITEM}", item)
    elif len(found) > 1 and held:
        project.write(f"UPDATE conflicts SET choices = ? WHERE {IS_ITEM}", (choices, *item))
    elif len(found) > 1:
        project.write("INSERT INTO conflicts VALUES (NULL, ?, ?, ?, ?)", (*item, choices))
    return len(found) > 1 and not held
