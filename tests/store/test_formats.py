"""A project saved in each format still opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.corpora import all_articles, json_lines
from tests.store.soundness import contents, faults
from tlsdesk.store.file.migrations import FORMAT_VERSION
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge.kinds import ENTRY
from tlsdesk.store.timelines.lessons import current_lesson
from tlsdesk.workspace import Correction, GlossaryTerm, Method, RunSettings, Workspace

FORMATS = Path(__file__).with_name("formats")
VERSIONS = range(1, FORMAT_VERSION + 1)
LATER_FIELDS = ", ".join(f"'$.{name}'" for name in ENTRY.later_fields)


def copy_of_format(version, folder):
    return Path(shutil.copy(FORMATS / f"{version}.tlsdesk", folder))


def schema(path):
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT type, name, sql FROM sqlite_schema")
        return {(kind, name): " ".join((sql or "").split()) for kind, name, sql in rows}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_project_of_each_format_opens_whole(version, tmp_path):
    with Workspace(copy_of_format(version, tmp_path)) as workspace:
        workspace.retag()
        assert len(all_articles(workspace, "spill")) == 40
        assert len(workspace.article_ids("spill", search="brannet")) == 4
        assert workspace.glossary() == [GlossaryTerm("Sarvela", ("Sarvella",))]
        assert workspace.method("spill") == Method(summarizer="lexrank")
        draft, truth = (workspace.timeline(header.id) for header in workspace.timelines("spill"))
        assert (draft.day_count, truth.day_count, draft.entries[0].status) == (5, 14, "accepted")
        for [cited] in (entry.citations for entry in draft.entries):
            assert workspace.article(cited.article_id).text[cited.start : cited.end] == cited.quote
        settings = RunSettings("en", dates=3, translator="none")
        assert workspace.draft(settings, "spill").day_count == 3
    assert faults(workspace.path) == []


@pytest.mark.parametrize("version", VERSIONS)
def test_it_gets_the_schema_of_a_new_project(version, tmp_path, workspace):
    """If the newest fails before its release, run `python -m tests.store.make_fixture`."""
    Workspace(path := copy_of_format(version, tmp_path)).close()
    assert schema(path) == schema(workspace.path)


@pytest.mark.parametrize("version", VERSIONS[:-1])
def test_an_upgrade_keeps_every_value(version, tmp_path):
    path = copy_of_format(version, tmp_path)
    old = shutil.copy(path, tmp_path / "old")
    Workspace(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("ATTACH ? AS old", (str(old),))
        # What a merge remembered and the journal are rewritten; other tests hold them to account.
        for table in contents(old).keys() - {"merged", "merged_into_topics", "changes"}:
            named = (r[1] for r in connection.execute(f"PRAGMA old.table_info({table})"))
            columns = ", ".join(name for name in named if name not in ("is_rival", "origin"))
            if table == "versions":
                columns = columns.replace("value", f"json_remove(value, {LATER_FIELDS})")
            before, after = (
                sorted(connection.execute(f"SELECT {columns} FROM {side}.{table}"), key=repr)
                for side in ("old", "main")
            )
            assert before == after, table


def test_format_1_articles_are_as_good_as_new_ones(tmp_path, workspace):
    its_files = FORMATS / "sample"
    workspace.import_paths([its_files], topic="spill")
    records = map(json.loads, (its_files / "articles.jsonl").read_bytes().splitlines())
    longest = max(records, key=lambda record: len(record["text"]))
    reprint = longest | {"outlet": "Other", "text": f"{longest['text']} More to follow."}
    with Workspace(copy_of_format(1, tmp_path)) as upgraded:
        assert upgraded.retag() == 40
        old, new = contents(upgraded.path), contents(workspace.path)
        for table in ("likeness", "spans", "search_texts", "article_vectors", "topic_counts"):
            assert old[table] == new[table], table
        assert upgraded.import_paths([its_files], topic="spill").added == 0
        assert upgraded.capture(1) is not None
        report = upgraded.import_paths([json_lines(tmp_path / "a.jsonl", [reprint])], topic="spill")
        assert (report.added, report.copies) == (1, 1)

        draft = upgraded.timeline(upgraded.timelines()[0].id)
        cited = upgraded.article(draft.entries[0].citations[0].article_id)
        assert upgraded.correct_articles([cited.id], Correction(text="Zanzibar only.")) >= 1
        assert upgraded.article_ids(search="zanzibar") == [cited.id]
        upgraded.delete_topic("spill")
        assert faults(upgraded.path) == []
        upgraded.undo()
        upgraded.undo()
        assert (upgraded.timeline(draft.id), upgraded.article(cited.id)) == (draft, cited)
    assert faults(upgraded.path) == []


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_a_fixture_holds_every_kind_of_thing_and_its_undo_steps_work(version, tmp_path):
    path = copy_of_format(version, tmp_path)
    assert [table for table, rows in contents(path).items() if not rows] == []
    with Workspace(path) as workspace:
        [header] = workspace.timelines("notes")
        truth = workspace.timeline(header.id)
        assert (truth.name, [entry.when.iso for entry in truth.entries]) == (
            "Mine",
            ["2024-03~", "2024-04-02/2024-04-05"],
        )
        assert (truth.entries[0].note, truth.entries[0].status) == ("Ask the port", "disputed")
        assert [cited.lost for cited in truth.entries[1].citations] == [True]
        assert [(str(k), k.unreviewed) for k in workspace.keywords("notes")] == [
            ("-football", False),
            ("pétrolier", True),
        ]
        corrected = workspace.article(truth.entries[1].citations[0].article_id)
        assert (corrected.title, corrected.starred, corrected.excluded) == ("Retitled", True, True)
        assert [mention.value for mention in workspace.mentions(corrected.id)] == ["2024-04-09"]
        assert workspace.capture(corrected.id).data.startswith(b"<")
        assert [task.outcome for task in workspace.collection_log("notes")] == ["added", "failed"]
        assert workspace.has_learnt()
        assert version < 4 or truth.entries[0].tags == ("shipping",)
        assert version < 4 or workspace.summary(truth) == "The tanker left.\nCalm returned."
        briefings = [workspace.timeline(each.id) for each in workspace.briefings()]
        assert [each.entries[0].written_by for each in briefings] == ["tiny"] * (version >= 4)
        assert version < 3 or workspace.find_name("Sarvela", "spill").name == "Sarvela Island"

        assert workspace.redo() == "Rename timeline"
        assert workspace.timeline(truth.id).name == "Undone"
        while workspace.undo_name():
            workspace.undo()
        assert (workspace.timelines("notes"), workspace.glossary()) == ([], [])
        assert not workspace.article(corrected.id).corrected
        while workspace.redo_name():
            workspace.redo()
        assert workspace.timeline(truth.id).entries == truth.entries
    assert faults(path) == []


def test_an_upgraded_entry_keeps_the_stamp_that_other_desks_know_it_by(tmp_path):
    with closing(Project(copy_of_format(3, tmp_path))) as project:
        sql = "SELECT stamp, value FROM versions WHERE kind = 'entry' AND NOT clock"
        firsts = {stamp: json.loads(value) for stamp, value in project.rows(sql)}
    assert [ENTRY.first_stamp(value) for value in firsts.values()] == list(firsts) != []


def test_the_upgrade_takes_the_noise_out_of_a_lesson(tmp_path):
    path = shutil.copy(Path(__file__).with_name("formats") / "1.tlsdesk", tmp_path)
    lesson = {"days": {"linear": {"named": 0.2, "share_of_period_taken": -11775.0}}}
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO lessons VALUES (99, '', ?)", [json.dumps(lesson)])
    with closing(Project(Path(path))) as project:
        assert current_lesson(project) == {"days": {"linear": {"named": 0.2}}}
