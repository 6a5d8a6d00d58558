"""Read the arguments, run the command, and turn a failure into one line and an exit status."""

import argparse
import errno
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

from tlsdesk import __version__
from tlsdesk.cli import (
    backups,
    briefing,
    collection,
    corpus,
    exports,
    imports,
    keywords,
    models,
    research,
    timelines,
    truth,
)
from tlsdesk.cli.terminal import warn
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.workspace import ENDING_SIGNALS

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
    on_articles = (imports, collection, corpus, keywords)
    on_timelines = (timelines, truth, exports, briefing, research)
    for module in (*on_articles, *on_timelines, models, backups):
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


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(record.getMessage())


@contextmanager
def _as_a_command() -> Iterator[None]:
    """Being told to end is like Ctrl+C, so that the project is closed into one file."""
    heeded = [each for each in ENDING_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, signal.default_int_handler)
    logger, notices = logging.getLogger("tlsdesk"), _Notices()
    logger.setLevel(logging.INFO)
    logger.addHandler(notices)
    try:
        yield
    finally:
        logger.removeHandler(notices)
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)


def run_command(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    try:
        with _as_a_command():
            status: int = options.command(options)
        sys.stdout.flush()
    except TlsdeskError as error:
        warn(f"tlsdesk: {error}")
        return 1
    except KeyboardInterrupt:
        warn("tlsdesk: cancelled")
        return _INTERRUPTED
    except BrokenPipeError:  # Piped into `head`.
        _drop_output()
        return 0
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        warn(f"tlsdesk: {error.filename or 'the output'} could not be written: {error.strerror}")
        _drop_output()
        return 1
    return status


def _drop_output() -> None:
    """Or Python would complain again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
