"""Find a topic's names by a whole spelling."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from tlsdesk.domain.corpus.names import Name
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import names
from tlsdesk.text.words import searchable, words


class Bearer(NamedTuple):
    """A name that has a spelling."""

    topic_id: int
    name_id: int
    hidden: bool
    is_acronym: bool
    """It is written only in capitals."""


def key_of(spelling: str) -> str:
    return " ".join(words(searchable(spelling)))


def rows(name: Name, rank: int) -> list[tuple[str, int, int, int, int]]:
    """What it is called finds it too, even if no article writes that."""
    counts: dict[str, int] = {}
    in_lower_case = set()
    for spelling, count in ({name.name: 0} | name.spellings).items():
        key = key_of(spelling)
        counts[key] = counts.get(key, 0) + count
        if not spelling.isupper():
            in_lower_case.add(key)
    return [
        (k, name.topic_id, rank, n, int(k not in in_lower_case)) for k, n in counts.items() if k
    ]


def bearers(project: Project, topic_id: int | None, keys: Iterable[str]) -> dict[str, list[Bearer]]:
    """By key, with the name that it means most often first."""
    found: dict[str, list[Bearer]] = {}
    for key, *bearer in project.rows(
        """SELECT s.key, topic_id, names.id, hidden, is_acronym
           FROM json_each(:keys) CROSS JOIN name_spellings s ON s.key = value
           CROSS JOIN names USING (topic_id, rank)
           WHERE :topic IS NULL OR topic_id = :topic ORDER BY mentions DESC, rank""",
        {"topic": topic_id, "keys": json.dumps(list(set(keys)))},
    ):
        found.setdefault(key, []).append(Bearer(*bearer))
    return found


def usual_names(project: Project, topic_id: int | None, keys: Iterable[str]) -> dict[int, set[int]]:
    """By topic, the ids of the names that these keys mean most often."""
    found: dict[int, set[int]] = {}
    for held in bearers(project, topic_id, keys).values():
        for topic, name_id in {b.topic_id: b.name_id for b in reversed(held)}.items():
            found.setdefault(topic, set()).add(name_id)
    return found


def names_spelled(
    project: Project, topic_id: int | None, spelling: str, *, hidden: bool = False
) -> list[Name]:
    """The one that it means most often, in the topic or in each topic."""
    usual = usual_names(project, topic_id, [key_of(spelling)])
    found = (names.name(project, topic, name_id) for topic, [name_id] in usual.items())
    return [name for name in found if name and (hidden or not name.hidden)]
