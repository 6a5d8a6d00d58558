"""Undo, redo, and the history of edits."""

from functools import partial

from tlsdesk.domain.history import Happening
from tlsdesk.store.file import journal
from tlsdesk.workspace.articles.corrections import kept_in_step
from tlsdesk.workspace.project.topics import OpenProject


class History(OpenProject):
    def undo(self) -> str:
        """Gives the name of the edit. The last thousand can be undone, also after a restart."""
        return journal.step(self._project, partial(kept_in_step, self._project), redo=False)

    def redo(self) -> str:
        return journal.step(self._project, partial(kept_in_step, self._project), redo=True)

    def undo_name(self) -> str | None:
        found = journal.next_step(self._project, redo=False)
        return found[1] if found else None

    def redo_name(self) -> str | None:
        found = journal.next_step(self._project, redo=True)
        return found[1] if found else None

    def history(self, most: int = 5000) -> list[Happening]:
        """The latest first."""
        return journal.history(self._project, most)
