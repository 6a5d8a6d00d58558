"""The analyst's rules for a topic's names.

A rule's key is the same on every desk. That of a merge or a split is the time it was made, since
their order matters. That of any other is its spelling, so two desks that rename one name conflict.
"""

import json
from collections.abc import Callable, Iterable

from tlsdesk.domain.corpus.names import NameRule
from tlsdesk.store.file.project import Project
from tlsdesk.store.file.uids import clock
from tlsdesk.store.merge import recorder, versions
from tlsdesk.store.merge.kinds import NAME_RULE
from tlsdesk.store.merge.variants import variants
from tlsdesk.store.merge.versions import Value
from tlsdesk.store.names.spellings import key_of

_REGROUPING = ("merge", "split")


def read_rules(project: Project, topic_id: int) -> dict[int, NameRule]:
    """By id, in the order in which they apply: digits sort first, so merges and splits do."""
    sql = "SELECT id, action, spellings, value FROM name_rules WHERE topic_id = ? ORDER BY key"
    return {
        rule_id: NameRule(action, tuple(json.loads(spellings)), value)
        for rule_id, action, spellings, value in project.rows(sql, (topic_id,))
    }


def add_rule(project: Project, topic_id: int, rule: NameRule) -> None:
    key = f"{rule.action}/{key_of(rule.spellings[0])}"
    if rule.action in _REGROUPING:
        latest = project.value("SELECT max(CAST(key AS INTEGER)) FROM name_rules")
        key = f"{clock(latest):020}/{rule.action}"
    project.write(
        """INSERT INTO name_rules (topic_id, key, action, spellings, value) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (topic_id, key) DO UPDATE SET value = excluded.value""",
        (topic_id, key, rule.action, json.dumps(rule.spellings, ensure_ascii=False), rule.value),
    )


def delete_rules(project: Project, ids: Iterable[int]) -> None:
    project.write_many("DELETE FROM name_rules WHERE id = ?", zip(ids))


def forget_spellings(project: Project, is_gone: Callable[[str], bool]) -> None:
    """From every rule and its past. A rule that is left with no spelling goes."""

    def cleaned(value: Value) -> Value:
        kept = [each for each in value["spellings"] if not is_gone(each)] if value else []
        return value | {"spellings": kept} if value and kept else None

    for item, [value] in NAME_RULE.read(project).items():
        if (left := cleaned(value)) != value:
            NAME_RULE.write(project, item, [left] if left else [])
    for item, history in versions.histories(project, "kind = ?", NAME_RULE.name).items():
        past = {stamp: v._replace(value=cleaned(v.value)) for stamp, v in history.items()}
        if past != history:
            past = past if any(version.value for version in past.values()) else {}
            versions.replace(project, item, past)
            recorder.note_conflict(project, item, variants(NAME_RULE, past))
