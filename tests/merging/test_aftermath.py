"""Edits, undo and redo after a merge, and the merges after those."""

import pytest

from tests.corpora import ENGLISH, FRENCH, json_lines
from tests.merging.conftest import DRAFT, latest, merged, texts, view
from tlsdesk.workspace import Status

ACCEPTED, PROPOSED, REJECTED = Status.ACCEPTED, Status.PROPOSED, Status.REJECTED


def agree(a, b):
    """What `a` shows is what both come to."""
    shown = view(a)
    merged(b, a)
    merged(a, b)
    assert view(a) == view(b) == shown


def rivals(a, b):
    b.edit_entry(latest(b).entries[0], text="Theirs.")
    a.edit_entry(latest(a).entries[0], text="Ours.")
    merged(a, b)
    return {entry.text: entry for entry in latest(a).entries if entry.in_conflict}


@pytest.mark.parametrize(("deleted", "kept"), [("Ours.", "Theirs."), ("Theirs.", "Ours.")])
def test_deleting_either_rival_keeps_the_other(a, b, deleted, kept):
    a.delete_entries([rivals(a, b)[deleted]])
    agree(a, b)
    assert (texts(b)[0], b.conflicts()) == (kept, [])
    a.undo()
    agree(a, b)
    assert (sorted(texts(b)[:2]), len(b.conflicts())) == (["Ours.", "Theirs."], 1)


def test_rivals_that_are_edited_to_agree_become_one(a, b):
    count = len(texts(a))
    a.edit_entry(rivals(a, b)["Ours."], text="Theirs.")
    assert (len(texts(a)), texts(a)[0], a.conflicts()) == (count, "Theirs.", [])
    a.undo()
    assert (sorted(texts(a)[:2]), len(a.conflicts())) == (["Ours.", "Theirs."], 1)
    a.redo()
    assert (len(texts(a)), a.conflicts()) == (count, [])
    agree(a, b)


EDITS = {
    "topic deleted": lambda w: w.delete_topic("spill"),
    "timeline deleted": lambda w: w.delete_timeline(latest(w).id),
    "entry deleted": lambda w: w.delete_entries(latest(w).entries[:1]),
    "entry edited": lambda w: w.edit_entry(latest(w).entries[0], text="Ours."),
    "topic renamed": lambda w: w.rename_topic("spill", "ours"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_that_is_in_conflict_is_settled_by_a_pick_and_not_by_undo(a, b, edit):
    b.edit_entry(latest(b).entries[0], text="Theirs.")
    if edit == "topic renamed":
        b.rename_topic("spill", "theirs")
    EDITS[edit](a)
    assert len(merged(a, b).conflicts) == 1
    assert a.undo_name() is None


MADE_ALIKE = {
    "topic": lambda w: w.create_topic("new"),
    "ground truth": lambda w: w.adopt_draft(latest(w, "draft").id),
    "date": lambda w: w.correct_mention(1, 0, 5, "2024-03-01"),
}


@pytest.mark.parametrize("made", MADE_ALIKE)
def test_redo_does_not_make_again_what_a_merge_has_brought(a, b, made):
    MADE_ALIKE[made](a)
    a.undo()
    MADE_ALIKE[made](b)
    merged(a, b)
    assert a.redo_name() is None


@pytest.mark.parametrize(
    "verdicts",
    [(ACCEPTED, PROPOSED), (ACCEPTED, REJECTED, ACCEPTED), (REJECTED, ACCEPTED) * 2],
)
def test_a_verdict_that_was_changed_in_a_later_draft_stays_changed(a, b, verdicts):
    lines = texts(a, "draft")
    for verdict in verdicts:
        a.set_status([e for e in latest(a, "draft").entries if e.text in lines], verdict)
        a.draft(DRAFT)
    b.edit_entry(latest(b, "draft").entries[0], note="Checked.")
    merged(a, b)
    merged(b, a)
    last = [e for e in latest(a, "draft").entries if e.text in lines]
    assert ({e.status for e in last}, last[0].note) == ({verdicts[-1]}, "Checked.")
    assert a.conflicts() == []
    assert view(a) == view(b)


def test_work_on_an_import_outlives_another_desks_undoing_and_repeating_it(desk, tmp_path):
    path = json_lines(tmp_path / "port.jsonl", [{"text": FRENCH}, {"text": ENGLISH}])
    (a := desk("a")).import_paths([path])
    merged(b := desk("b"), a)
    b.exclude_articles([1])
    b.move_articles([2], out_of="port", into=None)
    b.rename_topic("port", "harbour")
    wanted = view(b)
    a.undo_import(1)
    a.import_paths([path])
    merged(b, a)
    merged(a, b)
    assert view(a) == view(b) == wanted


def test_undoing_our_ground_truth_does_not_delete_the_one_that_they_built(a, b):
    a.adopt_draft(latest(a, "draft").id)
    a.undo()
    b.adopt_draft(latest(b, "draft").id)
    agree(b, a)
