import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.corpora import json_lines
from tlsdesk.domain.errors import InputError, ProjectError
from tlsdesk.store.file.migrations import FORMAT_VERSION
from tlsdesk.store.file.project import Project


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def test_a_new_project_has_wal_and_foreign_keys_and_closes_to_one_file(tmp_path):
    with closing(Project(tmp_path / "a?b#.tlsdesk", create=True)) as project:
        assert project.value("PRAGMA journal_mode") == "wal"
        assert project.value("PRAGMA user_version") == FORMAT_VERSION
        with pytest.raises(InputError, match="deleted meanwhile"), project.transaction():
            project.write("INSERT INTO topic_articles VALUES (1, 1)")
    assert [path.name for path in tmp_path.iterdir()] == ["a?b#.tlsdesk"]


def test_a_failed_transaction_leaves_nothing(tmp_path):
    def fail_halfway():
        with project.transaction():
            project.write("INSERT INTO topics (name, key) VALUES ('a', 'a')")
            raise KeyError

    with closing(Project(tmp_path / "a.tlsdesk", create=True)) as project:
        with pytest.raises(KeyError):
            fail_halfway()
        assert project.rows("SELECT * FROM topics") == []


def newer(path):
    Project(path, create=True).close()
    execute(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer tlsdesk"),
        (lambda path: path.write_text("notes " * 100), "not a tlsdesk project"),
        (lambda path: path.write_text("x"), "not a tlsdesk project"),
        (lambda path: execute(path, "CREATE TABLE t (a)"), "not a tlsdesk project"),
        (
            lambda path: execute(path, "PRAGMA journal_mode=wal; CREATE TABLE t (a)"),
            "not a tlsdesk",
        ),
    ],
)
def test_other_files_are_refused_untouched(tmp_path, make, cause):
    path = tmp_path / "a.tlsdesk"
    make(path)
    before = path.read_bytes()
    with pytest.raises(ProjectError, match=cause):
        Project(path, create=True)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_opening_never_creates(tmp_path):
    with pytest.raises(ProjectError, match="no such project"):
        Project(tmp_path / "a.tlsdesk")
    assert list(tmp_path.iterdir()) == []


TEXTS = [
    "The U.S. left al-Shifa hospital.",
    "Émeutes à Trípoli",
    "利比亚的战争结束",
    "وَصَلَ بالقاهرة",
]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *(("al-Shifa", 0), ("U.S.", 0), ('"left al"', 0), ("hosp", 0), ("EMEUTES tripoli", 1)),
        *(("战争", 2), ("القاهرة", 3), ("وصل", 3)),
        *(('"al left"', None), ("left or tripoli", None), ("*", None)),
    ],
)
def test_search(workspace, tmp_path, query, found):
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [{"text": text} for text in TEXTS])])
    texts = [workspace.article(i).text for i in workspace.article_ids(search=query)]
    assert texts == ([] if found is None else [TEXTS[found]])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(alphabet="a \"*():^-+NEAROD\0'") | st.text())
def test_no_search_is_a_syntax_error(sample, query):
    assert set(sample.article_ids(search=query)) <= set(sample.article_ids())
