"""What the bundle is cut off from while it is tried."""

import shutil
import socket
import sys
from pathlib import Path

from bench import BUNDLE, LAUNCHER, printed_by


def _check_paths() -> None:
    for program in ("python", "python3", "apertium"):
        assert not shutil.which(program), program
    outside = [p for p in sys.path if not Path(p).resolve().is_relative_to(BUNDLE)]
    assert outside == [str(Path(__file__).parent)], outside


def sealed() -> str:
    _check_paths()
    assert not Path("/usr/share").exists()
    assert not list(Path("/lib").rglob("libxcb*"))
    routes = Path("/proc/net/route").read_text().splitlines()[1:]
    assert not routes, routes
    interfaces = ", ".join(name for _, name in socket.if_nameindex())
    return (
        f"Sealed in its own network namespace (no route; interfaces: {interfaces}) and a root "
        "with no Python, Apertium, X libraries or fonts"
    )


def foreign_settings() -> str:
    Path("click.py").write_text("raise SystemExit('A file of the desk was imported')")
    printed_by(LAUNCHER, "--version", PYTHONHOME=str(Path.cwd()), PYTHONPATH=str(Path.cwd()))
    Path("click.py").unlink()
    counting = "import ssl; print(ssl.create_default_context().cert_store_stats()['x509_ca'])"
    assert int(printed_by(BUNDLE / "runtime/start", "-c", counting))
    return "Ignored another Python's settings, and found certificates for HTTPS"


def unsealed() -> str:
    _check_paths()
    return (
        "NOT SEALED: this machine allows no namespaces. No Python or Apertium is on the path and "
        "the proxies are a closed port, but the network, system libraries and fonts are in reach"
    )
