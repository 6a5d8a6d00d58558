"""THIRD-PARTY-NOTICES.txt, gathered from what the bundle really holds."""

import platform
import re
import subprocess
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from bundle.audit import LICENCE_FILE, stated_licence
from bundle.common import FILES, BuildError, Bundle, run

_COMMON_LICENCES = Path("/usr/share/common-licenses")
# For Qt and the other packages that name a licence and bring no copy of it.
_ALWAYS_GIVEN = ("Apache-2.0", "GPL-3", "LGPL-3")

Notice = tuple[str, str]


def package_notices(packages: Path) -> Iterator[Notice]:
    found = distributions(path=[str(packages)])
    for package in sorted(found, key=lambda package: package.name.lower()):
        files = [
            Path(str(file.locate()))
            for file in package.files or []
            if LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
        ]
        texts = list(dict.fromkeys(_text(file) for file in files if file.is_file()))
        licence = stated_licence(package)
        if not (texts or licence):
            raise BuildError(f"{package.name} states no licence, so it cannot be passed on.")
        authors = package.metadata.get_all("Author") or package.metadata.get_all("Author-email", [])
        heading = f"{package.name} {package.version}" + (f": {licence}" if licence else "")
        yield heading, "\n\n".join([*(f"By {author}" for author in authors), *texts])


def system_notices(files: Iterable[Path]) -> list[Notice]:
    """Debian keeps each package's terms in one file, which points to the common licences."""
    notices = []
    for name in sorted(set(map(_owner, files))):
        source = run("dpkg-query", "-Wf", "${source:Package} ${source:Version}", name)
        short = name.partition(":")[0]
        notices.append((f"{short} ({source})", _text(Path("/usr/share/doc", short, "copyright"))))
    named = re.findall(r"common-licenses/([\w.-]*\w)", " ".join(text for _, text in notices))
    common = sorted({(_COMMON_LICENCES / name).resolve() for name in (*named, *_ALWAYS_GIVEN)})
    return notices + [(f"The text of {p.name}", _text(p)) for p in common if p.is_file()]


def write_notices(bundle: Bundle, system_files: list[Path], models: str) -> None:
    [python_licence, *_] = [
        *bundle.runtime.glob("LICENSE*"),
        *bundle.runtime.glob("lib/*/LICENSE*"),
    ]
    notices = [
        (f"Python {platform.python_version()}", _text(python_licence)),
        ("Models: name, kind, size, licence", models),
        *package_notices(bundle.packages),
        *(system_notices(system_files) if system_files else []),
    ]
    sections = (f"{'=' * 100}\n{heading}\n{'=' * 100}\n\n{text}" for heading, text in notices)
    whole = "\n\n".join([_text(FILES / "notices.txt"), *sections])
    (bundle.folder / "THIRD-PARTY-NOTICES.txt").write_text(whole + "\n", encoding="utf-8")


def _owner(file: Path) -> str:
    # /lib is a link to /usr/lib, and dpkg knows a file by only one of its two names.
    real = str(file.resolve())
    search = ["dpkg-query", "--search", real, real.removeprefix("/usr")]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    if not found:
        raise BuildError(f"No system package owns {file}, so its licence is not known.")
    return found.partition(": ")[0]


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
