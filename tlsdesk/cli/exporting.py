"""The export command."""

from argparse import Namespace
from pathlib import Path

from tlsdesk.cli.terminal import (
    Commands,
    add_command,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import Workspace

OUT_HELP = "a .pdf, .json or .txt file; may be given more than once"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", _export)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="take the latest timeline of this topic")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--timeline", type=int, metavar="ID", help="as `timelines` lists it")
    which.add_argument("--article", type=int, metavar="ID", help="write an article as TimeML")
    parser.add_argument(
        "--out", type=Path, action="append", required=True, metavar="FILE", help=OUT_HELP
    )


def _export(options: Namespace) -> int:
    """write a stored timeline, by default the latest draft"""
    with Workspace(options.project) as workspace:
        if options.article is not None:
            for path in options.out:
                workspace.export_timeml(options.article, path)
            return 0
        stored = workspace.timelines(options.topic)
        if not stored:
            raise InputError("There is no timeline to export yet; draft one with `tlsdesk run`")
        timeline = workspace.timeline(
            stored[0].id if options.timeline is None else options.timeline
        )
        for path in options.out:
            workspace.export(timeline, path)
    return 0
