import shutil

import pytest

from tests.cli.test_commands import tlsdesk
from tests.gui.conftest import analyst
from tlsdesk.workspace import RunSettings, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER

__all__ = ["analyst", "tlsdesk"]


@pytest.fixture(scope="session")
def _drafted(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("drafted") / "p.tlsdesk", create=True) as workspace:
        workspace.import_paths([SAMPLE_FOLDER], topic="spill")
        workspace.draft(RunSettings("en", sources=("en",), dates=5))
    return workspace.path


@pytest.fixture
def project(_drafted, tmp_path):
    """The path of a closed project with a draft, alone in its folder."""
    (tmp_path / "work").mkdir()
    return shutil.copy(_drafted, tmp_path / "work" / "p.tlsdesk")
