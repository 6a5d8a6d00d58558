"""The parts of the bundle's recipe that need no bundle."""

import shutil
import tomllib
from pathlib import Path

import pytest
import start
from bundle.audit import forbidden
from bundle.common import ROOT, BuildError, reused
from bundle.linux import EVERY_DESKTOP_HAS, read_links
from bundle.notices import package_notices, system_notices
from packaging.requirements import Requirement

from tests.corpora import write


def package(name, metadata="", files=None):
    folder = f"{name}-1.0.dist-info"
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.4\nName: {name}\nVersion: 1.0\n{metadata}\n",
        f"{folder}/RECORD": "".join(f"{path},,\n" for path in files or {}),
        **(files or {}),
    }


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = start.pins()
    for line in (*project["dependencies"], *project["optional-dependencies"]["dev"]):
        assert start.name_of(line) in pins, f"Pin {line} in packaging/constraints.txt"
        assert pins[start.name_of(line)] in Requirement(line).specifier, line


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (package("nvidia_cublas_cu12"), "nvidia_cublas_cu12 is a CUDA package"),
        (package("triton"), "triton is a CUDA package"),
        ({"libtorch_cuda.so": ""}, "libtorch_cuda.so is a CUDA library"),
        ({"libcudart-1a2b.so.12.4": ""}, "libcudart-1a2b.so.12.4 is a CUDA library"),
        ({"cudnn64_9.dll": ""}, "cudnn64_9.dll is a CUDA library"),
        (package("a", "License-Expression: MIT AND AGPL-3.0-only"), "a is under the AGPL"),
        (package("a", "Classifier: License :: GNU Affero v3"), "a is under the AGPL"),
        (
            {"COPYING": "  GNU AFFERO GENERAL PUBLIC LICENSE\n    Version 3"},
            "COPYING is under the AGPL",
        ),
        ({"a.py": "# it under the terms of the GNU\n# Affero General"}, "a.py is under the AGPL"),
    ],
)
def test_cuda_and_agpl_are_found(tmp_path, files, complaint):
    assert list(forbidden(write(tmp_path, files), tmp_path)) == [complaint]


def test_a_mention_of_cuda_or_the_agpl_is_not_a_find(tmp_path):
    files = {
        "torch/cuda/nccl.py": "",
        "libxcb-cursor.so.0": "",
        "libcurl.so.4": "",
        "LICENSE": "13. Use with the GNU Affero General Public License.",
    }
    write(tmp_path, package("a", "License: MPL-2.0\n  or the GNU Affero licence", files))
    assert list(forbidden(tmp_path, tmp_path)) == []


def test_notices_hold_each_licence_and_refuse_a_package_with_none(tmp_path):
    texts = {"b/LICENSE": "Be kind.", "b/font/LICENCE.txt": "Share.", "b/license.py": "code"}
    write(tmp_path, package("b", "License: MIT\nAuthor: The makers", texts))
    assert list(package_notices(tmp_path)) == [
        ("b 1.0: MIT", "By The makers\n\nBe kind.\n\nShare.")
    ]
    with pytest.raises(BuildError, match="c states no licence"):
        list(package_notices(write(tmp_path, package("c", "License: UNKNOWN"))))


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian or Ubuntu")
def test_a_system_file_brings_its_terms(tmp_path):
    notices = dict(system_notices([Path("/bin/cat")]))
    assert any(heading.startswith("coreutils (coreutils ") for heading in notices)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices["The text of LGPL-3"]
    with pytest.raises(BuildError, match="licence is not known"):
        system_notices([tmp_path])


def test_the_loaders_list_is_read():
    links = read_links(
        "/a/plugin.so:\n\tlinux-vdso.so.1 (0x00007ffd)\n"
        "\tlibxcb-cursor.so.0 => not found\n"
        "\tlibcap.so.2 => /my (old) desk/libcap.so.2 (0x00007f12)\n"
        "\tlibc.so.6 => /lib/libc.so.6 (0x00007f13)\n"
    )
    carried = {name: place for name, place in links.items() if not EVERY_DESKTOP_HAS.match(name)}
    assert {name: place and place.as_posix() for name, place in carried.items()} == {
        "libxcb-cursor.so.0": None,
        "libcap.so.2": "/my (old) desk/libcap.so.2",
    }


def test_work_is_reused_only_while_whole_and_current(tmp_path):
    folder, made = tmp_path / "layer", []

    def fail(folder):
        (folder / "half").touch()
        raise BuildError

    reused(folder, 1, made.append)
    reused(folder, 1, made.append)
    assert len(made) == 1
    with pytest.raises(BuildError):
        reused(folder, 2, fail)
    reused(folder, 1, made.append)
    assert (len(made), list(folder.iterdir())) == (2, [])
