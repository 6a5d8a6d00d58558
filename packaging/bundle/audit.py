"""What the bundle must not hold: CUDA libraries, and code under the AGPL."""

import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_CUDA_PACKAGE = re.compile(r"(nvidia|cuda|triton)\b", re.IGNORECASE)
_CUDA_LIBRARY = re.compile(
    r"(lib)?(cu(da|blas|dnn|fft|file|pti|rand|solver|sparse)|nccl|nv(rtc|jitlink|shmem|tools)"
    r"|\w+_cuda)[\w.-]*\.(so|dll|dylib)\b",
    re.IGNORECASE,
)
_AGPL_NAME = re.compile(r"AGPL|Affero", re.IGNORECASE)
# The GPL and the MPL mention the AGPL, so only its title or a grant under it counts.
_AGPL_TEXT = re.compile(
    rb"GNU AFFERO GENERAL PUBLIC LICENSE\s+Version"
    rb"|under the terms of\W+the\W+GNU\W+Affero|SPDX-License-Identifier:\W*AGPL"
)
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_HEAD_BYTES = 4000


def stated_licence(package: Distribution) -> str:
    """`License` may hold a whole text, of which the first line is kept."""
    fields = package.metadata
    classifiers = [c for c in fields.get_all("Classifier", []) if c.startswith("License ::")]
    names = [
        *fields.get_all("License-Expression", []),
        *(classifier.rpartition(":: ")[2] for classifier in classifiers),
        *(text.partition("\n")[0] for text in fields.get_all("License", [])),
    ]
    return "; ".join(dict.fromkeys(name for name in names if name not in ("", "UNKNOWN")))


def forbidden(folder: Path, packages: Path) -> Iterator[str]:
    for package in distributions(path=[str(packages)]):
        if _CUDA_PACKAGE.match(package.name.replace("_", "-")):
            yield f"{package.name} is a CUDA package"
        if _AGPL_NAME.search(stated_licence(package)):
            yield f"{package.name} is under the AGPL"
    for path in filter(Path.is_file, folder.rglob("*")):
        if _CUDA_LIBRARY.match(path.name):
            yield f"{path.relative_to(folder)} is a CUDA library"
        if path.suffix == ".py" or LICENCE_FILE.search(path.name):
            with path.open("rb") as file:
                if _AGPL_TEXT.search(file.read(_HEAD_BYTES)):
                    yield f"{path.relative_to(folder)} is under the AGPL"
