"""The wheel, unpacked far from the checkout, holds all that the main job needs."""

import os
import subprocess
import sys
from pathlib import Path

from tests.export.test_export import pdf_text

ROOT = Path(__file__).parents[1]


def test_the_wheel_does_the_main_job(tmp_path):
    def python(*arguments, **environment):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(
            command, cwd=tmp_path, env=os.environ | environment, text=True
        )

    python("-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", ROOT)
    [wheel] = (tmp_path / "dist").iterdir()
    python("-m", "pip", "install", "-q", "--no-index", "--no-deps", "--target", "site", wheel)
    site = {"PYTHONPATH": str(tmp_path / "site")}
    resources = python(
        "-c", "from tlsdesk.system.resources import RESOURCES as r; print(r)", **site
    )
    assert Path(resources.strip()).is_relative_to(tmp_path.resolve())

    assert (Path(resources.strip()).parent / "docs" / "getting-started.md").is_file()

    python("-m", "tlsdesk", "import", "p.tlsdesk", Path(resources.strip()) / "sample", **site)
    python("-m", "tlsdesk", "run", "p.tlsdesk", "--target", "en", "--out", "a.pdf", **site)
    assert "4 March 2024" in pdf_text(tmp_path / "a.pdf")
