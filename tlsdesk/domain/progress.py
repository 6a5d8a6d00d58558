"""The one callback through which long work reports, and is cancelled."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Takes the stage's name, the steps done and the total (0 if unknown). Raises to cancel."""


def silent(stage: str, done: int, total: int) -> None:
    """Report nowhere and never cancel."""
