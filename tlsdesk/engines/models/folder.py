"""The model folder: a subfolder for each model, which is there whole or not at all."""

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.models import Model, ModelKind, Origin
from tlsdesk.system.resources import RESOURCES

MANIFEST = "tlsdesk-model.json"
UNKNOWN_LICENCE = "not stated"
BUNDLED_MODELS = RESOURCES / "models"
"""Those that a bundle was built with. They are only ever read."""

_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,99}")
_STAGING = ".staging-"
_ABANDONED_AFTER_SECONDS = 24 * 3600


def models_folder() -> Path:
    chosen = os.environ.get("TLSDESK_MODELS")
    return Path(chosen) if chosen else platformdirs.user_data_path("tlsdesk", False) / "models"


def model_folders() -> list[Path]:
    """Of two models with one name, the later folder's is used."""
    return [BUNDLED_MODELS, models_folder()]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def folder_size(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_in(folder))


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ModelError(
            f"'{name}' cannot be a model's name; use letters, digits, '.', '_' and '-'"
        )
    return name


def write_manifest(folder: Path, kind: ModelKind, version: str, licence: str) -> None:
    manifest = {"kind": kind.name.lower(), "version": version, "licence": licence}
    (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def read_model(folder: Path) -> Model | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        kind, size = ModelKind[manifest["kind"].upper()], folder_size(folder)
        version, licence = str(manifest["version"]), str(manifest["licence"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    origin = Origin.BUILT_IN if folder.parent == BUNDLED_MODELS else Origin.TLSDESK
    return Model(folder.name, kind, version, licence, origin, folder, size)


def own_models() -> list[Model]:
    folders = (folder for root in model_folders() for folder in sorted(root.glob("[!.]*")))
    return list({model.name: model for model in filter(None, map(read_model, folders))}.values())


@contextmanager
def staging() -> Iterator[Path]:
    """A scratch folder on the models' own disk, so that moving a model into place is one step."""
    root = models_folder()
    try:
        root.mkdir(parents=True, exist_ok=True)
        for left in root.glob(f"{_STAGING}*"):
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=_STAGING, dir=root) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise ModelError(f"{error.filename or root}: {error.strerror or error}") from error


def move_into_place(ready: Path, scratch: Path) -> None:
    target = models_folder() / checked_name(ready.name)
    if target.exists():
        if read_model(target) is None:
            raise ModelError(f"{target} is in the way, and is not a model that tlsdesk installed")
        target.rename(scratch / f"replaced-{ready.name}")
    ready.rename(target)


def remove_model(folder: Path) -> None:
    with staging() as scratch:
        folder.rename(scratch / "removed")
