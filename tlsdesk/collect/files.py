"""Walk the chosen paths and hand each file to its reader."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tlsdesk.collect.findings import Finding, FoundArticle, Skipped
from tlsdesk.collect.places import ArticlePlaces, is_reference
from tlsdesk.collect.readers.json_lines import read_json_lines
from tlsdesk.collect.readers.news_tls import read_keywords, read_timelines
from tlsdesk.collect.readers.plain_text import read_plain_text
from tlsdesk.collect.readers.timeline17 import read_timeline17
from tlsdesk.collect.source import Source
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.imports import Problem

_UNKNOWN_FORMAT = "not a format that tlsdesk reads (.txt, .jsonl or .jsonl.gz)"
_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")


class FileSet:
    """The files under some paths, in a fixed order."""

    def __init__(self, paths: Sequence[Path], topic: str | None, lang: str | None) -> None:
        self._topic, self._lang = topic, lang
        self._problems: list[Problem] = []
        # Not `resolve`: a link's own name may be what gives the topic.
        roots = dict.fromkeys(Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100
        self._files = {root: self._walk(root) for root in roots}
        self._files_read = 0
        self._reading: Source | None = None

    def share_read(self) -> float:
        of_this_file = self._reading.share_read if self._reading else 0.0
        return (self._files_read + of_this_file) / max(1, sum(map(len, self._files.values())))

    def _walk(self, root: Path) -> list[Path]:
        if root.is_file():
            return [root]

        def note(error: OSError) -> None:
            self._problems.append(Problem(_printable(error.filename), error.strerror or str(error)))

        files: list[Path] = []
        visited = set()
        for folder, subfolders, names in os.walk(root, onerror=note, followlinks=True):
            real = Path(folder).resolve()
            is_new = real not in visited  # A link may lead back to a folder above it.
            visited.add(real)
            subfolders[:] = sorted(filter(_is_wanted, subfolders)) if is_new else []
            files += (Path(folder, name) for name in sorted(names) if is_new and _is_wanted(name))
        if not visited or files:
            return files
        self._problems.append(Problem(_printable(root.name), "the folder holds no files"))
        return []

    def findings(self) -> Iterator[Finding]:
        yield from self._problems
        for root, files in self._files.items():
            folder = root.parent if files == [root] else root
            places = ArticlePlaces(folder, files)
            for file in files:
                name = _printable(file.relative_to(root.parent).as_posix())
                source = self._reading = Source(file, name, self._topic, self._lang)
                try:
                    findings = _reader(source, places)
                    if findings is not None:
                        yield from map(_unless_empty, findings)
                    else:
                        problem = Problem(name, _UNKNOWN_FORMAT)
                        yield problem if file == root else Skipped(problem)
                except InputError as error:
                    yield Problem(name, str(error))
                self._files_read += 1
                self._reading = None


def _unless_empty(found: Finding) -> Finding:
    """Scrapers leave empty articles behind. They are reported, but nothing failed to arrive."""
    if isinstance(found, FoundArticle) and not found.document.text:
        return Skipped(Problem(found.document.source, "it has no text"))
    return found


def _reader(source: Source, places: ArticlePlaces) -> Iterator[Finding] | None:
    name = source.path.name.casefold().removesuffix(".gz")
    if not name.endswith((".txt", ".jsonl", ".ndjson", "keywords.json")):
        return None
    if not source.path.is_file():
        raise InputError("not a plain file, or a link to one that is missing")
    if name.endswith(".json"):
        return read_keywords(source)
    if name == "timelines.jsonl":
        return read_timelines(source)
    if not name.endswith(".txt"):
        return read_json_lines(source)
    if is_reference(source.path):
        return read_timeline17(source)
    return read_plain_text(source, places.of(source.path))


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and ".tlsdesk" not in name and name.casefold() not in _CLUTTER


def _printable(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return name.encode(errors="replace").decode()
