"""What start.py installs, refuses and mends. Nothing here reaches a package index."""

import os
import subprocess
import sys
import tomllib

import pytest
import start
from start import System

from tlsdesk.domain.errors import CancelledError, ModelError
from tlsdesk.domain.progress import silent
from tlsdesk.engines.encoders import library
from tlsdesk.system.offline import OfflineError, set_offline

DEBIAN = System((3, 11), "linux", "x86-64", (2, 36))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"python": (3, 10)}, "3.11 to 3.14, and this is 3.10"),
        ({"python": (3, 15)}, "3.11 to 3.14, and this is 3.15"),
        ({"python": (3, 14)}, "C++ compiler"),
        ({"python": (3, 14), "can_compile": True, "release": (2, 31)}, "needs Python 3.11 to 3.13"),
        ({"is_usual_python": False}, "free-threaded"),
        ({"release": (2, 27)}, "glibc 2.28"),
        ({"release": ()}, "musl"),
        ({"processor": "arm64"}, "on ARM 2.39"),
        ({"processor": "32-bit"}, "x86-64 or ARM64"),
        ({"name": "darwin", "release": (12, 7)}, "macOS 13"),
        ({"name": "win32", "processor": "win-arm64", "release": ()}, "Python for x64"),
    ],
)
def test_a_system_without_wheels_is_refused_with_the_reason(changes, reason):
    assert reason in start.why_unsupported(DEBIAN._replace(**changes))


@pytest.mark.parametrize(
    ("system", "is_older"),
    [
        (DEBIAN, False),
        (DEBIAN._replace(python=(3, 14), can_compile=True), False),
        (DEBIAN._replace(release=(2, 28)), True),
        (System((3, 13), "darwin", "x86-64", (13, 6)), True),
        (System((3, 13), "darwin", "arm64", (14, 0)), False),
        (System((3, 12), "win32", "x86-64", ()), False),
    ],
)
def test_an_older_system_gets_the_qt_that_runs_there(system, is_older):
    assert start.why_unsupported(system) == ""
    lines = start.constraints_for(system).lower().splitlines()
    [qt] = [line.partition("==")[2] for line in lines if line.startswith("pyside6")]
    assert qt == (start.OLDER_QT if is_older else start.pins())["pyside6-essentials"]


def test_all_that_is_declared_is_installed_at_some_time_and_pytorch_not_at_first():
    project = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    first, later = ({*map(start.name_of, start.requirements(p))} for p in ("main", "neural"))
    assert {*map(start.name_of, project["dependencies"])} <= {*first, *later, start.ARGOS}
    assert "sentence-transformers" in later - first
    assert start.why_unsupported(start.this_system()) == ""


@pytest.mark.skipif(os.name == "nt", reason="there the interpreter is not linked")
def test_a_half_made_environment_is_made_again_with_a_linked_python(tmp_path, monkeypatch):
    folder = tmp_path / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "--copies", folder], check=True)
    monkeypatch.setattr(start, "ENVIRONMENT", folder)
    monkeypatch.setattr(start, "PYTHON", folder / "bin" / "python")
    start.make_environment()
    assert start.PYTHON.is_symlink()
    assert start.works("-c", "import pip")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the usual build has no CUDA")
def test_uv_is_asked_for_the_cpu_build_only_if_pip_finds_none(tmp_path, monkeypatch):
    python, log = tmp_path / "python", tmp_path / "log"
    monkeypatch.setattr(start, "PYTHON", python)

    def asked(failing):
        log.write_text("")
        python.write_text(f'#!/bin/sh\necho "$*" >>{log}\ncase "$*" in {failing}) exit 1;; esac')
        python.chmod(0o755)
        start.find_cpu_torch()
        return log.read_text().splitlines()

    assert len(asked("nothing")) == 1
    _, tool, torch = asked("*--dry-run*")
    assert "pip install uv==" in tool
    assert "--torch-backend cpu --no-deps" in torch
    assert torch.endswith("+cpu")
    with pytest.raises(SystemExit, match="5 GB of CUDA"):
        asked("*torch==*")


@pytest.fixture
def installer(tmp_path, monkeypatch):
    """Writes the script that stands where start.py would, in an environment that lacks `wanted`."""
    script = tmp_path / "start.py"
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(library, "_LIBRARIES", ("wanted",))
    monkeypatch.setattr(library, "_start_script", lambda: script)
    return script.write_text


def test_the_library_is_fetched_only_for_a_download_and_never_offline(installer, tmp_path):
    installer(f"open({str(tmp_path / 'wanted.py')!r}, 'w').close()")
    with pytest.raises(ModelError, match=r"run: python3 .*start\.py --neural"):
        library.require()
    set_offline(True)
    with pytest.raises(OfflineError):
        library.download(silent)
    set_offline(False)
    assert not (tmp_path / "wanted.py").exists()
    library.download(silent)
    library.require()


def test_a_failed_installation_says_why_and_a_slow_one_can_be_cancelled(installer):
    def cancel(*_):
        raise CancelledError

    installer("raise SystemExit('No CPU build.')")
    with pytest.raises(ModelError, match=r"was not installed. No CPU build"):
        library.download(silent)
    installer("import time; time.sleep(600)")
    with pytest.raises(CancelledError):
        library.download(cancel)
