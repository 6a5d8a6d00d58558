"""All that a project holds of what is merged, and making its rows agree with its versions."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field

from tlsdesk.store.file.project import Project
from tlsdesk.store.merge import recorder, versions, writers
from tlsdesk.store.merge.kinds import ARTICLE, DATE, KINDS, TOPIC, Values
from tlsdesk.store.merge.variants import variants
from tlsdesk.store.merge.versions import Author, History, Item
from tlsdesk.store.topics import topics

_ORDER = {name: place for place, name in enumerate(KINDS)}


@dataclass(slots=True)
class Contents:
    values: Values
    histories: dict[Item, History]

    @classmethod
    def of(cls, project: Project, edited_articles: Collection[str] = ()) -> "Contents":
        """Of the articles' own values, only those that were edited, here or as named."""
        histories = versions.histories(project, "1")
        keys = {*edited_articles, *(item.key for item in histories if item.kind == ARTICLE.name)}
        values: Values = {}
        for kind in KINDS.values():
            values |= kind.read(project, keys, "key") if kind is ARTICLE else kind.read(project)
        return cls(values, histories)

    def items(self, kind: str) -> list[Item]:
        return [item for item in self.values | self.histories if item.kind == kind]

    def history(self, item: Item) -> History:
        """For an item that was never edited, its one value."""
        firsts = map(KINDS[item.kind].first_version, self.values.get(item, ()))
        return self.histories.get(item) or {first.stamp: first for first in firsts}


@dataclass(slots=True)
class Outcome:
    added: list[Item] = field(default_factory=list)
    changed: list[Item] = field(default_factory=list)
    removed: list[Item] = field(default_factory=list)
    conflicts: list[Item] = field(default_factory=list)
    corrected: set[int] = field(default_factory=set)
    """The articles from which all must be derived again."""


def settle(project: Project, held: Contents, wanted: Contents) -> Outcome:
    """Where `wanted` has a history, that decides. Whatever it does not mention stays."""
    outcome, holders = Outcome(), {0}
    for item in sorted(
        held.values | wanted.values | wanted.histories, key=lambda i: _ORDER[i.kind]
    ):
        kind, mine = KINDS[item.kind], held.values.get(item, [])
        history, standing = wanted.histories.get(item), wanted.values.get(item) or mine
        values = standing
        if item.owner not in holders:
            if mine and not history:  # So that it comes back if its holder does.
                versions.add(project, item, held.history(item).values())
            continue
        if history:
            if history != held.histories.get(item):
                versions.replace(project, item, history)
            found = variants(kind, history)
            shown = found if kind.shows_variants else found[:1]
            values = kind.as_standing([v.value for v in shown if v.value is not None], standing)
            if recorder.note_conflict(project, item, found):
                outcome.conflicts.append(item)
        if values and kind.holds_others:
            holders.add(int(item.key))
        _write(project, item, mine, values, outcome)
    _name_topics(project)
    for item, history in wanted.histories.items():
        if item.owner not in holders and history != held.histories.get(item):
            versions.replace(project, item, history)
    return outcome


def _write(
    project: Project, item: Item, mine: writers.Values, values: writers.Values, outcome: Outcome
) -> None:
    kind = KINDS[item.kind]
    if mine == values:
        return
    old, new = (sorted(json.dumps(kind.essence(v)) for v in each) for each in (mine, values))
    if old == new and all(mine[0].get(f) == values[0].get(f) for f in ("adopted", "position")):
        return
    if kind in (ARTICLE, DATE):
        if not (article_id := writers.article_id_of(project, item.key)):
            return
        outcome.corrected.add(article_id)
    before = project.rows_changed
    # An entry keeps its row, and a rival gets a new one.
    values = sorted(values, key=lambda value: not (mine and kind.same(value, mine[0])))
    kind.write(project, item, values)
    if project.rows_changed != before and old != new:
        listed = outcome.changed if mine and values else outcome.removed if mine else outcome.added
        listed.append(item)


def _name_topics(project: Project) -> None:
    """Two topics may have been given one name. Every desk then renames the same one."""
    sql = "SELECT id, uid, name FROM topics WHERE key = char(10) || uid ORDER BY uid"
    for topic_id, uid, name in project.rows(sql):
        sql = "SELECT id, uid, name FROM topics WHERE key = ?"
        for other in project.rows(sql, (topics.topic_key(name),)):
            loser_id, _, loser_name = max(other, (topic_id, uid, name), key=lambda t: t[1])
            [(item, [before])] = TOPIC.read(project, [loser_id]).items()
            free = topics.free_name(project, loser_name)
            topics.rename_topic(project, loser_id, free)
            step = recorder.Step(item, before, before | {"name": free})
            recorder.add_step(project, step, Author(False, stamp=0, is_repeatable=True))
            name = free if loser_id == topic_id else name
        topics.rename_topic(project, topic_id, name)
