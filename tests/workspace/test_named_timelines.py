import shutil

import pytest

from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import Entry, RunSettings, Status, Workspace

PLAIN = RunSettings("en", dates=4, translator="none")


def verdicts(workspace, timeline):
    return [entry.status for entry in workspace.timeline(timeline.id).entries]


def test_each_named_timeline_has_its_own_verdicts_and_history(sample):
    main = sample.draft(PLAIN)
    sample.set_status(main.entries[0], Status.ACCEPTED)
    ferry = sample.draft(PLAIN, name="Ferry")
    assert verdicts(sample, ferry) == ["proposed"] * 4
    later = sample.draft(PLAIN)
    sample.set_status(ferry.entries[1], Status.REJECTED)
    sample.set_status(main.entries[2], Status.DISPUTED)
    again = sample.draft(PLAIN, name=" ferry ")
    assert verdicts(sample, again) == ["proposed", "rejected", "proposed", "proposed"]
    assert verdicts(sample, later) == ["accepted", "proposed", "disputed", "proposed"]
    assert [run.id for run in sample.runs(ferry.id)] == [again.id, ferry.id]
    assert [h.id for h in sample.timelines(earlier_runs=False)][:-1] == [again.id, later.id]

    truths = [sample.timeline(sample.adopt_draft(draft.id)[0]) for draft in (later, again)]
    assert [(t.name, len(t.entries)) for t in truths] == [("From drafts", 1), ("From Ferry", 3)]

    with pytest.raises(InputError, match="already has a timeline named FERRY in English"):
        sample.rename_timeline(main.id, "FERRY")
    sample.rename_timeline(ferry.id, "Boats")
    assert verdicts(sample, sample.draft(PLAIN, name="Boats")) == verdicts(sample, again)
    assert len(sample.runs(ferry.id)) == 3
    sample.delete_timeline(again.id, all_runs=True)
    assert "Boats" not in {header.name for header in sample.timelines()}
    assert not any(e.is_touched for e in sample.draft(PLAIN, name="Boats").entries)


def test_added_tagged_and_copied_entries_outlast_a_run_and_reach_another_desk(sample, tmp_path):
    main, short = sample.draft(PLAIN), sample.draft(RunSettings("en", dates=1), name="Short")
    [shared] = [entry for entry in main.entries if entry.proposal == short.entries[0].proposal]
    lone = next(entry for entry in main.entries if entry != shared)
    theirs = shutil.copy(sample.back_up(), tmp_path / "theirs.tlsdesk")
    others = sample.alternatives(main, [lone.day])[lone.day]
    beside = next(other for other in others if other.proposal != lone.proposal)
    sample.add_entries(main.id, [beside, Entry("2024-01-01", "Mine.", "en")])
    sample.edit_entry(shared, text="Reworded.", note="Private")
    sample.set_status(shared, Status.ACCEPTED)
    sample.tag_entries([shared], ["#Oil, law", "oil"])
    sample.tag_entries([shared], "port", remove=["LAW"])
    sample.copy_entries([shared, lone], short.id)

    with Workspace(theirs) as other_desk:
        other_desk.import_paths([sample.path])
        for desk in (sample, other_desk):
            again = {entry.text: entry for entry in desk.draft(PLAIN).entries}
            assert len(again) == 6
            assert {"Mine.", beside.text, lone.text} < again.keys()
            assert again["Reworded."].tags == ("Oil", "port")
            copied = desk.draft(short.settings, name="Short").entries
            assert {(e.text, e.status, e.note, e.tags) for e in copied} == {
                (text, "proposed", "", ()) for text in ("Reworded.", lone.text)
            }
