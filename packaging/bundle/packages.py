"""The Python packages that the bundle carries: the product's dependencies, at their pins."""

import re
import tomllib
import venv
from pathlib import Path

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

CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# Only `argostranslate.package` is used. The rest of Argos would bring the AGPL minisbd.
ARGOS = "argostranslate"
ARGOS_NEEDS = ("packaging", "sacremoses", "sentencepiece")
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


def name_of(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def pins() -> dict[str, str]:
    lines = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
    return {name_of(line): re.split("==|;", line)[1] for line in lines if "==" in line}


def requirements() -> list[str]:
    """All but Argos, which is installed without what it asks for."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*(r for r in project["dependencies"] if name_of(r) != ARGOS), *ARGOS_NEEDS]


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
    def make(folder: Path) -> None:
        torch = f"torch=={pins()['torch']}{'+cpu' if IS_LINUX else ''}"
        try:
            tools.install("--dry-run", "--no-deps", torch)
        except BuildError as error:
            raise BuildError(
                f"pip cannot find {torch}, the build of PyTorch without CUDA. Set "
                "PIP_EXTRA_INDEX_URL to the CPU index that pytorch.org names, and build again."
            ) from error
        tools.install("--target", folder, torch, *requirements())
        remove(folder / "bin")
        tools.install("--target", folder, "--no-deps", ARGOS)
        for pattern in _NEVER_USED:
            for path in list(folder.glob(pattern)):
                remove(path)
        compile_sources(folder)

    return reused(work / "libraries", (requirements(), CONSTRAINTS.read_text(), _NEVER_USED), make)


def installed_product(folder: Path, tools: Tools) -> Path:
    tools.install("--target", folder, "--no-deps", "--no-build-isolation", ROOT)
    for path in (folder / "bin", *folder.glob("*.dist-info/direct_url.json")):
        remove(path)
    compile_sources(folder)
    return folder
