"""Results go to standard output; progress and warnings go to standard error."""

import json
import os
import sys

from tlsdesk.domain.wording import one_line

_BAR_WIDTH = 24
_shown = ""


def warn(*messages: str) -> None:
    clear_progress()
    for message in messages:
        print(one_line(message), file=sys.stderr)


def print_text(text: object, end: str = "\n") -> None:
    clear_progress()
    print(text, end=end)


def print_row(*cells: object) -> None:
    print_text("\t".join(one_line(str(cell)) for cell in cells))


def print_json(record: object) -> None:
    print_text(json.dumps(record, ensure_ascii=False, default=str))


def show_progress(stage: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        share = min(done / total, 1) if total else 0
        bar = f"[{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {share:4.0%}"
        # A line that wraps could not be drawn over.
        _draw((f"{bar} {one_line(stage)}" if total else f"{one_line(stage)}…")[: _columns() - 1])


def clear_progress() -> None:
    _draw("")


def _draw(line: str) -> None:
    global _shown
    if line != _shown:
        _shown = line
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)


def _columns() -> int:
    return os.get_terminal_size(sys.stderr.fileno()).columns or 80
