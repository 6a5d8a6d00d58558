"""Projects on a Windows share, as far as another system can stand in for one."""

import os
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tlsdesk.store.file import connections
from tlsdesk.workspace import TlsdeskError, Workspace


@pytest.mark.skipif(os.name == "nt", reason="elsewhere, //folder/name is a local path")
def test_sqlite_takes_a_path_that_starts_with_a_host(tmp_path):
    path = tmp_path / "50% of é #1?.tlsdesk"
    shared = PureWindowsPath(f"/{path}")
    assert connections.is_on_a_share(shared)
    with closing(sqlite3.connect(f"{connections.uri_of(shared)}?mode=rwc", uri=True)) as db:
        db.execute("CREATE TABLE t (a)")
    assert [each for each in tmp_path.iterdir() if each.is_file()] == [path]
    local = PureWindowsPath(r"C:\My files\a.tlsdesk")
    assert connections.uri_of(local) == "file:///C:/My%20files/a.tlsdesk"
    assert not any(map(connections.is_on_a_share, (local, PureWindowsPath(r"\\?\C:\a"))))


def test_a_second_computer_is_refused_only_while_the_first_has_it_open(tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "is_on_a_share", lambda _: True)
    (share := tmp_path / "share").mkdir()
    path = share / "a[1].tlsdesk"
    with Workspace(path, create=True) as first, Workspace(path):
        first.create_topic("spill")
        monkeypatch.setattr(connections.socket, "gethostname", lambda: "another desk")
        with pytest.raises(TlsdeskError, match="is open on another computer"):
            Workspace(path)
    with Workspace(None) as other:
        assert other.import_paths([path]).failed == []
    assert list(share.iterdir()) == [path]
