"""What a bundle does on the analyst's machine: its desktop entry, spare libraries and models."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bundle.common import FILES, ROOT
from bundle.files import desktop
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.models import Origin
from tlsdesk.engines.models import folder
from tlsdesk.gui.app.system_libraries import load_library
from tlsdesk.workspace import models

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="for Linux desktops")


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    copy = Path(shutil.copytree(FILES, tmp_path / "my desk"))
    shutil.copy(ROOT / "resources/icons/tlsdesk.svg", copy)
    return copy


@linux_only
def test_installing_follows_a_move_and_can_be_undone(bundle, tmp_path):
    command, entry, icon = desktop.places()
    desktop.install(bundle)
    moved = bundle.rename(tmp_path / "moved")
    desktop.install(moved)
    assert command.resolve() == moved / "tlsdesk"
    assert f'Exec="{moved}/tlsdesk" %f\n' in entry.read_text()
    assert icon.is_file()
    desktop.remove()
    assert [path for path in (tmp_path / "home").rglob("*") if not path.is_dir()] == []


@linux_only
def test_another_programs_command_is_left_alone(bundle):
    command = desktop.places()[0]
    command.parent.mkdir(parents=True)
    command.write_text("pip's")
    desktop.install(bundle)
    desktop.remove()
    assert command.read_text() == "pip's"


@linux_only
@given(st.text("a é$`\"'\\%\n", min_size=1))
def test_a_desktop_reads_back_any_folder_name(name):
    value = desktop.exec_word(Path("/", name))
    assert "\n" not in value
    argument = re.sub(r"\\(.)", lambda found: {"n": "\n", "\\": "\\"}[found[1]], value)
    echoed = subprocess.check_output(["sh", "-c", f"printf %s {argument}"], encoding="utf-8")
    assert echoed.replace("%%", "%") == f"/{name}"


@linux_only
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_spares_stand_in_for_missing_libraries(tmp_path):
    needs = []
    for name in ("libspare-b.so.1", "libspare-a.so.0", "plugin.so"):
        options = ["-shared", f"-Wl,-soname,{name},--no-as-needed", "-o", name, *needs]
        subprocess.run(["cc", *options, "-xc", "/dev/null"], cwd=tmp_path, check=True)
        needs = [name]
    with pytest.raises(OSError, match=r"libspare-a\.so\.0: cannot open"):
        load_library(tmp_path / "plugin.so", tmp_path / "no spares")
    load_library(tmp_path / "plugin.so", tmp_path)
    assert "libspare-b.so.1" in Path("/proc/self/maps").read_text()


def test_a_bundles_model_is_used_until_the_analyst_installs_another(
    argos_file, models_folder, tmp_path, monkeypatch
):
    def origins():
        return [model.origin for model in models.all_models() if model.name == "translate-fr_en"]

    models.install(str(argos_file))
    monkeypatch.setattr(folder, "BUNDLED_MODELS", models_folder.rename(tmp_path / "bundled"))
    assert origins() == [Origin.BUILT_IN]
    assert models.language_pairs(["fr", "en"])[0].route == "Argos fr → en"
    with pytest.raises(InputError, match="built in"):
        models.remove(["translate-fr_en"])
    models.install(str(argos_file))
    assert origins() == [Origin.TLSDESK]
    models.remove(["translate-fr_en"])
    assert origins() == [Origin.BUILT_IN]
