"""Where the data files are: inside the package in a wheel, beside it in a checkout."""

import hashlib
import threading
import tomllib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar

Table = TypeVar("Table")

_PACKAGE = Path(__file__).resolve().parent.parent
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
MANUAL = RESOURCES.parent / "docs"
LANGUAGES = RESOURCES / "languages"


def loaded_once(load: Callable[[], Table]) -> Callable[[], Table]:
    """For a large table. Under `cache` alone, each job that asked meanwhile would load a copy."""
    kept, turn = cache(load), threading.Lock()

    @wraps(load)
    def load_in_turn() -> Table:
        with turn:
            return kept()

    return cache(load_in_turn)


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def language_data(lang: str, name: str) -> dict[str, Any]:
    """The contents of `resources/languages/<lang>/<name>.toml`, or nothing if there is none."""
    path = LANGUAGES / lang / f"{name}.toml"
    return read_toml(path) if path.is_file() else {}


def language_digest(*names: str) -> str:
    """Changes whenever any language's file of one of these names does."""
    digest = hashlib.sha256()
    for path in sorted(path for name in names for path in LANGUAGES.rglob(f"{name}.toml")):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:12]
