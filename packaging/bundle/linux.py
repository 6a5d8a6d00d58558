"""What a Linux bundle takes from the system that builds it: shared libraries and fonts."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from bundle.common import FILES, BuildError, Bundle, run

EVERY_DESKTOP_HAS = re.compile(
    r"(ld-linux[\w-]*|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+))\.so"
)
_LINK = re.compile(r"^\s*(\S+) => (not found|/.*?)(?: \(0x\w+\))?$", re.MULTILINE)
# The scripts that the reports and the window set. Their licence is the SIL Open Font License.
_FONTS = (
    *("Sans", "Serif", "SansArabic", "NaskhArabic", "SansHebrew", "SerifHebrew"),
    *("SansDevanagari", "SerifDevanagari", "SansCJK", "SerifCJK", "SansSymbols", "SansSymbols2"),
    *(f"Sans{script}" for script in ("Armenian", "Bengali", "Ethiopic", "Georgian", "Thai")),
)


def read_links(ldd_output: str) -> dict[str, Path | None]:
    return {
        name: None if place == "not found" else Path(place)
        for name, place in _LINK.findall(ldd_output)
    }


def linked_libraries(binaries: Iterable[Path]) -> dict[str, Path | None]:
    """All that they load, directly or not, by the name that the loader asks for."""
    return read_links(run("ldd", *binaries, env={"PATH": os.environ["PATH"], "LC_ALL": "C"}))


def carry_libraries(binaries: Iterable[Path], bundle: Bundle, folder: Path) -> list[Path]:
    """Copy into the folder what they load from outside the bundle. Returns the originals."""
    folder.mkdir(parents=True, exist_ok=True)
    originals = []
    for name, place in linked_libraries(binaries).items():
        if place is None:
            raise BuildError(f"Install the system package that has {name}, and build again.")
        if not (EVERY_DESKTOP_HAS.match(name) or place.resolve().is_relative_to(bundle.folder)):
            shutil.copy(place, folder / name)
            originals.append(place)
    return originals


def relocate_interpreter(bundle: Bundle, library: Path, patchelf: Path) -> list[Path]:
    """Its libraries, SQLite above all, are always the bundle's own. Returns the system's."""
    folder = bundle.runtime / "lib"
    binaries = [bundle.python, *library.glob("lib-dynload/*.so")]
    originals = carry_libraries(binaries, bundle, folder)
    for binary in (*binaries, *folder.glob("*.so*")):
        binary.chmod(0o755)
        run(patchelf, "--set-rpath", f"$ORIGIN/{os.path.relpath(folder, binary.parent)}", binary)
    # Wheels expect the system's zlib, and find the bundle's only if it is loaded already.
    run(patchelf, "--add-needed", "libz.so.1", bundle.python)
    return [path for path in originals if not path.name.startswith("libpython")]


def carry_fonts(bundle: Bundle) -> list[Path]:
    """Returns the originals."""
    files = map(Path, run("fc-list", "--format", "%{file}\n").splitlines())
    installed = {file.stem: file for file in files}
    folder = bundle.resources / "fonts" / "noto"
    folder.mkdir(parents=True)
    originals = []
    for family in _FONTS:
        if f"Noto{family}-Regular" not in installed:
            raise BuildError(
                f"The font Noto{family} is missing: install fonts-noto-core and fonts-noto-cjk."
            )
        styles = (f"Noto{family}-{style}" for style in ("Regular", "Bold", "Italic"))
        originals += [installed[style] for style in styles if style in installed]
    for font in originals:
        shutil.copy(font, folder)
    shutil.copy(FILES / "fonts.conf", folder.parent)
    return originals
