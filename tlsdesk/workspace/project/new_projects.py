"""Projects that the analyst did not have to name, and the sample."""

from itertools import count
from pathlib import Path

from tlsdesk.domain.errors import ProjectError
from tlsdesk.system.resources import RESOURCES

SAMPLE_FOLDER = RESOURCES / "sample"
SAMPLE_TOPIC = "Sarvela oil spill (invented)"


def unused_project_path(folder: Path, name: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ProjectError(f"{folder} could not be made: {error.strerror}") from error
    name = name or "Project"
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(path for each in names if not (path := folder / f"{each}.tlsdesk").exists())
