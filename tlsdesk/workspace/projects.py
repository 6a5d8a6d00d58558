"""Project files that are not open: new ones, backups and upgrades."""

from tlsdesk.workspace.project.new_projects import SAMPLE_FOLDER, SAMPLE_TOPIC, unused_project_path
from tlsdesk.workspace.project.project_files import (
    Restoration,
    back_up,
    backups_folder,
    backups_of,
    needs_upgrade,
    prepare_to_restore,
    upgrade,
)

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
