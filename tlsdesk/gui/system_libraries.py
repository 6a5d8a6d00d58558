"""Say which system package Qt lacks, before Qt aborts with a message of its own."""

import ctypes
import importlib.util
import os
import re
import sys
from pathlib import Path

_MISSING = re.compile(r"(lib[\w.+-]+?)\.so\.?(\d*)[.\d]*: cannot open shared object")
# Where Debian's name does not follow from the library's.
_PACKAGES = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0", "libz": "zlib1g"}


def explain_missing_library(loader_error: str) -> str:
    found = _MISSING.search(loader_error)
    if found is None:
        return f"Qt could not be loaded: {loader_error}"
    name, version = found.groups()
    package = _PACKAGES.get(name, name.lower() + ("-" if name[-1].isdigit() else "") + version)
    return (
        f"Qt needs the system library {name}.so.{version}. "
        f"On Debian or Ubuntu, install it with: sudo apt install {package}"
    )


def why_qt_cannot_start() -> str | None:
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM", "").partition(":")[0]
    if not platform and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "There is no display to open the window on. For the commands, see: tlsdesk --help"
    spec = importlib.util.find_spec("PySide6")
    qt = Path(spec.origin).parent / "Qt" if spec and spec.origin else Path()
    needed = [qt / "lib" / "libQt6Widgets.so.6"]
    if platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY")):
        needed.append(qt / "plugins" / "platforms" / "libqxcb.so")
    try:
        for library in filter(Path.is_file, needed):
            ctypes.CDLL(str(library))
    except OSError as error:
        return explain_missing_library(str(error))
    return None
