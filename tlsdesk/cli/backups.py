"""Commands on the project's file: backup and restore."""

from pathlib import Path

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_row, show_progress, warn
from tlsdesk.workspace import Workspace, projects


@tlsdesk.command(exclusive=("--out", "--list"))
@options.project
@options.out(help="default: beside the project")
@options.flag("--list", "only_list", help="only list those beside the project")
def backup(project: Path, out: Path | None, only_list: bool) -> None:
    """write a checked copy of a project, also while it is in use"""
    if only_list:
        for path in projects.backups_of(project):
            print_row(path)
    else:
        print_row(projects.back_up(project, out, show_progress))


@tlsdesk.command()
@options.project
@click.argument("backup", type=options.PATH)
def restore(project: Path, backup: Path) -> None:
    """put a backup in a project's place, keeping the project as it was as another backup"""
    kept = Workspace.restore(project, backup, progress=show_progress)
    warn(f"Restored. The project as it was is kept as {kept}" if kept else "Restored.")
