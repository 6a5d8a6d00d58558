"""The import command."""

from argparse import Namespace
from pathlib import Path

from tlsdesk.cli.terminal import (
    Commands,
    add_command,
    clear_progress,
    show_progress,
    warn,
)
from tlsdesk.workspace import Workspace


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "import", _import)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    parser.add_argument("--topic", help="put everything in this topic, whatever its path says")
    parser.add_argument("--lang", help="take everything to be in this language")


def _import(options: Namespace) -> int:
    """import files and folders, creating the project if needed"""
    from tlsdesk.workspace.importing import check_import

    check_import(options.paths, options.topic, options.lang)
    with Workspace(options.project, create=True) as workspace:
        report = workspace.import_paths(
            options.paths, topic=options.topic, lang=options.lang, progress=show_progress
        )
    for problem in report.skipped:
        warn(f"skipped {problem}")
    for problem in report.failed:
        warn(f"failed {problem}")
    clear_progress()
    print(report)
    return 1 if report.failed or (report.skipped and not report.topics) else 0
