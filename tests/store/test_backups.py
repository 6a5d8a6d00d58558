import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.store.mishaps import files_beside, full_disk, overwrite_table
from tests.store.soundness import contents, faults
from tests.store.test_formats import FORMATS, copy_of_format
from tlsdesk.workspace import CancelledError, Keyword, TlsdeskError, Workspace, projects


def cancel(*_):
    raise CancelledError


def test_a_backup_is_one_moment_of_a_project_that_is_being_edited(project, monkeypatch):
    monkeypatch.setattr("tlsdesk.store.file.backups._PAGES_A_STEP", 20)
    project.chmod(0o600)
    with Workspace(project) as workspace, Workspace(project) as other:
        workspace.add_keywords([Keyword("only in the log")])
        before = contents(project)
        backup = workspace.back_up(
            progress=lambda stage, done, _: other.add_keywords([Keyword(f"{stage} {done}")])
        )
        assert contents(project) != before
        assert workspace.backups() == [backup]
        assert workspace.back_up() == workspace.backups()[0] != backup
    assert (contents(backup), faults(backup)) == (before, [])
    assert backup.stat().st_mode == project.stat().st_mode
    assert len(files_beside(project)) == 2


def test_a_backup_that_fails_leaves_nothing_and_replaces_nothing(project, tlsdesk):
    with Workspace(project) as workspace, pytest.raises(CancelledError):
        workspace.back_up(progress=cancel)
    assert "exists already" in tlsdesk("backup", project, "--out", project)[2]
    assert "could not be written" in tlsdesk("backup", project, "--out", "no/b.tlsdesk")[2]
    with full_disk():
        assert "full disk" in tlsdesk("backup", project)[2]
    overwrite_table(project, "article_texts")
    assert f"{project} is damaged" in tlsdesk("backup", project)[2]
    assert files_beside(project) == []


def test_what_a_killed_backup_left_is_cleared_by_a_later_one(project, tlsdesk):
    backup = Path(tlsdesk("backup", project)[1].strip())
    old, in_use = (shutil.copy(backup, backup.with_name(f".{n}.partial-project")) for n in "ab")
    os.utime(old, (0, 0))
    tlsdesk("backup", project)
    assert (old.exists(), in_use.exists()) == (False, True)


def test_restoring_keeps_the_project_as_it_was(project, tlsdesk):
    first, backup = contents(project), tlsdesk("backup", project)[1].strip()
    with Workspace(project) as workspace:
        workspace.add_keywords([Keyword("later")])
        later = contents(project)
        assert "is open in another window" in tlsdesk("restore", project, backup)[2]
        assert contents(project) == later
    assert tlsdesk("restore", project, backup)[0] == 0
    [kept] = set(tlsdesk("backup", project, "--list")[1].splitlines()) - {backup}
    assert (contents(project), contents(backup), contents(kept)) == (first, first, later)
    assert len(files_beside(project)) == 2


@pytest.mark.parametrize("how", ["header", "truncated", "missing"])
def test_a_ruined_project_is_restored_whatever_log_it_left(project, tmp_path, how):
    log, first = Path(f"{project}-wal"), contents(project)
    with Workspace(project) as workspace:
        backup = workspace.back_up()
        workspace.delete_topic("spill")
        logged = log.read_bytes()
    project.write_bytes(b"?" * 5000 if how == "header" else project.read_bytes()[:5000])
    if how == "missing":
        project.unlink()
    log.write_bytes(logged)
    Workspace.restore(project, backup)
    assert (contents(project), faults(project)) == (first, [])
    assert len(files_beside(project)) > 1


def test_a_bad_backup_or_a_full_disk_restores_nothing(project, tlsdesk, tmp_path):
    before, backup = project.read_bytes(), shutil.copy(project, tmp_path / "b.tlsdesk")
    with full_disk():
        assert "full disk" in tlsdesk("restore", project, backup)[2]
    overwrite_table(backup, "entries")
    assert "b.tlsdesk is damaged" in tlsdesk("restore", project, backup)[2]
    assert "the project itself" in tlsdesk("restore", project, project)[2]
    assert "no such project" in tlsdesk("restore", project, "gone.tlsdesk")[2]
    assert (project.read_bytes(), files_beside(project)) == (before, [])


def test_an_upgrade_keeps_the_older_file_which_can_be_restored(tmp_path, tlsdesk):
    path, older = copy_of_format(1, tmp_path), contents(copy_of_format(1, tmp_path))
    status, listed, said = tlsdesk("articles", path)
    [backup] = projects.backups_of(path)
    assert (status, len(listed.splitlines())) == (0, 40)
    assert said == f"Upgraded. The older file is kept as {backup}\n"
    assert tlsdesk("articles", path)[2] == ""
    Workspace.restore(path, backup)
    assert contents(backup) == older
    assert contents(path)["article_texts"] == older["article_texts"]
    assert (projects.needs_upgrade(backup), projects.needs_upgrade(path)) == (True, False)


@pytest.mark.parametrize("stage", ["Copying", "Upgrading the project"])
def test_a_cancelled_upgrade_changes_nothing(tmp_path, monkeypatch, stage):
    monkeypatch.setattr("tlsdesk.store.file.connections._INSTRUCTIONS_A_LOOK", 500)
    path = copy_of_format(1, tmp_path)
    with pytest.raises(CancelledError):
        projects.upgrade(path, lambda said, *_: said == stage and cancel())
    assert path.read_bytes() == (FORMATS / path.name).read_bytes()
    assert files_beside(path) == []


def test_there_is_no_upgrade_without_a_backup(tmp_path):
    path = copy_of_format(1, tmp_path)
    with full_disk(200_000), pytest.raises(TlsdeskError, match="full disk"):
        Workspace(path)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
    assert files_beside(path) == []
