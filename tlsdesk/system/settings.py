"""This machine's settings that the window, the commands and programs all follow."""

import json
from pathlib import Path
from typing import Any

import platformdirs

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.system.files import whole_file


def _path(name: str) -> Path:
    return platformdirs.user_config_path("tlsdesk", False) / f"{name}.json"


def read_setting(name: str) -> Any:
    """None if it is not set, or its file is damaged."""
    try:
        return json.loads(_path(name).read_bytes())
    except (OSError, ValueError):
        return None


def write_setting(name: str, value: object) -> None:
    try:
        _path(name).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TlsdeskError(f"{_path(name)} could not be written: {error.strerror}") from error
    with whole_file(_path(name)) as file:
        file.write(json.dumps(value).encode())
