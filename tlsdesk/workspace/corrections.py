"""Correct articles, and keep what was derived from them in step."""

from collections.abc import Iterator
from contextlib import contextmanager

from tlsdesk.store.journal import Change
from tlsdesk.store.project import Project


@contextmanager
def kept_in_step(project: Project, changes: list[Change]) -> Iterator[None]:
    """Around an undo or a redo of these changes."""
    yield
