"""Read the arguments, run the command, and turn a failure into one line and an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from tlsdesk import __version__
from tlsdesk.cli import (
    briefing,
    collecting,
    corpus,
    exporting,
    importing,
    keywords,
    models,
    research,
    timelines,
    truth,
)
from tlsdesk.cli.terminal import warn
from tlsdesk.domain.errors import TlsdeskError

_INTERRUPTED = 130


class WindowRequest(NamedTuple):
    project: Path | None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tlsdesk",
        usage="tlsdesk [PROJECT] | tlsdesk COMMAND ...",
        description="Draft timelines from news in several languages. "
        "With no command, open the window.",
    )
    parser.add_argument("--version", action="version", version=f"tlsdesk {__version__}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", prog="tlsdesk", required=True
    )
    on_articles = (importing, collecting, corpus, keywords)
    for module in (*on_articles, timelines, truth, exporting, briefing, research, models):
        module.add_commands(commands)
    return parser


def window_request(arguments: Sequence[str]) -> WindowRequest | None:
    """A lone argument that looks like a file opens the window; a mistyped command does not."""
    if not arguments:
        return WindowRequest(None)
    path = Path(arguments[0])
    if len(arguments) == 1 and (path.suffix or len(path.parts) > 1 or path.is_file()):
        return WindowRequest(path)
    return None


def run_command(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    try:
        status: int = options.command(options)
        sys.stdout.flush()
    except TlsdeskError as error:
        warn(f"tlsdesk: {error}")
        return 1
    except KeyboardInterrupt:
        warn("tlsdesk: cancelled")
        return _INTERRUPTED
    except BrokenPipeError:  # Piped into `head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
