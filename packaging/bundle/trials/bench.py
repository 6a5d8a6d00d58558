"""What the trials share: the bundle's command, and the folders that the proof laid out."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import pypdfium2

from tlsdesk.system.resources import RESOURCES

BUNDLE = RESOURCES.parents[3]
LAUNCHER = BUNDLE / ("tlsdesk.cmd" if sys.platform == "win32" else "tlsdesk")
OUT, MODELS = (Path(__file__).resolve().parents[1] / name for name in ("out", "models"))
SAMPLE = RESOURCES / "sample"
_COMPLAINT = re.compile(r"\w+Warning: |Traceback \(")


def printed_by(*command: object, **settings: str) -> str:
    words, env = list(map(str, command)), os.environ | settings
    done = subprocess.run(words, capture_output=True, encoding="utf-8", env=env, timeout=600)
    assert done.returncode == 0, f"{words}: status {done.returncode}\n{done.stderr}"
    assert not _COMPLAINT.search(done.stderr), f"{words}:\n{done.stderr}"
    return done.stdout + done.stderr


def tlsdesk(*arguments: object) -> str:
    return printed_by(LAUNCHER, *arguments)


def pdf_text(path: Path) -> str:
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pdf).split())


def imported(name: str, records: Iterable[dict[str, str]]) -> str:
    """A new project of these articles."""
    source = Path(f"{name}.jsonl")
    source.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    tlsdesk("import", f"{name}.tlsdesk", source)
    return f"{name}.tlsdesk"


def sample_records() -> list[dict[str, str]]:
    return list(map(json.loads, (SAMPLE / "articles.jsonl").read_text("utf-8").splitlines()))
