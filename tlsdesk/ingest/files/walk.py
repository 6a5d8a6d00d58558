"""Walk the chosen paths and hand each file to its reader."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tlsdesk.domain.corpus.imports import Choices, Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.ingest.files.paths import ArticlePaths, is_wanted, printable, without_page_parts
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, failure
from tlsdesk.ingest.formats import format_of, read_source, unknown_format


class FileSet:
    """The files under some paths, in a fixed order."""

    def __init__(self, paths: Sequence[Path], choices: Choices) -> None:
        self._choices = choices
        self._problems: list[Problem] = []
        # Not `resolve`: a link's own name may be what gives the topic.
        roots = dict.fromkeys(Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100
        self._files = {root: self._walk(root) for root in roots}
        self._count = sum(map(len, self._files.values()))
        self._files_read = 0
        self._reading: Source | None = None

    def share_read(self) -> float:
        of_this_file = self._reading.share_read if self._reading else 0.0
        return (self._files_read + of_this_file) / max(1, self._count)

    def readable(self) -> Iterator[Path]:
        every = (file for files in self._files.values() for file in files)
        return (file for file in every if format_of(Source(file, "", None, None)))

    def _walk(self, root: Path) -> list[Path]:
        if root.is_file():
            return [root]

        def note(error: OSError) -> None:
            self._problems.append(Problem(printable(error.filename), error.strerror or str(error)))

        files: list[Path] = []
        visited = set()
        for folder, subfolders, names in os.walk(root, onerror=note, followlinks=True):
            real = Path(folder).resolve()
            is_new = real not in visited  # A link may lead back to a folder above it.
            visited.add(real)
            subfolders[:] = sorted(filter(is_wanted, subfolders)) if is_new else []
            # The project that is being imported into may lie here.
            wanted = (n for n in sorted(names) if is_new and is_wanted(n) and ".tlsdesk" not in n)
            files += (Path(folder, name) for name in wanted)
        if not visited or files:
            return without_page_parts(files)
        self._problems.append(Problem(printable(root.name), "the folder holds no files"))
        return []

    def sources(self, suffixes: tuple[str, ...] = ("",)) -> Iterator[Source | Finding]:
        """Each file with its place, or else what is wrong with it."""
        choices = self._choices
        yield from self._problems
        for root, files in self._files.items():
            is_loose = files == [root]
            places = ArticlePaths(root.parent if is_loose else root, files)
            for file in files:
                if not file.name.casefold().removesuffix(".gz").endswith(suffixes):
                    continue
                name = printable(file.relative_to(root.parent).as_posix())
                day_first = choices.day_first_by_file.get(name, choices.day_first)
                source = Source(file, name, choices.topic, choices.lang, day_first, choices)
                self._reading = source
                try:
                    if format_of(source):
                        source.place = places.of(file, day_first, source.lang)
                    if is_loose and choices.loose_topic and not source.place.lang:
                        source.place = replace(source.place, topic=choices.loose_topic)
                    yield unknown_format(source) if is_loose and not format_of(source) else source
                except InputError as error:
                    yield from failure(name, name, error)
                self._files_read += 1
                self._reading = None

    def findings(self, progress: Progress) -> Iterator[Finding | Source]:
        """Files that are slow to read are given unread."""
        for found in self.sources():
            if isinstance(found, Source):
                found.progress = progress
                yield from read_source(found, slow_too=False)
            else:
                yield found
