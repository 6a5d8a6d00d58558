"""Commands on the project's file: backup and restore."""

from argparse import Namespace
from pathlib import Path

from tlsdesk.cli.terminal import Commands, add_command, print_row, show_progress, warn
from tlsdesk.workspace import Workspace, projects


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "backup", _backup)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--out", type=Path, metavar="FILE", help="default: beside the project")
    what.add_argument("--list", action="store_true", help="only list those beside the project")

    parser = add_command(commands, "restore", _restore)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("backup", type=Path, metavar="BACKUP")


def _backup(options: Namespace) -> int:
    """write a checked copy of a project, also while it is in use"""
    if options.list:
        for path in projects.backups_of(options.project):
            print_row(path)
    else:
        print_row(projects.back_up(options.project, options.out, show_progress))
    return 0


def _restore(options: Namespace) -> int:
    """put a backup in a project's place, keeping the project as it was as another backup"""
    kept = Workspace.restore(options.project, options.backup, progress=show_progress)
    warn(f"Restored. The project as it was is kept as {kept}" if kept else "Restored.")
    return 0
