"""Keep only the parts of Qt that a widgets program uses. Some of the others are GPL only."""

from fnmatch import fnmatch
from pathlib import Path

from bundle.common import remove
from bundle.linux import linked_libraries

# qtpy, under qtawesome, imports the OpenGL modules.
_MODULES = ("Core", "Gui", "Widgets", "OpenGL", "OpenGLWidgets")
_FILES = ("*.py", "__pycache__", "support", "Qt", "libpyside6.*")
_PLUGINS = (
    *("iconengines/*", "imageformats/libqsvg.so", "imageformats/libqico.so", "platformthemes/*"),
    *(f"platforms/libq{name}.so" for name in ("xcb", "wayland", "offscreen")),
    *("platforminputcontexts/libcompose*", "platforminputcontexts/libibus*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/libxdg-shell.so"),
)


def trim_qt(pyside: Path) -> None:
    """For the layout of the Linux wheel."""
    qt = pyside / "Qt"
    _keep_only(pyside, "*", (*_FILES, *(f"Qt{name}.abi3.so" for name in _MODULES)))
    _keep_only(qt, "*", ("lib", "plugins", "translations"))
    _keep_only(qt / "translations", "*", ("qtbase_*",))
    _keep_only(qt / "plugins", "*/*", _PLUGINS)
    users = [*pyside.glob("*.so*"), *qt.glob("plugins/*/*")]
    _keep_only(qt / "lib", "*", tuple(linked_libraries(users)))


def window_libraries(pyside: Path) -> list[Path]:
    """What a window on X11 cannot open without."""
    return [pyside / "Qt/lib/libQt6Widgets.so.6", pyside / "Qt/plugins/platforms/libqxcb.so"]


def _keep_only(folder: Path, among: str, kept: tuple[str, ...]) -> None:
    for path in list(folder.glob(among)):
        if not any(fnmatch(path.relative_to(folder).as_posix(), pattern) for pattern in kept):
            remove(path)
