"""Put the bundle's folder together, and pack it into one file."""

import os
import platform
import shutil
import tarfile
from collections.abc import Sequence
from importlib.metadata import distributions
from pathlib import Path

from bundle import linux, qt
from bundle.audit import forbidden
from bundle.common import (
    FILES,
    IS_LINUX,
    IS_WINDOWS,
    ROOT,
    BuildError,
    Bundle,
    emptied,
    link_tree,
    run,
    step,
)
from bundle.interpreter import copy_interpreter
from bundle.notices import write_notices
from bundle.packages import Tools, installed_libraries, installed_product


def assemble(work: Path, tools: Tools, models: Sequence[str]) -> Bundle:
    with step("Installing the libraries"):
        libraries = installed_libraries(work, tools)
    with step("Putting the bundle together"):
        product = installed_product(emptied(work / "product"), tools)
        [version] = [package.version for package in distributions(path=[str(product)])]
        system = f"{platform.system()}-{platform.machine()}".lower()
        name = f"tlsdesk-{version}-{system}" + ("-with-models" if models else "")
        bundle = Bundle(emptied(work / "assembled") / name)
        library = copy_interpreter(bundle)
        link_tree(libraries, bundle.packages)
        link_tree(product, bundle.packages)
        shutil.copytree(ROOT / "docs", bundle.folder / "docs")
        for file in (FILES / bundle.launcher.name, FILES / "README.txt", *ROOT.glob("LICENSE*")):
            shutil.copy(file, bundle.folder)
        if not IS_WINDOWS:
            shutil.copy(FILES / "start", bundle.runtime)
        shutil.copy(ROOT / "resources/icons/tlsdesk.svg", bundle.folder)
        system_files = _fit_to_linux(bundle, library, tools) if IS_LINUX else []
    with step("Adding models and notices, and checking for CUDA and AGPL"):
        write_notices(bundle, system_files, _add_models(bundle, models))
        if found := list(forbidden(bundle.folder, bundle.packages)):
            raise BuildError("\n".join(["The bundle holds what it must not:", *found]))
    return bundle


def _fit_to_linux(bundle: Bundle, library: Path, tools: Tools) -> list[Path]:
    """Returns the files of this system that were copied in."""
    for name in ("install", "tlsdesk.desktop"):
        shutil.copy(FILES / name, bundle.folder)
    shutil.copy(FILES / "desktop.py", bundle.runtime)
    pyside = bundle.packages / "PySide6"
    qt.trim_qt(pyside)
    return [
        *linux.relocate_interpreter(bundle, library, tools.programs / "patchelf"),
        *linux.carry_libraries(qt.window_libraries(pyside), bundle, bundle.resources / "libraries"),
        *linux.carry_fonts(bundle),
    ]


def _add_models(bundle: Bundle, requests: Sequence[str]) -> str:
    """The bundle installs them itself. Returns its list of the models that it then holds."""
    if requests:
        into_bundle = os.environ | {"TLSDESK_MODELS": str(bundle.resources / "models")}
        print(run(bundle.launcher, "models", "install", *requests, env=into_bundle), end="")
    listed = run(bundle.launcher, "models", "list").splitlines()
    return "\n".join(row.rpartition("\t")[0] for row in listed if row.endswith("\tbuilt in"))


def pack(bundle: Bundle, folder: Path) -> Path:
    name = bundle.folder.name
    if IS_WINDOWS:
        return Path(shutil.make_archive(str(folder / name), "zip", bundle.folder.parent, name))
    archive = folder / f"{name}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as packed:
        packed.add(bundle.folder, name, filter=_for_any_user)
    return archive


def _for_any_user(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Unpacked by an administrator, it must be readable by all and belong to no stranger."""
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member
