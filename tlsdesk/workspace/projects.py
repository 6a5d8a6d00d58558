"""Project files that are not open, since they may be new, old or damaged."""

from contextlib import closing
from itertools import count
from pathlib import Path

from tlsdesk.domain.errors import ProjectError
from tlsdesk.domain.progress import Progress
from tlsdesk.store.file.backups import back_up, backups_folder, backups_of
from tlsdesk.store.file.connections import stored_version
from tlsdesk.store.file.migrations import FORMAT_VERSION
from tlsdesk.store.file.project import Project
from tlsdesk.store.file.restoration import Restoration
from tlsdesk.store.file.restoration import prepare as prepare_to_restore
from tlsdesk.system.resources import RESOURCES

__all__ = [
    "SAMPLE_FOLDER",
    "SAMPLE_TOPIC",
    "Restoration",
    "back_up",
    "backups_folder",
    "backups_of",
    "needs_upgrade",
    "prepare_to_restore",
    "unused_project_path",
    "upgrade",
]

SAMPLE_FOLDER = RESOURCES / "sample"
SAMPLE_TOPIC = "Sarvela oil spill (invented)"


def needs_upgrade(path: Path, *, create: bool = False) -> bool:
    return 0 < stored_version(path, create=create) < FORMAT_VERSION


def upgrade(path: Path, progress: Progress) -> Path | None:
    """Gives the backup of the older file, or None if another process came first."""
    with closing(Project(path, progress=progress)) as project:
        return project.backup_before_upgrade


def unused_project_path(folder: Path, name: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ProjectError(f"{folder} could not be made: {error.strerror}") from error
    name = name or "Project"
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(path for each in names if not (path := folder / f"{each}.tlsdesk").exists())
