"""Back a project up, restore it, and tell whether it was changed from elsewhere."""

from pathlib import Path

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.file.connections import is_read_only
from tlsdesk.workspace import projects
from tlsdesk.workspace.project.topics import AnyPath, OpenProject


class Safekeeping(OpenProject):
    def back_up(self, path: AnyPath | None = None, *, progress: Progress = silent) -> Path:
        """Writes a checked copy, by default into a folder beside the project. Gives its path."""
        if not self._project.has_file:
            raise InputError("A project in memory cannot be backed up")
        return projects.back_up(self.path, None if path is None else Path(path), progress)

    def backups(self) -> list[Path]:
        """Those in the folder beside the project, the latest first."""
        return projects.backups_of(self.path)

    @staticmethod
    def restore(project: AnyPath, backup: AnyPath, *, progress: Progress = silent) -> Path | None:
        """The project must be closed. Gives the backup that keeps it as it was, if it existed."""
        return projects.prepare_to_restore(Path(project), Path(backup), progress).complete()

    @property
    def is_read_only(self) -> bool:
        return is_read_only(self.path)

    def history_length(self) -> int:
        return self._project.history_length()

    @property
    def history_lines_added(self) -> int:
        """Through this workspace. Any others came from elsewhere."""
        return self._project.history_lines_added
