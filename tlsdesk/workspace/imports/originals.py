"""Give the analyst back the bytes that an article was read from."""

from pathlib import Path

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.errors import ExportError
from tlsdesk.export.files import whole_file


def export_original(capture: Capture | None, path: Path) -> None:
    if capture is None:
        raise ExportError("This article's original was not kept; importing it again brings it")
    if path.suffix.casefold() == ".tlsdesk":
        raise ExportError(f"{path}: that is the name of a project")
    with whole_file(path) as file:
        file.write(capture.data)
