"""An open project and its topics."""

from os import PathLike
from pathlib import Path
from typing import Self

from tlsdesk.domain.articles import (
    Topic,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.store import topics
from tlsdesk.store.project import Project

AnyPath = str | PathLike[str]


class OpenProject:
    def __init__(self, path: AnyPath | None, *, create: bool = False) -> None:
        """With no path, a scratch project in memory."""
        self._project = Project(None if path is None else Path(path), create=create)
        self.path = self._project.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._project.close()

    @property
    def tables_edited(self) -> frozenset[str]:
        """By the edits made through this workspace, so that a view knows what to read again."""
        return frozenset(self._project.tables_edited)

    def topics(self) -> list[Topic]:
        return topics.all_topics(self._project)

    def topic(self, name: str | None = None) -> Topic:
        """The name may be left out when the project has one topic."""
        held = self.topics()
        found = [
            t for t in held if name is None or topics.topic_key(t.name) == topics.topic_key(name)
        ]
        if len(found) == 1:
            return found[0]
        if not held:
            raise InputError("The project has no articles yet; import some first")
        problem = "Several topics" if name is None else f"No topic '{name}'"
        raise InputError(
            f"{problem} in this project; choose from {', '.join(t.name for t in held)}"
        )

    def _topic_id(self, name: str | None) -> int | None:
        return (
            None if name is None else topics.find_topic(self._project, name) or self.topic(name).id
        )
