import pytest

from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import RunSettings, Status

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
