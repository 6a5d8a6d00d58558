"""Pick a writer by the file's extension, and write the file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tlsdesk.domain.errors import ExportError
from tlsdesk.export.json_file import write_json
from tlsdesk.export.pdf import write_pdf
from tlsdesk.export.report import Report
from tlsdesk.export.timeline17 import write_timeline17

_WRITERS: dict[str, Callable[[Report], bytes]] = {
    ".pdf": write_pdf,
    ".json": write_json,
    ".txt": write_timeline17,
}


def writer_for(path: Path) -> Callable[[Report], bytes]:
    """Raises at once for a path that could not be written, before any long work is done."""
    if path.suffix.casefold() not in _WRITERS:
        raise ExportError(f"{path}: the name must end in one of {', '.join(_WRITERS)}")
    if not path.parent.is_dir():
        raise ExportError(f"{path}: there is no folder {path.parent}")
    return _WRITERS[path.suffix.casefold()]


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the place of any older file only once all of it is on disk."""
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        try:
            with partial.open("xb") as file:
                if target.is_file():
                    shutil.copymode(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ExportError(f"{path} could not be written: {error.strerror}") from error
