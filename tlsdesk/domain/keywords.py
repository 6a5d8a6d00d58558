"""The words that say which articles are about a topic."""

from dataclasses import dataclass, field

EVERY_LANGUAGE = ""


@dataclass(frozen=True, slots=True)
class Keyword:
    phrase: str
    lang: str = EVERY_LANGUAGE
    excludes: bool = False
    """The articles in its language that hold it are left out of runs."""
    unreviewed: bool = False
    """Proposed by the machine. Runs and collection ignore it until it is accepted."""
    id: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return f"-{self.phrase}" if self.excludes else self.phrase
