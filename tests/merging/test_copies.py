"""Desks that hold copies of one project."""

from datetime import date

import pytest

from tests.corpora import ENGLISH, json_lines
from tests.merging.conftest import DRAFT, latest, merged, texts, view
from tlsdesk.workspace import Correction, Entry, GlossaryTerm, Keyword, Status, TlsdeskError


def rewrite(workspace, text, at=0, kind="ground truth"):
    workspace.edit_entry(latest(workspace, kind).entries[at], text=text)


def test_a_later_edit_arrives_by_way_of_a_third_desk(a, b, c):
    rewrite(c, "First")
    merged(a, c)
    rewrite(c, "Second")
    merged(b, c)
    a.star_articles([1])
    assert merged(a, b).conflicts == []
    assert (texts(a), len(a.timelines())) == (texts(c), 2)


def test_what_was_deleted_or_renamed_stays_so_and_travels(a, b, desk):
    b.create_topic("Ferries", [1, 2])
    b.create_topic("Port", [3])
    b.save_glossary([GlossaryTerm("Sarvela", ("Sarvella",))])
    merged(a, b)
    a.delete_topic("Ferries")
    a.rename_topic("Port", "Harbour")
    a.move_articles([4], out_of="spill", into=None)
    a.save_glossary([])
    a.remove_keywords(a.keywords("spill")[:1], "spill")
    a.delete_entries(latest(a).entries[:2])
    a.delete_timeline(latest(a, "draft").id)
    wanted = view(a)
    assert merged(a, b).conflicts == merged(b, a).conflicts == []
    assert view(a) == view(b) == wanted


def test_a_second_correction_replaces_the_first(a, b):
    for title in ("Once", "Twice"):
        b.correct_articles([1], Correction(title=title))
        report = merged(a, b)
        assert (report.updated, report.conflicts, a.article(1).title) == (1, [], title)
    assert (len(a.article_ids()), a.article_ids(search="twice")) == (40, [1])


def test_rounds_of_merging_leave_one_ground_truth(a, b):
    for turn in range(3):
        rewrite(a, f"A {turn}", 0)
        rewrite(b, f"B {turn}", 1)
        assert merged(a, b).conflicts == merged(b, a).conflicts == []
    assert (texts(a)[:2], len(a.timelines()), view(a)) == (["A 2", "B 2"], 2, view(b))


def test_different_parts_of_one_thing_combine(a, b):
    a.set_status(latest(a).entries[0], Status.DISPUTED)
    a.correct_articles([1], Correction(title="Ours", text=f"SARVELA. {a.article(1).text}"))
    a.correct_mention(1, 9, 14, "2020-01-01")
    rewrite(b, "Theirs")
    b.correct_articles([1], Correction(outlet="Theirs"))
    b.correct_mention(1, 30, 35, "2020-02-02")
    assert merged(a, b).conflicts == merged(b, a).conflicts == []
    entry, article = latest(a).entries[0], a.article(1)
    assert (entry.text, entry.status) == ("Theirs", "disputed")
    assert (article.title, article.outlet, view(a)) == ("Ours", "Theirs", view(b))
    dated = {m.value: m.start for m in a.mentions(1)}
    assert (dated["2020-01-01"], dated["2020-02-02"]) == (9, 39)


def test_an_edit_that_was_undone_is_no_conflict(a, b):
    rewrite(a, "Ours")
    a.undo()
    rewrite(b, "Theirs")
    assert (merged(a, b).conflicts, texts(a)[0]) == ([], "Theirs")


def test_both_versions_of_an_entry_stand_until_one_is_picked(a, b):
    rewrite(a, "Ours")
    rewrite(b, "Theirs")
    assert len(merged(a, b).conflicts) == len(merged(b, a).conflicts) == 1
    assert (texts(a)[:2], view(a)) == (["Ours", "Theirs"], view(b))
    assert [entry.in_conflict for entry in latest(a).entries[:3]] == [True, True, False]
    [conflict] = a.conflicts()
    origins = {choice.text: choice.merged_from for choice in conflict.choices}
    assert origins == {"Ours": "", "Theirs": "b.tlsdesk"}
    a.pick(conflict, list(origins).index("Ours"))
    with pytest.raises(TlsdeskError, match="has been settled"):
        a.pick(conflict, 0)
    a.undo()
    merged(a, b)
    assert (sorted(texts(a)[:2]), len(a.conflicts())) == (["Ours", "Theirs"], 1)
    a.redo()
    merged(b, a)
    assert (texts(b)[0], "Theirs" in texts(b), b.conflicts()) == ("Ours", False, [])


def test_editing_one_rival_keeps_the_other_and_deleting_it_picks(a, b):
    rewrite(a, "Ours")
    rewrite(b, "Theirs")
    merged(a, b)
    rewrite(a, "Ours, better", texts(a).index("Ours"))
    merged(b, a)
    assert sorted(texts(b)[:2]) == ["Ours, better", "Theirs"]
    b.delete_entries([latest(b).entries[texts(b).index("Theirs")]])
    merged(a, b)
    assert (a.conflicts(), texts(a)[0], view(a)) == ([], "Ours, better", view(b))


@pytest.mark.parametrize("choice", [0, 1])
def test_every_other_kind_of_conflict_is_kept_and_can_be_picked(a, b, choice):
    for side, word in ((a, "Ours"), (b, "Theirs")):
        side.correct_articles([2], Correction(title=word))
        side.add_keywords([Keyword("ferry", excludes=side is b)])
        side.save_glossary([GlossaryTerm(word, ("Sarvella",))])
        side.rename_timeline(latest(side).id, word)
        side.rename_topic("spill", word)
    assert len(merged(a, b).conflicts) == 5
    while conflicts := a.conflicts():
        a.pick(conflicts[0], choice)
    word = ("Theirs", "Ours")[choice]
    assert merged(b, a).conflicts == []
    names = b.article(2).title, b.glossary()[0].name, latest(b).name, b.topic().name
    assert (set(names), b.keywords()[-1].excludes, view(a)) == ({word}, not choice, view(b))
    for _ in range(5):
        a.undo()
    assert len(a.conflicts()) == 5


def test_a_deletion_does_not_take_work_that_it_never_saw(a, b):
    rewrite(b, "Theirs")
    wanted = texts(b)
    a.delete_topic("spill")
    merged(b, a)
    merged(a, b)
    assert (texts(a), a.topic().article_count, view(a)) == (wanted, 40, view(b))
    [conflict] = a.conflicts()
    assert [choice.text for choice in conflict.choices] == ["Kept", "Deleted"]
    a.pick(conflict, 1)
    merged(b, a)
    assert b.topics() == []


def test_two_topics_that_were_given_one_name_both_stay(a, b):
    a.rename_topic("spill", "Oil")
    b.create_topic("Oil", [1])
    merged(a, b)
    merged(b, a)
    assert ([topic.name for topic in a.topics()], view(a)) == (["Oil", "Oil (2)"], view(b))


def test_verdicts_reach_the_drafts_that_another_desk_made_later(a, b):
    first, second = latest(a, "draft").entries[:2]
    a.set_status(first, Status.REJECTED)
    a.edit_entry(second, text="Ours")
    b.set_status(b.draft(DRAFT).entries[1], Status.ACCEPTED)
    assert merged(a, b).conflicts == merged(b, a).conflicts == []
    for draft in (latest(a, "draft"), latest(b, "draft"), b.draft(DRAFT)):
        judged = [(e.text, e.status) for e in draft.entries if e.is_touched]
        assert judged == [(first.text, "rejected"), ("Ours", "accepted")]


def test_two_desks_build_one_ground_truth_from_one_draft(a, b):
    for side, lines in ((a, slice(0, 2)), (b, slice(1, 3))):
        side.set_status(latest(side, "draft").entries[lines], Status.ACCEPTED)
        side.adopt_draft(latest(side, "draft").id)
    assert merged(a, b).conflicts == []
    assert (texts(a), len(a.timelines())) == (texts(a, "draft")[:3], 3)


@pytest.mark.parametrize("keeps_the_words", [True, False])
def test_a_redo_follows_a_correction_that_was_merged_meanwhile(a, b, keeps_the_words):
    [cited] = a.draft(DRAFT).entries[0].citations
    a.undo()
    text = f"SARVELA. {b.article(cited.article_id).text}" if keeps_the_words else ENGLISH
    b.correct_articles([cited.article_id], Correction(text=text))
    merged(a, b)
    a.redo()
    [again] = latest(a, "draft").entries[0].citations
    assert (again.lost, text[again.start : again.end] == cited.quote) == (
        not keeps_the_words,
        keeps_the_words,
    )


def test_undo_never_takes_back_what_a_merge_brought(a, b):
    rewrite(a, "Ours")
    merged(b, a)
    rewrite(b, "Theirs")
    a.star_articles([1])
    merged(a, b)
    assert (a.undo(), a.undo_name(), texts(a)[0]) == ("star article", None, "Theirs")


def test_a_merge_can_be_undone_without_undoing_the_colleagues_work(a, b, tmp_path):
    rewrite(a, "Ours", 3)
    before = view(a)
    b.import_paths([json_lines(tmp_path / "more.jsonl", [{"text": ENGLISH}])], topic="more")
    rewrite(b, "Theirs", 3)
    b.add_entries(latest(b).id, [Entry(date(2024, 9, 9), "Added", "en")])
    b.delete_timeline(latest(b, "draft").id)
    b.correct_articles([1], Correction(title="Theirs"))
    b.star_articles([2])
    b.create_ground_truth("fr", "spill")
    theirs = view(b)
    merged(a, b)
    after = view(a)
    a.undo_import(a.imports()[0].id)
    assert view(a) == before
    merged(a, b)
    assert (view(a), view(b)) == (after, theirs)


def test_a_line_that_one_desk_rejected_stays_out_of_reports_until_the_pick(a, b, tmp_path):
    line = latest(a).entries[0]
    a.set_status(line, Status.REJECTED)
    b.set_status(line, Status.ACCEPTED)
    merged(a, b)
    assert {e.id: e.status for e in latest(a).entries}[line.id] == "rejected"
    a.export(latest(a), path := tmp_path / "report.txt")
    assert (line.text in path.read_text(), texts(a)[-1] in path.read_text()) == (False, True)
