"""Unpack the archive somewhere else, cut it off from this machine, and run `trials` in it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from start import pins

from bundle.common import IS_LINUX, ROOT, BuildError, Bundle, emptied, reused, run
from bundle.linux import linked_libraries
from bundle.packages import Tools

_TRIALS = Path(__file__).resolve().parent / "trials"
_PLACE = "other desk é"
_UNSHARE = ("unshare", "--map-root-user", "--net", "--mount")
_ENTER = """set -e
root=$1
shift
for shared in dev proc sys tmp/.X11-unix; do
    mkdir -p "$root/$shared"
    mount --rbind "/$shared" "$root/$shared"
done
exec unshare --root "$root" --wd /home /usr/bin/env -i "$@"
"""
_CLOSED_PORT = "http://127.0.0.1:0"


def prove(archive: Path, work: Path, tools: Tools) -> None:
    models = _test_models(work, tools)
    kept = emptied(work / "proof")
    with tempfile.TemporaryDirectory(prefix="tlsdesk-proof-") as temporary:
        root = Path(temporary)
        shutil.unpack_archive(archive, root / _PLACE)
        [unpacked] = (root / _PLACE).iterdir()
        shutil.copytree(_TRIALS, root / "trials")
        shutil.copytree(models, root / "models")
        for name in ("bin", "home", "out", "tmp"):
            (root / name).mkdir()
        is_sealed = IS_LINUX and _succeeds(*_UNSHARE, "mount", "--rbind", "/dev", root / "tmp")
        if IS_LINUX:
            _add_bare_system(root)
        seen_root = Path("/") if is_sealed else root
        python = Bundle(seen_root / unpacked.relative_to(root)).python
        command = [python, "-u", seen_root / "trials", "sealed" if is_sealed else "open"]
        with _screen(root / "tmp") as display:
            settings = _environment(seen_root) | display
            if is_sealed:
                words = [f"{name}={value}" for name, value in settings.items()]
                passed = _succeeds(*_UNSHARE, "sh", "-c", _ENTER, "sh", root, *words, *command)
            else:
                settings |= dict.fromkeys(("http_proxy", "https_proxy", "all_proxy"), _CLOSED_PORT)
                passed = _succeeds(*command, env=settings, cwd=root / "home")
        shutil.copytree(root / "out", kept, dirs_exist_ok=True)
    if not passed:
        raise BuildError(f"It failed its proof. What the proof made is in {kept}.")


def _succeeds(*command: object, env: dict[str, str] | None = None, cwd: Path | None = None) -> bool:
    return subprocess.call(list(map(str, command)), env=env, cwd=cwd) == 0


def _test_models(work: Path, tools: Tools) -> Path:
    script = _TRIALS / "tiny_models.py"
    sources = (script, ROOT / "tests/engines/tiny_argos.py", ROOT / "tests/model_fixtures.py")
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(work / "libraries")])}

    def make(folder: Path) -> None:
        run(tools.python, script, folder, env=os.environ | paths)

    return reused(work / "test-models", ([path.read_bytes() for path in sources], pins()), make)


def _environment(root: Path) -> dict[str, str]:
    home, temporary = str(root / "home"), str(root / "tmp")
    return {
        **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), home),
        **dict.fromkeys(("TMPDIR", "TEMP"), temporary),
        **{name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC") if name in os.environ},
        "PATH": str(root / "bin"),
        "USER": "analyst",
        "LANG": "C.UTF-8",
    }


def _add_bare_system(root: Path) -> None:
    """A shell, two commands, and the C and C++ runtimes: no Python, X libraries or fonts."""
    programs = {"bin/sh": "sh", "bin/readlink": "readlink", "usr/bin/env": "env"}
    files = {place: Path(str(shutil.which(name))) for place, name in programs.items()}
    linked = [path for path in linked_libraries(files.values()).values() if path]
    runtimes = ("m.so.6", "dl.so.2", "rt.so.1", "util.so.1", "pthread.so.0", "resolv.so.2")
    names = [f"lib{name}" for name in (*runtimes, "gcc_s.so.1", "stdc++.so.6")]
    [libc] = [path for path in linked if path.name == "libc.so.6"]
    others = [*map(libc.with_name, names), *Path("/").glob("lib*/ld-linux*")]
    others += filter(Path.is_file, Path("/usr/lib/locale/C.utf8").rglob("*"))
    files |= {str(path.relative_to("/")): path for path in (*linked, *others)}
    for place, original in files.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(original, root / place)


@contextmanager
def _screen(folder: Path) -> Iterator[dict[str, str]]:
    """A virtual X server that keeps its picture in the folder. Elsewhere, the real screen."""
    if sys.platform != "linux":
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    command += ["-br", "-nocursor", "-noreset", "-fbdir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield {"DISPLAY": f":{server.stdout.readline().strip()}"}
        finally:
            server.terminate()
