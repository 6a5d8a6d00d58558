"""Results go to standard output; progress and warnings go to standard error."""

import argparse
import json
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[Any]
else:
    Commands = Any

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_CLEAR_LINE = "\r\x1b[K"


def add_command(
    commands: Commands, name: str, command: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    """The function's docstring is the command's help."""
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=command.__doc__, description=command.__doc__
    )
    parser.set_defaults(command=command)
    return parser


def one_line(text: str) -> str:
    """A file's name or a headline must not be able to drive the terminal."""
    return _CONTROL.sub(" ", text)


def warn(message: str) -> None:
    clear_progress()
    print(one_line(message), file=sys.stderr)


def print_row(*cells: object) -> None:
    clear_progress()
    print(*(one_line(str(cell)) for cell in cells), sep="\t")


def print_json(record: object) -> None:
    print(json.dumps(record, ensure_ascii=False, default=str))


def show_progress(stage: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        share = f" {done / total:.0%}" if total else "…"
        print(f"{_CLEAR_LINE}{stage}{share}", end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
