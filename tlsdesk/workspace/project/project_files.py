"""What is done to a project's file without opening it, since it may be old or damaged."""

from contextlib import closing
from pathlib import Path

from tlsdesk.domain.progress import Progress
from tlsdesk.store.file.backups import back_up, backups_folder, backups_of
from tlsdesk.store.file.connections import stored_version
from tlsdesk.store.file.migrations import FORMAT_VERSION
from tlsdesk.store.file.project import Project
from tlsdesk.store.file.restoration import Restoration
from tlsdesk.store.file.restoration import prepare as prepare_to_restore

__all__ = [
    "Restoration",
    "back_up",
    "backups_folder",
    "backups_of",
    "needs_upgrade",
    "prepare_to_restore",
    "upgrade",
]


def needs_upgrade(path: Path, *, create: bool = False) -> bool:
    return 0 < stored_version(path, create=create) < FORMAT_VERSION


def upgrade(path: Path, progress: Progress) -> Path | None:
    """Gives the backup of the older file, or None if another process came first."""
    with closing(Project(path, progress=progress)) as project:
        return project.backup_before_upgrade
