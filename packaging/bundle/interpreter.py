"""A copy of the Python that runs the build, made to run from any folder."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from bundle.common import IS_WINDOWS, Bundle, compile_sources

_BASE = Path(sys.base_prefix)
_LEFT_OUT = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "dist-packages", "sitecustomize.py", "config-*"),
    *("test", "_test*", "ensurepip", "idlelib", "lib2to3", "turtle*", "tkinter", "_tkinter*"),
    # These would bring libraries that nothing here uses, the first two under the GPL.
    *("readline.*", "_gdbm*", "_dbm*", "_curses*", "nis.*", "_crypt.*"),
)


def copy_interpreter(bundle: Bundle) -> Path:
    """Returns the folder of its standard library."""
    own_library = Path(sysconfig.get_path("stdlib"))
    library = bundle.runtime / own_library.relative_to(_BASE)
    shutil.copytree(own_library, library, ignore=_LEFT_OUT)
    compile_sources(library)
    bundle.python.parent.mkdir(exist_ok=True)
    shutil.copy(Path(sys._base_executable).resolve(), bundle.python)  # type: ignore[attr-defined]
    extensions = bundle.runtime / "DLLs" if IS_WINDOWS else library / "lib-dynload"
    if IS_WINDOWS:
        shutil.copytree(_BASE / "DLLs", extensions, ignore=_LEFT_OUT)
    for pattern in ("LICENSE.txt", "*.dll", "lib/libpython*.dylib"):  # On Windows and macOS.
        for file in _BASE.glob(pattern):
            shutil.copy(file, bundle.runtime / file.relative_to(_BASE))
    # This file fixes sys.path, so that neither Python nor its workers import from PYTHONPATH,
    # the user's own packages or the working folder.
    folders = (library, extensions, bundle.packages)
    lines = [os.path.relpath(folder, bundle.python.parent) + "\n" for folder in folders]
    bundle.python.with_suffix("._pth").write_text("".join(lines), encoding="utf-8")
    return library
