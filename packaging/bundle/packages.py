"""The Python packages that the bundle carries: the product's dependencies, at their pins."""

import venv
from pathlib import Path

from start import ARGOS, CONSTRAINTS, NO_CPU_BUILD, cpu_torch, pins, requirements

from bundle.common import (
    IS_LINUX,
    IS_WINDOWS,
    ROOT,
    BuildError,
    compile_sources,
    remove,
    reused,
    run,
)

_TOOLS = ("hatchling", "pytest", *(["patchelf"] if IS_LINUX else []))
_NEVER_USED = (
    *(
        "bin",
        "share",
        "pip",
        "pip-*",
        "torch/include",
        "torch/share",
        "torch/test",
        "torch/lib/*test*",
    ),
    *("torch/bin/test_*", "torch/bin/*Test", "torch/bin/protoc*"),
    *(f"{name}/**/tests" for name in ("networkx", "numpy", "scipy", "sklearn", "sympy")),
    "*.dist-info/direct_url.json",
)


class Tools:
    """An environment for the programs that make the bundle. None of it is carried."""

    def __init__(self, work: Path) -> None:
        self.programs = work / "tools" / ("Scripts" if IS_WINDOWS else "bin")
        self.python = self.programs / "python"
        reused(work / "tools", [(name, pins()[name]) for name in _TOOLS], self._make)

    def _make(self, folder: Path) -> None:
        venv.create(folder, with_pip=True)
        self.install(*_TOOLS)

    def install(self, *arguments: object) -> None:
        pip = (self.python, "-I", "-m", "pip", "install", "--quiet", "--no-compile")
        run(*pip, "--constraint", CONSTRAINTS, *arguments)


def installed_libraries(work: Path, tools: Tools) -> Path:
    wanted = [*requirements("main"), *requirements("neural")]

    def make(folder: Path) -> None:
        try:
            tools.install("--dry-run", "--no-deps", cpu_torch())
        except BuildError as error:
            raise BuildError(NO_CPU_BUILD) from error
        tools.install("--target", folder, cpu_torch(), *wanted)
        remove(folder / "bin")
        tools.install("--target", folder, "--no-deps", ARGOS)
        for pattern in _NEVER_USED:
            for path in list(folder.glob(pattern)):
                remove(path)
        compile_sources(folder)

    return reused(work / "libraries", (wanted, CONSTRAINTS.read_text(), _NEVER_USED), make)


def installed_product(folder: Path, tools: Tools) -> Path:
    tools.install("--target", folder, "--no-deps", "--no-build-isolation", ROOT)
    for path in (folder / "bin", *folder.glob("*.dist-info/direct_url.json")):
        remove(path)
    compile_sources(folder)
    return folder
