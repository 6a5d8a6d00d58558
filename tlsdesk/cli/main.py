"""Read the arguments, run the command, and turn a failure into one line and an exit status."""

import errno
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from tlsdesk.cli import (  # noqa: F401  Each adds its commands.
    backups,
    briefing,
    collection,
    corpus,
    exports,
    imports,
    keywords,
    language_model,
    mistakes,
    models,
    names,
    news,
    research,
    stories,
    support,
    timelines,
    truth,
)
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import clear_progress, warn
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.workspace import ENDING_SIGNALS

_INTERRUPTED = 130
_COMPLETE = "_TLSDESK_COMPLETE"


class WindowRequest(NamedTuple):
    project: Path | None


def window_request(arguments: Sequence[str]) -> WindowRequest | None:
    """A lone argument that looks like a file opens the window; a mistyped command does not."""
    if os.environ.get(_COMPLETE):
        return None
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
        clear_progress()
        logger.removeHandler(notices)
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)


def _invoke(arguments: Sequence[str]) -> int:
    """Not by click's `main`, which has its own answers to Ctrl+C and to a closed pipe."""
    if instruction := os.environ.get(_COMPLETE):
        from click.shell_completion import shell_complete

        return shell_complete(tlsdesk, {}, "tlsdesk", _COMPLETE, instruction)
    try:
        with _as_a_command(), tlsdesk.make_context("tlsdesk", list(arguments)) as context:
            return tlsdesk.invoke(context) or 0
    except click.exceptions.Exit as end:  # After --help or --version.
        return end.exit_code
    except click.UsageError as error:
        warn(f"{error.ctx.command_path if error.ctx else 'tlsdesk'}: {error.format_message()}")
        return error.exit_code


def run_command(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _invoke(arguments)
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
