"""sentence-transformers and PyTorch, which `start.py` leaves out until an encoder is wanted."""

import importlib
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.progress import Progress
from tlsdesk.system.offline import require_network
from tlsdesk.system.resources import RESOURCES

_LIBRARIES = ("sentence_transformers", "transformers", "torch")
_POLL_SECONDS = 0.2


def _start_script() -> Path | None:
    """If it made this environment. Any other is its owner's to change."""
    script = RESOURCES.parent / "packaging" / "start.py"
    is_ours = Path(sys.prefix).resolve() == (RESOURCES.parent / ".venv").resolve()
    return script if is_ours and script.exists() else None


def require() -> None:
    """A model from a folder or a pack is no request to download anything."""
    importlib.invalidate_caches()
    if not all(map(find_spec, _LIBRARIES)):
        script = _start_script()
        way = f"python3 {script} --neural" if script else "pip install sentence-transformers"
        raise ModelError(
            f"this model needs sentence-transformers, which is not installed; run: {way}"
        )


def download(progress: Progress) -> None:
    """If they are missing. Only once the analyst has asked to download an encoder."""
    if not all(map(find_spec, _LIBRARIES)) and (script := _start_script()):
        require_network()
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            command = [sys.executable, str(script), "--inside", "neural"]
            with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as pip:
                _wait_for(pip, progress)
            if pip.returncode:
                log.seek(0)
                lines = log.read().splitlines()
                cause = [line for line in lines if line.startswith("ERROR")][-1:] or lines[-1:]
                raise ModelError(f"sentence-transformers was not installed. {''.join(cause)}")
    require()


def _wait_for(process: "subprocess.Popen[bytes]", progress: Progress) -> None:
    import psutil

    try:
        while process.poll() is None:
            require_network()
            progress("Installing sentence-transformers and PyTorch, once", 0, 0)
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
    except BaseException:
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.terminate()
        process.terminate()
        raise
