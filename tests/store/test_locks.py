"""The project is safe whatever this process opens and closes."""

import gc
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from tests.store.mishaps import files_beside, open_and_close
from tests.store.soundness import faults
from tlsdesk.store.file.project import Project
from tlsdesk.workspace import Entry, Workspace

_WRITE = """
import sys
from tlsdesk.store.file import connections
from tlsdesk.workspace import Workspace
connections.WAIT_FOR_OTHER_WRITER_SECONDS = 0.05
with Workspace(sys.argv[1]) as workspace:
    workspace.create_topic("theirs")
"""
_ANY_CLIENT = (
    "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.executescript(sys.argv[2]); c.close()"
)


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("visitor", ["a command", "another program"])
def test_edits_outlive_stray_opens_and_other_processes(project, visitor):
    visit = {
        "a command": ("-m", "tlsdesk", "timelines", project),
        "another program": ("-c", _ANY_CLIENT, project, "SELECT * FROM topics"),
    }[visitor]
    with Workspace(project) as workspace:
        truth = workspace.create_ground_truth("en")
        for day in range(1, 4):
            open_and_close(project)
            assert python(*visit).returncode == 0
            assert files_beside(project) == ["p.tlsdesk-shm", "p.tlsdesk-wal"]
            workspace.add_entries(truth, [Entry(date(2024, 5, day), f"Line {day}", "en")])
    assert files_beside(project) == []
    with Workspace(project) as workspace:
        assert [e.text for e in workspace.timeline(truth).entries] == ["Line 1", "Line 2", "Line 3"]
    assert faults(project) == []


def test_a_stray_open_lets_no_second_writer_in(project):
    with closing(Project(project)) as ours, ours.transaction():
        ours.write("UPDATE articles SET starred = 1")
        open_and_close(project)
        assert "another window or command" in python("-c", _WRITE, project).stderr
    assert python("-c", _WRITE, project).returncode == 0
    assert faults(project) == []


def test_a_stray_open_does_not_change_what_is_being_read(project):
    rewrite = "UPDATE article_texts SET text = upper(text); PRAGMA busy_timeout = 0;"
    sql = "SELECT text FROM json_each(?) CROSS JOIN article_texts"
    with closing(sqlite3.connect(project)) as connection:
        texts = connection.execute("SELECT text FROM article_texts").fetchall()
    with closing(Project(project)) as ours:
        ours.rows("PRAGMA cache_size = 2")
        rows = ours.many_rows(sql, [str([0] * 200)], lambda *_: None)
        first = next(rows)
        open_and_close(project)
        assert not python("-c", _ANY_CLIENT, project, f"{rewrite} PRAGMA wal_checkpoint").stderr
        assert [first, *rows] == texts * 200


def test_a_workspace_that_is_only_dropped_leaves_one_file(project):
    Workspace(project).star_articles([1])
    gc.collect()
    script = "import sys, tlsdesk.workspace as w; it = w.Workspace(sys.argv[1]); it.undo()"
    assert python("-c", script, project).stderr == ""
    assert files_beside(project) == []


def test_a_copy_of_an_open_project_holds_its_latest_edit(project, tmp_path):
    with Workspace(project) as workspace:
        workspace.star_articles([1])
        with Workspace(shutil.copy(project, tmp_path / "copy.tlsdesk")) as copy:
            assert copy.article(1).starred


def test_a_second_machine_is_refused_while_the_first_has_it_open(project):
    elsewhere = (
        "from tlsdesk.store.file import locks as l; l._this_machine = lambda: l._Span(0x40001001)"
    )
    with Workspace(project):
        assert "is open on another computer" in python("-c", elsewhere + _WRITE, project).stderr
    assert python("-c", elsewhere + _WRITE, project).returncode == 0
