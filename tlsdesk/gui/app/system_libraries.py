"""Supply or name what Qt needs from a Linux desktop, before Qt aborts with a message of its own.

A bundle carries spare libraries and fonts. The desktop's own come first, since its graphics
drivers and themes were built against those.
"""

import ctypes
import importlib.util
import os
import re
import sys
from pathlib import Path

from tlsdesk.workspace import RESOURCES

SPARE_LIBRARIES = RESOURCES / "libraries"
FONT_SETTINGS = RESOURCES / "fonts" / "fonts.conf"

_MISSING = re.compile(r"(lib[\w.+-]+?)\.so\.?(\d*)[.\d]*(?=: cannot open shared object)")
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


def load_library(library: Path, spares: Path) -> None:
    """Once a spare is loaded, the system's loader takes it for the library of that name."""
    tried = set()
    while True:
        try:
            ctypes.CDLL(str(library))
        except OSError as error:
            missing = _MISSING.search(str(error))
            if missing is None or missing[0] in tried or not (spares / missing[0]).is_file():
                raise
            tried.add(missing[0])
            load_library(spares / missing[0], spares)
        else:
            return


def add_bundled_fonts() -> None:
    """Through fontconfig, which caches what it learns. Qt would read each font at every start."""
    if FONT_SETTINGS.is_file():
        os.environ.setdefault("FONTCONFIG_FILE", str(FONT_SETTINGS))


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
            load_library(library, SPARE_LIBRARIES)
    except OSError as error:
        return explain_missing_library(str(error))
    return None
