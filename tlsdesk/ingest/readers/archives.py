"""Zip and tar archives, which are read as the folders that they would unpack to, in memory."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.paths import ArticlePaths, is_wanted, printable, without_page_parts
from tlsdesk.ingest.files.source import MAX_FILE_BYTES, Source, check_size
from tlsdesk.ingest.findings import Finding, failure

_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError)
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800
_Member = tuple[str, int, Callable[[], bytes]]
"""Its name, its size, and how to read it."""


def read_zip(source: Source) -> Iterator[Finding | Source]:
    with source.open() as file:
        try:
            archive = zipfile.ZipFile(file)
        except (*_DAMAGE, NotImplementedError) as error:
            raise InputError("a damaged zip file, or not one at all") from error
        files = sorted((info for info in archive.infolist() if not info.is_dir()), key=_zip_name)
        source.as_archive().spend(sum(info.file_size for info in files), len(files))
        members = [(_zip_name(f), f.file_size, partial(_from_zip, archive, f)) for f in files]
        yield from _sources(source, members)


def _from_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & _IS_ENCRYPTED:
        raise InputError("it needs a password; unpack the archive first")
    # Other methods are unpacked in one piece, whatever size the archive states.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is packed in an unusual way; unpack the archive first")
    with archive.open(info) as stream:
        return stream.read(info.file_size + 1)


def read_tar(source: Source) -> Iterator[Finding | Source]:
    with source.open() as file:
        try:
            with tarfile.open(fileobj=source.unzipped(file), mode="r:") as archive:
                members = []
                for info in archive:
                    source.as_archive().spend(info.size, 1)
                    if info.isfile():
                        members.append((info.name, info.size, partial(_from_tar, archive, info)))
                yield from _sources(source, members)
        except tarfile.TarError as error:
            raise InputError("a damaged tar file, or not one at all") from error


def _from_tar(archive: tarfile.TarFile, info: tarfile.TarInfo) -> bytes:
    return stream.read() if (stream := archive.extractfile(info)) else b""


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not info.flag_bits & _IS_UTF8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _sources(source: Source, members: Sequence[_Member]) -> Iterator[Finding | Source]:
    stem = source.file_name.rpartition(".")[0].strip(".") or "Archive"
    root = source.path.with_name(stem)
    placed = []
    for name, size, read in members:
        parts = [p for p in PurePosixPath(name.replace("\\", "/")).parts if p.strip("./")]
        if parts and all(map(is_wanted, parts)):
            placed.append((root.joinpath(*parts), "/".join(parts), size, read))
    wanted: set[Path] = set(without_page_parts([path for path, *_ in placed]))
    if not wanted:
        raise InputError("the archive holds no files")
    places = ArticlePaths(root, list(wanted))
    for done, (path, name, size, read) in enumerate(placed):
        source.share_read = done / len(placed)
        whole_name = f"{source.name}/{printable(name)}"
        if path not in wanted:
            continue
        try:
            check_size(size, MAX_FILE_BYTES)
            inner = source.inner(path, name, read())
            inner.place = places.of(path, inner.day_first, inner.lang)
            yield inner
        except InputError as error:
            yield from failure(whole_name, whole_name, error)
        except _DAMAGE:
            yield Problem(whole_name, "it is damaged in the archive")
