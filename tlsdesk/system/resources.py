"""Where the data files are: inside the package in a wheel, beside it in a checkout."""

import hashlib
import tomllib
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"
MANUAL = RESOURCES.parent / "docs"
LANGUAGES = RESOURCES / "languages"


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
