"""Settle what a merge left open."""

from tlsdesk.domain.changes import Change
from tlsdesk.domain.corpus.merges import Conflict
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles import erasure
from tlsdesk.store.file import journal
from tlsdesk.store.merge import conflicts
from tlsdesk.workspace.articles.corrections import derive_again
from tlsdesk.workspace.articles.erasures import Erasing


class Conflicts(Erasing):
    def conflicts(self) -> list[Conflict]:
        return conflicts.conflicts(self._project)

    def pick(self, conflict: Conflict, choice: int, *, progress: Progress = silent) -> None:
        """Keeps `conflict.choices[choice]`. Other desks take the pick when they merge this one."""
        project = self._project
        if not 0 <= choice < len(conflict.choices):
            raise InputError(f"That conflict has {len(conflict.choices)} versions to pick from")
        if conflict.to_erase and choice:
            self.erase_articles([conflict.to_erase], progress=progress)
        elif conflict.to_erase:
            with project.transaction():
                erasure.keep(project, conflicts.item_of(project, conflict).key)
                journal.note(project, "Keep an article", conflict.subject)
            project.changes |= Change.CONFLICTS
        else:
            with journal.edit(project, "Pick a version", conflict.subject):
                derive_again(project, conflicts.pick(project, conflict, choice))
