"""An open project and its topics."""

import os
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Self

from tlsdesk.domain.changes import Change
from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import ExportError, InputError, ProjectError
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports import paths
from tlsdesk.store.topics import topics
from tlsdesk.system.files import check_writable
from tlsdesk.text.queries import wanted_terms
from tlsdesk.workspace.keywords import edits

AnyPath = str | PathLike[str]
MAX_TOPIC_NAME = 200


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
    def changes(self) -> Change:
        """Of the edits made through this workspace, so that a view knows what to read again."""
        return self._project.changes

    def check_target(self, given: AnyPath) -> Path:
        """Raises for a path that no export may be written to."""
        check_writable(path := Path(given))
        is_noted = paths.is_noted(self._project, path)
        if os.path.isfile(path) and (is_noted or paths.is_source(self._project, path)):  # noqa: PTH113
            cause = "was imported into this project, and is never written over"
            raise ExportError(f"{path} {cause}; choose another name")
        if is_noted:  # That file is gone, and the next one here will be an export.
            with suppress(ProjectError):
                paths.forget(self._project, path)
        return path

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

    def create_topic(
        self, name: str, article_ids: Sequence[int] = (), *, search: str = ""
    ) -> Topic:
        """Empty, or with these articles, which also stay where they are.

        The words of the search that found them become its keywords.
        """
        with journal.edit(self._project, "create topic", name):
            name = self._checked_topic_name(name)
            topic_id = topics.ensure_topic(self._project, name)
            topics.add_articles(self._project, topic_id, article_ids)
            wanted = (Keyword(term.typed) for term in wanted_terms(search))
            edits.add(self._project, topic_id, wanted)
        return self.topic(name)

    def rename_topic(self, topic: str, name: str) -> Topic:
        with journal.edit(self._project, "rename topic", f"{topic} to {name}"):
            name = self._checked_topic_name(name, renaming=topic)
            topics.rename_topic(self._project, self._one_topic_id(topic), name)
        return self.topic(name)

    def delete_topic(self, topic: str) -> None:
        """With its keywords, drafts and ground truths. Its articles stay in the project."""
        with journal.edit(self._project, "delete topic", topic):
            topics.delete_topic(self._project, self._one_topic_id(topic))

    def move_articles(self, ids: Sequence[int], *, out_of: str | None, into: str | None) -> None:
        """With no `out_of` they are only added, and with no `into` only removed.

        `into` is created if need be.
        """
        what = "article" if len(ids) == 1 else counted(len(ids), "article")
        verb = "move" if out_of and into else "add" if into else "remove"
        detail = f"{f'from {out_of}' if out_of else ''} {f'to {into}' if into else ''}".strip()
        with journal.edit(self._project, f"{verb} {what}", detail):
            if into is not None and not topics.find_topic(self._project, into):
                topics.ensure_topic(self._project, into := self._checked_topic_name(into))
            source, target = self._topic_id(out_of), self._topic_id(into)
            if source and source != target:
                topics.remove_articles(self._project, source, ids)
            if target:
                topics.add_articles(self._project, target, ids)

    def _checked_topic_name(self, typed: str, *, renaming: str | None = None) -> str:
        name = one_line(typed)
        if not name:
            raise InputError("A topic needs a name")
        if len(name) > MAX_TOPIC_NAME:
            raise InputError(f"A topic's name can be at most {MAX_TOPIC_NAME} characters long")
        if topics.find_topic(self._project, name) not in (None, self._topic_id(renaming)):
            raise InputError(f"There is already a topic named {self.topic(name).name}")
        return name

    def _one_topic_id(self, name: str | None) -> int:
        return self._topic_id(name) or self.topic().id

    def _topic_id(self, name: str | None) -> int | None:
        return (
            None if name is None else topics.find_topic(self._project, name) or self.topic(name).id
        )
