"""Projects that were made apart, or upgraded apart."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH, json_lines
from tests.merging.conftest import latest, merged, texts, view
from tests.store.test_formats import FORMATS, copy_of_format
from tlsdesk.workspace import Citation, Correction, Entry, GlossaryTerm, Keyword
from tlsdesk.workspace.projects import SAMPLE_FOLDER

DAY = date(2024, 3, 18)


def filled(workspace, folder, *texts):
    records = [{"text": text, "date": "2024-03-19", "title": text[:20]} for text in texts]
    workspace.import_paths([json_lines(folder / f"{len(texts)}.jsonl", records)], topic="port")
    return workspace


@pytest.fixture
def ours(desk, tmp_path):
    return filled(desk("ours"), tmp_path, SPANISH, ENGLISH)


@pytest.fixture
def theirs(desk, tmp_path):
    """The English article has another id here."""
    workspace = filled(desk("ana"), tmp_path, ENGLISH, FRENCH, "Ferries ran again on Friday.")
    cited = Citation(1, 4, 19, ENGLISH[4:19], "en")
    entry = Entry(DAY, "The port closes.", "en", (cited,), note="Ask Ana")
    workspace.create_ground_truth("en", "port", new=[entry])
    return workspace


def test_all_that_the_other_analyst_did_arrives(ours, theirs):
    theirs.add_keywords([Keyword("port", "en"), Keyword("football", excludes=True)])
    theirs.save_glossary([GlossaryTerm("Sarvela", ("Sarvella",))])
    theirs.correct_articles([1], Correction(title="Closed", published=DAY))
    theirs.correct_mention(2, FRENCH.index("lundi"), FRENCH.index("lundi") + 5, "2024-03-11")
    theirs.star_articles([1])
    theirs.exclude_articles([3])
    report = merged(ours, theirs)
    assert (report.added, report.duplicates, report.updated, report.conflicts) == (2, 1, 1, [])
    english, french, ferries = map(ours.article, (2, 3, 4))
    assert (english.title, english.published, english.starred) == ("Closed", DAY, True)
    assert ([m.value for m in ours.mentions(3)], ferries.excluded) == (["2024-03-11"], True)
    assert ours.capture(french.id) == theirs.capture(2)
    [entry] = latest(ours).entries
    assert (entry.note, entry.citations[0].article_id) == ("Ask Ana", 2)
    assert sorted(map(str, ours.keywords())) == ["-football", "port"]
    assert (ours.glossary(), ours.article_ids(search="closed")) == (theirs.glossary(), [2])


def test_our_correction_stands_and_their_citation_follows_it(ours, theirs):
    ours.correct_articles([2], Correction(text=f"SARVELA. {ENGLISH}"))
    assert merged(ours, theirs).added == 2
    [cited] = latest(ours).entries[0].citations
    assert (cited.article_id, cited.start, cited.lost) == (2, 13, False)


def test_their_deleting_a_namesake_or_an_import_takes_nothing_of_ours(ours, theirs):
    before = view(ours)
    theirs.delete_topic("port")
    theirs.undo_import(1)
    merged(ours, theirs)
    assert view(ours)["topic port"][0] == before["topic port"][0]


def test_all_can_be_merged_into_one_topic(ours, theirs):
    theirs.create_topic("ferries", [3])
    assert merged(ours, theirs, topic="theirs").topics == ["theirs"]
    theirs.edit_entry(latest(theirs).entries[0], text="It closes.")
    merged(ours, theirs, topic="theirs")
    assert [(t.name, t.article_count) for t in ours.topics()] == [("port", 2), ("theirs", 3)]
    assert (texts(ours), len(ours.timelines())) == (["It closes."], 1)


@pytest.mark.parametrize("version", [1, None])
def test_the_same_files_imported_on_two_desks_are_merged_as_one(desk, original, version):
    ours = desk("ours", FORMATS / f"{version}.tlsdesk" if version else original)
    files = FORMATS / "sample" if version else SAMPLE_FOLDER
    (theirs := desk("theirs")).import_paths([files], topic="Spill")
    theirs.edit_entry(latest(theirs).entries[0], text="Theirs")
    report = merged(ours, theirs)
    assert (report.added, report.ground_truths, report.conflicts) == (0, 0, [])
    assert texts(ours) == texts(theirs)


def test_an_article_that_one_desk_had_misread_is_one_article(desk, tmp_path):
    (path := tmp_path / "port.csv").write_text(f'date,text\n01/02/2024,"{ENGLISH}"\n')
    (ours := desk("ours")).import_paths([path], day_first=False)
    ours.import_paths([path], day_first=True)
    (theirs := desk("theirs")).import_paths([path], day_first=True)
    theirs.star_articles([1])
    merged(ours, theirs)
    merged(theirs, ours)
    assert (ours.article_ids(), ours.article(1).starred, view(ours)) == ([1], True, view(theirs))


@pytest.mark.parametrize("steps_forgotten", [0, 6, 100])
def test_copies_that_were_upgraded_apart_merge_without_doubles(desk, tmp_path, steps_forgotten):
    """The copy that is used more has lost the start of its journal."""
    with closing(sqlite3.connect(path := copy_of_format(2, tmp_path))) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("DELETE FROM edits WHERE id <= ?", (steps_forgotten,))
    ours, theirs = desk("ours", path), desk("theirs", FORMATS / "2.tlsdesk")
    ours.retag(), theirs.retag()
    before = view(ours)
    merged(ours, theirs)
    assert view(ours) == before
    theirs.edit_entry(latest(theirs).entries[0], text="Theirs")
    theirs.rename_topic("spill", "Oil")
    merged(ours, theirs)
    assert (view(ours), ours.conflicts()) == (view(theirs), [])


def test_a_project_of_format_1_is_merged_and_left_as_it_was(workspace, tmp_path):
    (folder := tmp_path / "old").mkdir()
    old = copy_of_format(1, folder).rename(folder / "called.db")
    before = old.read_bytes()
    report = workspace.import_paths([old])
    assert (report.added, report.ground_truths, report.topics) == (40, 1, ["spill"])
    assert (old.read_bytes(), list(folder.iterdir())) == (before, [old])
    assert not list(tmp_path.glob(".*partial*"))


def test_what_is_no_other_project_is_refused(ours, tmp_path):
    (tmp_path / "text.tlsdesk").write_text("not a database, though long enough to be one" * 9)
    (tmp_path / "empty.tlsdesk").touch()
    report = ours.import_paths([tmp_path / "text.tlsdesk", tmp_path / "empty.tlsdesk", ours.path])
    assert ["not a tlsdesk project" in problem.cause for problem in report.failed] == [1, 1, 0]
    assert (len(ours.imports()), "itself" in report.failed[2].cause) == (1, True)
