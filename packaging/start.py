"""Install tlsdesk into `.venv` beside this folder, then open it, or with --test run its tests.

It must get as far as saying so on a Python that is too old.
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import time
import venv
from importlib import metadata, util
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# Only `argostranslate.package` is used. The rest would bring PyTorch and the AGPL minisbd.
ARGOS, ARGOS_NEEDS = "argostranslate", ("packaging", "sacremoses", "sentencepiece")
NEURAL = ("sentence-transformers", "transformers")
PARTS = ("main", "neural", "dev")
# The last Qt with wheels for glibc 2.28 and macOS 13.
OLDER_QT = {"pyside6-essentials": "6.9.3", "shiboken6": "6.9.3"}
QT_CHECK = (
    "import sys; from tlsdesk.gui.app.system_libraries import why_qt_cannot_start as why;"
    "sys.exit(why())"
)
NO_CPU_BUILD = (
    "PyTorch's CPU build cannot be found, and its usual one brings 5 GB of CUDA. Set "
    "PIP_EXTRA_INDEX_URL to the CPU index that pytorch.org names, or to a mirror, and try again."
)


class System(NamedTuple):
    python: tuple[int, ...]
    name: str
    """As `sys.platform` has it."""
    processor: str
    """That this Python was built for: x86-64, arm64, or another."""
    release: tuple[int, ...]
    """Of glibc or macOS."""
    can_compile: bool = False
    is_usual_python: bool = True

    @property
    def needs_older_qt(self) -> bool:
        return self.release < {"linux": (2, 34), "darwin": (14,)}.get(self.name, ())


def this_system() -> System:
    built_for = sysconfig.get_platform() if os.name == "nt" else platform.machine()
    processors = {"x86_64": "x86-64", "win-amd64": "x86-64", "aarch64": "arm64"}
    libc, version = platform.libc_ver()
    release = version if libc == "glibc" else platform.mac_ver()[0]
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return System(
        tuple(sys.version_info[:2]),
        sys.platform,
        processors.get(built_for, built_for) if sys.maxsize > 2**32 else "32-bit",
        tuple(map(int, re.findall(r"\d+", release))),
        has_headers and bool(shutil.which("cl" if os.name == "nt" else "c++")),
        sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED"),
    )


def why_unsupported(system: System) -> str:
    """From the wheels that the pinned packages publish."""
    python, name, processor, release = system[:4]
    oldest = {"x86-64": (2, 28), "arm64": (2, 39)}.get(processor, ())
    reasons = {
        "tlsdesk needs Python 3.11 to 3.14, and this is {}.{}.".format(*python): not (
            (3, 11) <= python <= (3, 14)
        ),
        "tlsdesk needs the usual CPython, not a free-threaded one or PyPy.": (
            not system.is_usual_python
        ),
        "On Windows on ARM, install Python for x64, which Windows runs too.": (
            processor == "win-arm64"
        ),
        "tlsdesk needs Linux, macOS or Windows, and a Python for x86-64 or ARM64.": (
            name not in ("linux", "darwin", "win32") or not oldest
        ),
        "On Linux, Qt needs glibc 2.28 or newer, and on ARM 2.39. musl will not do.": (
            name == "linux" and release < oldest
        ),
        "tlsdesk needs macOS 13 or newer.": name == "darwin" and release < (13,),
        "The Qt that runs on this system needs Python 3.11 to 3.13.": (
            python == (3, 14) and system.needs_older_qt
        ),
        "On Python 3.14, fastText must be compiled. Install a C++ compiler and Python's "
        "headers, or use Python 3.11 to 3.13.": python == (3, 14) and not system.can_compile,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


def name_of(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def pins() -> dict[str, str]:
    lines = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
    return {name_of(line): re.split("==|;", line)[1] for line in lines if "==" in line}


def requirements(part: str) -> list[str]:
    """Of one of the `PARTS`. Argos is in none: it is installed without what it asks for."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = project["dependencies"]
    return {
        "main": [*(r for r in declared if name_of(r) not in (ARGOS, *NEURAL)), *ARGOS_NEEDS],
        "neural": [r for r in declared if name_of(r) in NEURAL],
        "dev": project["optional-dependencies"]["dev"],
    }[part]


def cpu_torch() -> str:
    """Elsewhere than on Linux, the usual build has no CUDA."""
    return f"torch=={pins()['torch']}{'+cpu' if sys.platform == 'linux' else ''}"


def constraints_for(system: System) -> str:
    older = OLDER_QT if system.needs_older_qt else {}
    lines = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
    kept = [line for line in lines if name_of(line) not in older]
    return "\n".join([*kept, *(f"{name}=={version}" for name, version in older.items())])


def stamp_of(part: str) -> Path:
    """It changes with the requirements, and when the folder moves or Python is upgraded."""
    made_from = (ROOT / "pyproject.toml").read_bytes(), CONSTRAINTS.read_bytes()
    digest = hashlib.sha256(repr((made_from, ROOT, PYTHON.resolve())).encode()).hexdigest()
    return ENVIRONMENT / f"installed-{part}-{digest[:12]}"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def works(*arguments: object) -> bool:
    command = [PYTHON, *map(str, arguments)]
    return PYTHON.exists() and not subprocess.run(command, capture_output=True).returncode


def make_environment() -> None:
    """Again, if an earlier start was cut short or its Python is gone."""
    if (ENVIRONMENT / "pyvenv.cfg").exists() and works("-m", "pip", "--version"):
        return
    if reason := why_unsupported(this_system()):
        sys.exit(reason)
    if not util.find_spec("ensurepip"):
        sys.exit("This Python cannot make environments. On Debian or Ubuntu, install python3-venv.")
    say(f"Making {ENVIRONMENT}")
    venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)


def find_cpu_torch() -> None:
    """Leaves it where pip will find it. uv knows PyTorch's own index, which pip must be told of."""
    if works("-m", "pip", "install", "--dry-run", "--no-deps", cpu_torch()):
        return
    if sys.platform != "linux":
        sys.exit("pip cannot find PyTorch.")
    say("Installing PyTorch's CPU build")
    options = ["--python", PYTHON, "--torch-backend", "cpu", "--no-deps", "--no-cache"]
    steps = (
        ["pip", "install", f"uv=={pins()['uv']}"],
        ["uv", "pip", "install", *options, cpu_torch()],
    )
    if any(subprocess.call([PYTHON, "-m", *step], stdout=2) for step in steps):
        sys.exit(NO_CPU_BUILD)


def install(parts: list[str]) -> None:
    """Runs on the environment's own Python. pip shows its progress on standard error."""
    system, started = this_system(), time.monotonic()
    if reason := why_unsupported(system):
        sys.exit(f"{reason} Delete {ENVIRONMENT} to start again with another Python.")
    constraints = ENVIRONMENT / "constraints.txt"
    constraints.write_text(constraints_for(system), encoding="utf-8")
    wanted = [requirement for part in parts for requirement in requirements(part)]
    held = [each.version.partition("+")[0] for each in metadata.distributions(name="torch")]
    if "neural" in parts and held != [pins()["torch"]]:
        if system.name == "darwin" and (system.processor != "arm64" or system.release < (14,)):
            sys.exit("PyTorch needs macOS 14 and Apple silicon. Bring encoders in a model pack.")
        find_cpu_torch()
        wanted.append(cpu_torch())
    pip = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "--no-compile",
        "--prefer-binary",
        "-c",
        constraints.name,
    ]
    options = {"cwd": ENVIRONMENT, "stdout": sys.stderr, "check": True}
    say(f"Installing the libraries ({', '.join(parts)})")
    subprocess.run([*pip, "--no-warn-conflicts", *wanted], **options)
    if "main" in parts:
        say("Installing tlsdesk")
        subprocess.run([*pip, "--no-deps", ARGOS, "--editable", ROOT], **options)
    if sys.dont_write_bytecode:  # Otherwise each module is compiled once, when first imported.
        say("Compiling")
        works("-m", "compileall", "-qq", "-j0", "-x", "tests", sysconfig.get_path("purelib"))
        works("-m", "compileall", "-qq", ROOT / "tlsdesk")
    for part in parts:
        stamp_of(part).touch()
    say(f"Installed in {time.monotonic() - started:.0f} s")


def provide(*parts: str) -> None:
    """Only what is lacking or has changed, so that later starts need no network."""
    if not (PYTHON.exists() and all(stamp_of(part).exists() for part in parts)):
        make_environment()
        lacking = [part for part in parts if not stamp_of(part).exists()]
        if status := subprocess.call([PYTHON, Path(__file__).resolve(), "--inside", *lacking]):
            sys.exit(status)


def main(arguments: list[str]) -> int:
    first, rest = arguments[:1], arguments[1:]
    if first == ["--inside"]:
        install(rest)
    elif first == ["--neural"]:
        provide("main", "neural")
    elif first == ["--test-tools"]:
        provide(*PARTS)
    elif first == ["--test"]:
        provide(*PARTS)
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        return subprocess.call([PYTHON, "-c", QT_CHECK]) or subprocess.call(
            [PYTHON, "-m", "pytest", *rest], cwd=ROOT
        )
    else:
        provide("main")
        return subprocess.call([PYTHON, "-m", "tlsdesk", *arguments])
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the messages above say why. Start again to resume.")
    except KeyboardInterrupt:
        sys.exit(130)
