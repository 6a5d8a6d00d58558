"""Read and write the zip files that models travel in."""

import hashlib
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO

from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.progress import Progress

CHECKSUMS = "tlsdesk-pack.json"
MAX_BYTES = 20 * 10**9
MAX_FILES = 10_000
_MAX_EXPANSION = 50
_SMALL_ENOUGH_BYTES = 50 * 10**6
_CHUNK_BYTES = 2**20
_UNSAFE_NAME = re.compile(r"^/|[\\:\x00]|(?:^|/)\.\.(?:/|$)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def safe_path(folder: Path, name: str) -> Path:
    if _UNSAFE_NAME.search(name):
        raise ModelError(f"the path '{name}' leaves its folder")
    return folder / name


def check_room(folder: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise ModelError(f"it is larger than the limit of {MAX_BYTES // 10**9} GB")
    if size > shutil.disk_usage(folder).free:
        raise ModelError(f"it needs {size / 1e6:,.0f} MB, and the disk has less free")


def copy_stream(source: IO[bytes], target: IO[bytes], copied: Callable[[int], None]) -> str:
    """Gives the SHA-256 of what went through."""
    digest = hashlib.sha256()
    while chunk := source.read(_CHUNK_BYTES):
        target.write(chunk)
        digest.update(chunk)
        copied(len(chunk))
    return digest.hexdigest()


def byte_counter(stage: str, total: int, progress: Progress) -> Callable[[int], None]:
    done = 0

    def count(size: int) -> None:
        nonlocal done
        done += size
        progress(stage, min(done, total) // 1024, total // 1024)

    return count


def unpack(archive: Path, folder: Path, progress: Progress) -> None:
    """Links come out as plain files. A pack's files must match its checksums."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [member for member in opened.infolist() if not member.is_dir()]
            size = sum(member.file_size for member in members)
            if len(members) > MAX_FILES:
                raise ModelError(f"it holds more than the limit of {MAX_FILES:,} files")
            if size > max(_SMALL_ENOUGH_BYTES, _MAX_EXPANSION * archive.stat().st_size):
                raise ModelError(f"it expands more than the limit of {_MAX_EXPANSION} times")
            check_room(folder, size)
            paths = [safe_path(folder, member.filename) for member in members]
            count = byte_counter("Unpacking", size, progress)
            digests = {}
            for member, path in zip(members, paths, strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                with opened.open(member) as source, path.open("wb") as target:
                    digests[member.filename] = copy_stream(source, target, count)
    except _DAMAGE as error:
        raise ModelError("the archive is damaged; copy or download it again") from error
    if digests.pop(CHECKSUMS, None) and (folder / CHECKSUMS).read_bytes() != _listing(digests):
        raise ModelError("its files do not match their checksums; copy it again")


def pack(files: Mapping[str, Path], target: IO[bytes], progress: Progress) -> None:
    count = byte_counter("Packing", sum(path.stat().st_size for path in files.values()), progress)
    digests = {}
    with zipfile.ZipFile(target, "w") as archive:  # Weights hardly compress.
        for name, path in files.items():
            with path.open("rb") as source, archive.open(name, "w", force_zip64=True) as member:
                digests[name] = copy_stream(source, member, count)
        archive.writestr(CHECKSUMS, _listing(digests))


def _listing(digests: Mapping[str, str]) -> bytes:
    return json.dumps({"sha256": digests}, indent=1, sort_keys=True).encode()
