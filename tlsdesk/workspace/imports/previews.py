"""How the tables among some files would be read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tlsdesk.domain.corpus.imports import Choices, TablePreview
from tlsdesk.domain.progress import Progress
from tlsdesk.ingest.files.previews import TABLE_SUFFIXES, previews_of
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.files.walk import FileSet
from tlsdesk.system.processes import Processes

_SMALL_BYTES = 300_000


def preview_tables(
    paths: Sequence[Path], choices: Choices, progress: Progress
) -> list[TablePreview]:
    """One for each different header. What is wrong with a file is left for import to report."""
    found: dict[tuple[str, ...], TablePreview] = {}

    def report_progress() -> None:
        progress("Looking for tables", 0, 0)

    with Processes(1, report_progress) as processes:
        for source in FileSet(paths, choices).sources(TABLE_SUFFIXES):
            report_progress()
            if not isinstance(source, Source):
                continue
            if source.path.is_file() and source.size > _SMALL_BYTES:
                previews = processes.result(processes.submit(previews_of, source))
            else:
                previews = previews_of(source)
            for preview in previews:
                if (first := found.setdefault(preview.names, preview)) is not preview:
                    count = first.row_count + preview.row_count
                    found[first.names] = replace(first, row_count=count, tables=first.tables + 1)
    return list(found.values())
