"""The analyst's summary and briefings are kept, undone, merged and erased as entries are."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.merging.conftest import DRAFT, latest, merged, view
from tlsdesk.workspace import BriefingSettings, ReportOptions, Status, TlsdeskError

FIRST, SECOND = "A tanker ran aground in the strait.", "The fishers were paid in the end."


def test_a_summary_starts_from_accepted_entries_and_outlasts_runs_and_renaming(a):
    draft = latest(a, "draft")
    assert (a.summary(draft), a.suggest_summary(draft)) == ("", "")
    a.set_status(draft.entries[1], Status.ACCEPTED)
    chosen, listed = draft.entries[1], a.timelines()
    assert a.suggest_summary(a.timeline(draft.id)) == f"{chosen.when.spelled('en')}: {chosen.text}"
    a.set_summary(draft, f" {FIRST}\r\n\r\n{SECOND}\0")
    assert a.timelines() == listed
    a.rename_timeline(draft.id, "Harbour")
    again = a.draft(DRAFT, name="Harbour")
    assert (a.summary(again), a.summary(latest(a))) == (f"{FIRST}\n{SECOND}", "")
    a.set_summary(again, "")
    assert a.summary(draft) == ""
    a.undo()
    assert a.summary(draft) == f"{FIRST}\n{SECOND}"
    with pytest.raises(TlsdeskError, match="limit of 10,000"):
        a.set_summary(draft, "x" * 10_001)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([FIRST, SECOND, f"{FIRST} It sank.", "x", "ميناء"]), unique=True))
def test_paragraphs_come_back_as_they_were_typed(a, paragraphs):
    a.set_summary(latest(a), "\n".join(paragraphs))
    assert a.summary(latest(a)).splitlines() == paragraphs


def test_two_desks_pool_their_paragraphs_and_keep_both_sides_of_a_conflict(a, b):
    draft = latest(a, "draft")
    a.set_summary(draft, FIRST)
    b.set_summary(draft, f"{FIRST}\n{SECOND}")
    assert merged(a, b).ground_truths == 0
    merged(b, a)
    assert a.summary(draft) == b.summary(draft) == f"{FIRST}\n{SECOND}"
    ours, theirs = (f"{FIRST}\n{SECOND.replace('end', word)}" for word in ("autumn", "spring"))
    a.set_summary(draft, ours)
    b.set_summary(draft, theirs)
    assert len(merged(a, b).conflicts) == 1
    assert {*a.summary(draft).splitlines()} == {*ours.splitlines(), *theirs.splitlines()}
    a.set_summary(draft, theirs)
    assert (a.summary(draft), a.conflicts()) == (theirs, [])


def test_erasing_an_article_takes_only_the_paragraphs_that_quote_it(a):
    draft = latest(a, "draft")
    entry, kept = draft.entries[2], a.keep_briefing(a.brief(BriefingSettings("en", 80)))
    a.set_summary(draft, f"{FIRST}\nAs the press put it: {entry.text}")
    gone = [entry, kept.entries[0]]
    a.erase_articles([each.citations[0].article_id for each in gone])
    assert a.summary(draft) == FIRST
    assert [header.id for header in a.briefings()] == [kept.id]
    assert not any(each.text[:40].encode() in a.path.read_bytes() for each in gone)


def test_a_summary_brings_back_nothing_that_was_taken_out_since(a, tmp_path):
    draft, path = latest(a, "draft"), tmp_path / "a.md"
    entry = replace(draft.entries[0], text="Captain Quillfeather left the ship.", citations=())
    [added] = a.add_entries(draft.id, [entry])
    options = ReportOptions(summary=f"In short: {entry.text}")
    a.set_status(replace(entry, id=added), Status.REJECTED)
    with pytest.raises(TlsdeskError, match="summary repeats the rejected entry of"):
        a.export(a.timeline(draft.id), path, options)
    a.export(a.timeline(draft.id), path, replace(options, rejected=True))
    assert f"## Summary\n\n{options.summary}" in path.read_text()


def test_a_summary_goes_with_its_timelines_last_run(a):
    first, second = latest(a, "draft"), a.draft(DRAFT)
    a.set_summary(first, FIRST)
    a.delete_timeline(first.id)
    assert a.summary(second) == FIRST
    a.delete_timeline(second.id)
    a.undo()
    assert a.summary(second) == FIRST
    a.delete_timeline(second.id)
    assert a.summary(a.draft(DRAFT)) == ""


def test_a_run_and_a_summary_follow_another_desks_renaming(a, b, desk):
    draft = latest(a, "draft")
    a.rename_timeline(draft.id, "Harbour")
    a.set_status(draft.entries[0], Status.REJECTED)
    b.set_summary(b.draft(DRAFT), FIRST)
    before, earlier = view(b), desk("earlier", a.back_up())
    merged(a, b)
    merged(b, earlier)
    b.undo_import(b.imports()[0].id)
    assert view(b) == before
    merged(b, earlier)
    for ours, theirs in ((a, b), (b, a)):
        shown = latest(ours, "draft")
        assert (shown.name, len(ours.runs(shown.id)), ours.summary(shown)) == ("Harbour", 2, FIRST)
        assert shown.entries[0].status == Status.REJECTED
        assert not merged(ours, theirs).conflicts
    assert view(a) == view(b)


def test_a_summary_heeds_a_rejection_that_is_in_conflict(a, b, tmp_path):
    draft = latest(a, "draft")
    b.set_status(draft.entries[0], Status.REJECTED)
    a.set_status(draft.entries[0], Status.ACCEPTED)
    options = ReportOptions(summary=a.suggest_summary(a.timeline(draft.id)))
    merged(a, b)
    with pytest.raises(TlsdeskError, match="summary repeats the rejected entry of"):
        a.export(a.timeline(draft.id), tmp_path / "a.md", options)
