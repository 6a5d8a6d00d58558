"""Build a self-contained bundle of tlsdesk, prove it, and leave it in `dist`."""

import argparse
import hashlib
import shutil
import sys
from pathlib import Path

from bundle.assembly import assemble, pack
from bundle.common import IS_LINUX, ROOT, BuildError, emptied, step
from bundle.packages import Tools
from bundle.proof import prove

_LINUX_PROGRAMS = ("dpkg-query", "fc-list", "ldd", "unshare", "Xvfb")


def build(work: Path, out: Path, models: list[str]) -> None:
    if IS_LINUX and (missing := [name for name in _LINUX_PROGRAMS if not shutil.which(name)]):
        raise BuildError(f"The build needs {', '.join(missing)}; see docs/installing.md.")
    with step("Installing the tools"):
        tools = Tools(work)
    bundle = assemble(work, tools, models)
    with step("Compressing"):
        archive = pack(bundle, emptied(work / "packed"))
    with step("Proving"):
        prove(archive, work, tools)
    out.mkdir(parents=True, exist_ok=True)
    archive = Path(shutil.move(archive, out / archive.name))
    with archive.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    Path(f"{archive}.sha256").write_text(f"{digest}  {archive.name}\n", encoding="utf-8")
    print(f"Built and proved {archive} ({archive.stat().st_size / 1e6:.0f} MB).")
    print(f"The proof's screenshots, PDFs and report are in {work / 'proof'}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--models", nargs="+", default=[], help="whatever `tlsdesk models install` takes"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    options = parser.parse_args()
    try:
        build(ROOT / "build" / "bundle", options.out, options.models)
    except BuildError as error:
        sys.exit(f"No bundle was made. {error}")


if __name__ == "__main__":
    main()
