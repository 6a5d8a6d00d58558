"""What two desks changed differently."""

from typing import NamedTuple


class Choice(NamedTuple):
    text: str
    """How this version differs, a line for each difference."""
    merged_from: str = ""
    """The project that it came from, unless it was made here."""
    made: str = ""
    """UTC, in ISO 8601, if that is known."""


class Conflict(NamedTuple):
    id: int
    subject: str
    choices: tuple[Choice, ...]
    """Until one is picked, the project shows the first; of an entry, it shows them all."""
    to_erase: int | None = None
    """The article that another project has erased. The second choice erases it here too."""
