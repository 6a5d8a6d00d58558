"""Install tlsdesk into `.venv` beside this folder, then open it, or with --test run its tests."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
QT_CHECK = (
    "import sys; from tlsdesk.gui.app.system_libraries import why_qt_cannot_start as why;"
    "sys.exit(why())"
)


def install(extras: str) -> None:
    """Only when the requirements have changed, so that later starts need no network."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    stamp = ENVIRONMENT / f"installed{extras}-{hashlib.sha256(requirements).hexdigest()[:12]}"
    if stamp.exists():
        return
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    print("Installing tlsdesk. This takes a few minutes the first time.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", CONSTRAINTS]
    subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, check=True)
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tlsdesk needs Python 3.11 or newer.")
    if arguments[:1] != ["--test"]:
        install("")
        return subprocess.call([PYTHON, "-m", "tlsdesk", *arguments])
    install("[dev]")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    return subprocess.call([PYTHON, "-c", QT_CHECK]) or subprocess.call(
        [PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the messages above say why.")
