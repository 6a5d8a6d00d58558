"""Errors whose message is written for the analyst."""

from collections.abc import Iterator
from pathlib import Path


class TlsdeskError(Exception):
    """A failure that is not a bug. The message is one line that names the cause."""


class InputError(TlsdeskError):
    """A file, an option or a request cannot be used as given."""


class ProjectError(TlsdeskError):
    """The project file cannot be opened, read or written."""


class DamagedProjectError(ProjectError):
    """Restoring a backup is the way out."""

    def __init__(self, path: Path, cause: str = "is damaged; restore it from a backup") -> None:
        super().__init__(f"{path} {cause}")
        self.path, self._cause = path, cause

    def __reduce__(self) -> tuple[type, tuple[Path, str]]:
        """So that it can come from a worker process."""
        return type(self), (self.path, self._cause)


class TranslationError(TlsdeskError):
    """A translation engine or one of its models failed."""


class ExportError(TlsdeskError):
    """A timeline could not be written. Any older file of that name is intact."""


class CancelledError(Exception):
    """Raised by a `Progress` callback to stop the work that called it."""


class ModelError(TlsdeskError):
    """A model could not be fetched, installed or loaded. Nothing is left half-installed."""


def causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
