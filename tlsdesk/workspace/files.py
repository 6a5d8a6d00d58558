"""Look at files before a project is opened for them. Readers and writers load when called."""

from collections.abc import Sequence
from pathlib import Path

from tlsdesk.domain.corpus.imports import Choices, TablePreview
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.workspace.exports.exports import check_export

__all__ = ["check_export", "check_import", "preview_tables"]


def check_import(paths: Sequence[Path], choices: Choices) -> None:
    from tlsdesk.workspace.imports import files

    files.check_import(paths, choices)


def preview_tables(
    paths: Sequence[Path], choices: Choices, progress: Progress = silent
) -> list[TablePreview]:
    from tlsdesk.workspace.imports import previews

    return previews.preview_tables(paths, choices, progress)
