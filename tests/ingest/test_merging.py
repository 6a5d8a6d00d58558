import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH, all_articles, json_lines
from tlsdesk.domain.corpus.articles import Correction
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.workspace import Citation, Entry, GlossaryTerm, Workspace

DAY = date(2024, 3, 18)


def filled(workspace, folder, *texts):
    records = [{"text": text, "date": "2024-03-19", "title": text[:20]} for text in texts]
    workspace.import_paths([json_lines(folder / f"{len(texts)}.jsonl", records)], topic="port")
    return workspace


@pytest.fixture
def ours(workspace, tmp_path):
    return filled(workspace, tmp_path, SPANISH, ENGLISH)


@pytest.fixture
def theirs(tmp_path):
    """Open, as a colleague's may be. The English article has another id here."""
    with Workspace(tmp_path / "ana.tlsdesk", create=True) as workspace:
        yield filled(workspace, tmp_path, ENGLISH, FRENCH, "Ferries ran again on Friday.")


def dump(workspace):
    with closing(sqlite3.connect(workspace.path)) as db:
        return list(db.iterdump())


def merged(ours, theirs):
    """Each merge is checked to change nothing the second time."""
    report = ours.import_paths([theirs.path])
    before = dump(ours)
    ours.import_paths([theirs.path])
    assert (dump(ours), report.failed) == (before, [])
    return report


def truth(workspace, text, article_id=None):
    timeline_id = workspace.create_ground_truth("en", "port")
    cited = (Citation(article_id, 4, 19, ENGLISH[4:19], "en"),) if article_id else ()
    workspace.add_entries(timeline_id, [Entry(DAY, text, "en", cited, note="Ask Ana")])
    return timeline_id


def test_all_that_the_other_analyst_did_arrives(ours, theirs):
    truth(theirs, "The port closes.", 1)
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
    [entry] = ours.timeline(ours.timelines()[0].id).entries
    assert (entry.note, entry.citations[0].article_id) == ("Ask Ana", 2)
    assert [(k.phrase, k.excludes) for k in ours.keywords()] == [
        ("port", False),
        ("football", True),
    ]
    assert (ours.glossary(), ours.article_ids(search="closed")) == (theirs.glossary(), [2])


def test_our_correction_stands_and_their_citation_follows_it(ours, theirs):
    truth(theirs, "The port closes.", 1)
    ours.correct_articles([2], Correction(text=f"SARVELA. {ENGLISH}"))
    assert merged(ours, theirs).added == 2
    [cited] = ours.timeline(ours.timelines()[0].id).entries[0].citations
    assert ours.article(cited.article_id).text[cited.start : cited.end] == cited.quote
    assert (cited.article_id, cited.start) == (2, 13)


def test_both_sides_of_a_conflict_are_kept(ours, theirs):
    for side, article_id, word in ((ours, 2, "Ours"), (theirs, 1, "Theirs")):
        side.correct_articles([article_id], Correction(title=word))
        truth(side, word)
        side.add_keywords([Keyword("ferry", excludes=side is theirs)])
        side.save_glossary([GlossaryTerm(word, ("Sarvella",))])
    assert len(merged(ours, theirs).conflicts) == 4
    assert {a.title for a in all_articles(ours) if a.text == ENGLISH} == {"Ours", "Theirs"}
    truths = [(t.name, ours.timeline(t.id).entries[0].text) for t in ours.timelines()]
    assert truths == [("", "Ours"), ("From ana", "Theirs")]
    assert (ours.keywords()[0].excludes, ours.glossary()[0].name) == (False, "Ours")
    assert any("writes Theirs" in happening.detail for happening in ours.history())
    merged(theirs, ours)
    assert (len(theirs.article_ids()), len(theirs.timelines())) == (len(ours.article_ids()), 2)


def test_merging_again_does_not_undo_what_was_changed_since(ours, theirs):
    truth(theirs, "The port closes.")
    truth(theirs, "The port opens.")
    theirs.add_keywords([Keyword("ferry")])
    theirs.star_articles([1])
    theirs.correct_articles([1], Correction(title="Theirs"))
    merged(ours, theirs)
    ours.delete_timeline(ours.timelines()[1].id)
    ours.remove_keywords(ours.keywords())
    ours.star_articles([2], starred=False)
    ours.correct_articles([2], Correction(title="Ours"))
    ours.edit_entry(ours.timeline(ours.timelines()[0].id).entries[0], text="It closes.")
    before = dump(ours)
    merged(ours, theirs)
    assert dump(ours) == before


def test_a_copy_that_only_collected_brings_no_old_ground_truth_back(tmp_path):
    with Workspace(tmp_path / "desk.tlsdesk", create=True) as desk:
        timeline_id = truth(filled(desk, tmp_path, ENGLISH), "The port closes.")
    with (
        Workspace(shutil.copy(desk.path, tmp_path / "away.tlsdesk")) as away,
        Workspace(desk.path) as desk,
    ):
        filled(away, tmp_path, FRENCH, SPANISH)
        desk.edit_entry(desk.timeline(timeline_id).entries[0], text="It closes.")
        report = merged(desk, away)
        assert (report.added, report.ground_truths) == (2, 0)
        away.edit_entry(away.timeline(timeline_id).entries[0], text="It shuts.")
        assert merged(desk, away).ground_truths == 1


def test_a_project_of_format_1_is_merged_and_left_as_it_was(workspace, tmp_path):
    (folder := tmp_path / "old").mkdir()
    old = Path(shutil.copy(Path(__file__).parents[1] / "store/formats/1.tlsdesk", folder))
    before = old.read_bytes()
    report = workspace.import_paths([old])
    assert (report.added, report.ground_truths, report.topics) == (40, 1, ["spill"])
    assert (old.read_bytes(), list(folder.iterdir())) == (before, [old])
    assert not list(tmp_path.glob(".merging*"))


def test_what_is_no_other_project_is_refused(ours, tmp_path):
    (tmp_path / "text.tlsdesk").write_text("not a database, though long enough to be one" * 9)
    (tmp_path / "empty.tlsdesk").touch()
    report = ours.import_paths([tmp_path / "text.tlsdesk", tmp_path / "empty.tlsdesk", ours.path])
    assert ["not a tlsdesk project" in problem.cause for problem in report.failed] == [1, 1, 0]
