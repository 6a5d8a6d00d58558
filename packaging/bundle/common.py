"""Where things are, and how the recipe runs a program, reports a step and reuses its work."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FILES = Path(__file__).resolve().parent / "files"
IS_LINUX, IS_WINDOWS = sys.platform == "linux", sys.platform == "win32"


class BuildError(Exception):
    """Why there is no bundle, in words for whoever builds it."""


@dataclass(frozen=True)
class Bundle:
    folder: Path

    @property
    def runtime(self) -> Path:
        return self.folder / "runtime"

    @property
    def python(self) -> Path:
        return self.runtime / ("python.exe" if IS_WINDOWS else "bin/python")

    @property
    def packages(self) -> Path:
        return self.runtime / "packages"

    @property
    def resources(self) -> Path:
        return self.packages / "tlsdesk" / "resources"

    @property
    def launcher(self) -> Path:
        return self.folder / ("tlsdesk.cmd" if IS_WINDOWS else "tlsdesk")


def run(*command: object, **options: Any) -> str:
    """What the program printed. Its complaints go straight to the terminal."""
    words = list(map(str, command))
    try:
        printed: str = subprocess.check_output(words, encoding="utf-8", **options)
    except subprocess.CalledProcessError as error:
        raise BuildError(f"{error.output}This failed: {' '.join(words)[:300]}") from error
    return printed


@contextmanager
def step(name: str) -> Iterator[None]:
    print(f"{name}...", flush=True)
    started = time.monotonic()
    yield
    print(f"  {time.monotonic() - started:.0f} s", flush=True)


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def reused(folder: Path, made_from: object, make: Callable[[Path], None]) -> Path:
    """Made again only if what it is made from has changed, or it was left half-made."""
    stamp = folder.with_suffix(".stamp")
    digest = hashlib.sha256(repr((sys.version, str(folder), made_from)).encode()).hexdigest()
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text() == digest):
        stamp.unlink(missing_ok=True)
        make(emptied(folder))
        stamp.write_text(digest)
    return folder


def link_tree(source: Path, target: Path) -> None:
    """A copy that costs no time or room. Its files may be deleted, but never changed."""
    shutil.copytree(source, target, copy_function=os.link, dirs_exist_ok=True)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def compile_sources(folder: Path) -> None:
    """Never checked against file times, which a copy to another desk may not keep."""
    options = ("-fqq", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(folder))
    # Some packages hold templates and samples that are not Python, so the status says nothing.
    subprocess.call([sys.executable, "-W", "ignore", "-m", "compileall", *options, str(folder)])
