import os
import socket
import tempfile
import threading
from functools import cache

# Before Qt, Argos or tlsdesk is imported: no display, and nothing of the user's is read or written.
_HOME = tempfile.TemporaryDirectory(prefix="tlsdesk-tests-")
for _name in [name for name in os.environ if name.startswith(("XDG_", "ARGOS_"))]:
    del os.environ[_name]
os.environ |= {"HOME": _HOME.name, "USERPROFILE": _HOME.name, "XDG_RUNTIME_DIR": _HOME.name}
# Should a test ask for a download by mistake, it goes to a closed port of this machine.
os.environ |= dict.fromkeys(
    ("HF_ENDPOINT", "ARGOS_PACKAGE_INDEX", "TLSDESK_NEWS_SERVICE"), "http://127.0.0.1:0"
)
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402

from tlsdesk.engines.translators import apertium  # noqa: E402
from tlsdesk.system.processes import collect_garbage_seldom  # noqa: E402
from tlsdesk.workspace import Workspace  # noqa: E402
from tlsdesk.workspace.projects import SAMPLE_FOLDER  # noqa: E402

pytest_plugins = ["tests.model_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

collect_garbage_seldom()
# Apertium takes a second to start, and many tests have it translate the same sample.
apertium._run = cache(apertium._run)


def pytest_unconfigure():
    _HOME.cleanup()


@pytest.fixture(autouse=True)
def no_network_and_no_leaked_threads(monkeypatch):
    connect = socket.socket.connect

    def loopback_only(self, address):
        assert isinstance(address, str | bytes) or address[0] == "127.0.0.1", address
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", loopback_only)
    before = set(threading.enumerate())
    yield
    assert not [t for t in set(threading.enumerate()) - before if not t.daemon]


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "project.tlsdesk", create=True) as opened:
        yield opened


@pytest.fixture
def sample(workspace):
    workspace.import_paths([SAMPLE_FOLDER], topic="spill")
    return workspace
