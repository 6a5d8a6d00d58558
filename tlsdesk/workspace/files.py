"""Look at files before a project is opened for them. Readers and writers load when called."""

from collections.abc import Sequence
from pathlib import Path

from tlsdesk.domain.corpus.imports import FIELDS, Choices, TablePreview
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.workspace.exports.exports import check_export

__all__ = ["check_export", "check_import", "preview_tables"]


def check_import(paths: Sequence[Path], choices: Choices) -> None:
    """Raises for a request that is wrong as a whole, before any project is made for it."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    if choices.topic is not None and not choices.topic.strip():
        raise InputError("A topic needs a name")
    if choices.lang is not None:
        language_code(choices.lang)
    if unknown := [field for field in choices.columns if field not in FIELDS]:
        raise InputError(f"'{unknown[0]}' is not a field; choose from {', '.join(FIELDS)}")


def preview_tables(
    paths: Sequence[Path], choices: Choices, progress: Progress = silent
) -> list[TablePreview]:
    from tlsdesk.ingest.files.previews import table_previews

    return table_previews(paths, choices, progress)
