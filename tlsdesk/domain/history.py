"""What was done to a project."""

from typing import NamedTuple


class Happening(NamedTuple):
    made: str
    """UTC, in ISO 8601."""
    name: str
    detail: str
