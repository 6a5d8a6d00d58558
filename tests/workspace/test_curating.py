import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import Entry, EntryDate, GlossaryTerm, RunSettings, Status, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER

PLAIN = RunSettings("en", translator="none")


def state(workspace):
    timelines = [workspace.timeline(header.id) for header in workspace.timelines()]
    return repr((timelines, workspace.glossary()))


def any_edit(workspace, chance):
    timeline = workspace.timeline(chance.choice(workspace.timelines()).id)
    day = date(2024, 3, 1) + timedelta(chance.randrange(90))
    edits = [
        lambda: workspace.add_entries(timeline.id, [Entry(day, "Ça va; l'été 😀", "en")]),
        lambda: workspace.create_ground_truth("fr", name=str(day)),
        lambda: workspace.rename_timeline(timeline.id, str(day)),
        lambda: workspace.save_glossary([GlossaryTerm(str(day), ("x",))]),
        lambda: workspace.adopt_draft(timeline.id),
        lambda: len(workspace.timelines()) > 1 and workspace.delete_timeline(timeline.id),
        lambda: workspace.draft(replace(PLAIN, dates=chance.randint(1, 6))),
        workspace.undo,
        workspace.redo,
    ]
    if timeline.entries:
        one, other = chance.choices(timeline.entries, k=2)
        edits += [
            lambda: workspace.set_status([one, other], chance.choice(list(Status))),
            lambda: workspace.edit_entry(one, text=str(day), note="why"),
            lambda: workspace.edit_entry(one, when=EntryDate(day, approximate=True)),
            lambda: workspace.swap_entry(one, other),
            lambda: workspace.tag_entries([one, other], [str(day)], other.tags),
            lambda: workspace.copy_entries([one], chance.choice(workspace.timelines()).id),
            lambda: [workspace.cite(one, cited) for cited in other.citations],
            lambda: [workspace.uncite(one, cited) for cited in one.citations],
            lambda: workspace.merge_entries([one, other]),
            lambda: workspace.split_entry(one, chance.randrange(12)),
            lambda: workspace.delete_entries([one, other]),
        ]
    chance.choice(edits)()


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_of_edits_undoes_to_the_start_and_redoes_to_the_end(sample, seed):
    start, chance = state(sample), random.Random(seed)
    sample.draft(PLAIN)
    for _ in range(60):
        before = state(sample)
        try:
            any_edit(sample, chance) if sample.timelines() else sample.undo()
        except InputError:
            assert state(sample) == before
    end, steps = state(sample), 0
    with Workspace(sample.path) as reopened:
        while reopened.undo_name():
            steps += bool(reopened.undo())
        assert state(reopened) == start != end
        for _ in range(steps):
            reopened.redo()
        assert state(reopened) == end


def test_an_import_between_an_edit_and_its_undo_loses_nothing(sample):
    truth = sample.timeline(sample.timelines()[0].id)
    sample.delete_timeline(truth.id)
    sample.import_paths([SAMPLE_FOLDER], topic="other")
    sample.undo()
    assert sample.timeline(truth.id) == truth
    assert len(sample.timelines()) == 2


def test_a_verdict_outlasts_a_run_of_another_period_and_can_be_taken_back(sample):
    first = sample.draft(PLAIN)
    sample.set_status(first.entries[0], Status.REJECTED)
    later = sample.draft(replace(PLAIN, start=first.entries[2].day))
    assert not any(entry.is_touched for entry in later.entries)
    again = sample.draft(PLAIN)
    assert again.entries == (replace(first.entries[0], status="rejected"), *first.entries[1:])
    sample.set_status(again.entries[0], Status.PROPOSED)
    assert sample.draft(PLAIN).entries == first.entries


def test_a_swapped_or_moved_entry_keeps_the_machines_line_away(sample):
    draft = sample.draft(PLAIN)
    one, two = draft.entries[:2]
    other = next(e for e in sample.alternatives(draft, [one.day])[one.day] if e.text != one.text)
    sample.swap_entry(one, other)
    sample.edit_entry(two, when=EntryDate(date(2030, 1, 1)))
    edited = sample.timeline(draft.id).entries
    assert sample.draft(PLAIN).entries == edited
    assert not any(entry.novelty for entry in sample.draft(PLAIN).entries)


def test_an_edit_reaches_a_draft_that_was_made_while_it_was_typed(sample):
    entry = sample.draft(PLAIN).entries[0]
    later = sample.draft(PLAIN)
    sample.edit_entry(entry, text="Mine.")
    assert sample.timeline(later.id).entries[0].text == "Mine."
    assert [e.text for e in sample.draft(PLAIN).entries if e.is_touched] == ["Mine."]


def test_a_swap_is_kept_though_its_verdict_is_taken_back(sample):
    draft = sample.draft(PLAIN)
    one = draft.entries[0]
    other = next(e for e in sample.alternatives(draft, [one.day])[one.day] if e.text != one.text)
    sample.swap_entry(one, other)
    sample.set_status(one, Status.PROPOSED)
    assert sample.draft(PLAIN).entries[0].text == other.text


def test_a_ground_truth_follows_its_draft_until_it_is_edited_itself(sample):
    draft = sample.draft(replace(PLAIN, dates=2))
    truth_id, _ = sample.adopt_draft(draft.id)
    sample.edit_entry(sample.timeline(truth_id).entries[1], text="Edited here.")
    for entry in draft.entries:
        sample.edit_entry(entry, text=f"Edited in the draft, {entry.day}.")
    assert sample.adopt_draft(draft.id) == (truth_id, 1)
    texts = [entry.text for entry in sample.timeline(truth_id).entries]
    assert texts == [f"Edited in the draft, {draft.entries[0].day}.", "Edited here."]
    sample.delete_entries(sample.timeline(truth_id).entries)
    assert sample.adopt_draft(draft.id) == (truth_id, 0)


def test_undo_works_round_what_an_import_took_or_built_on(sample):
    draft = sample.draft(PLAIN)
    sample.create_topic("new")
    sample.delete_topic("spill")
    for topic in ("spill", "new"):
        sample.import_paths([SAMPLE_FOLDER], topic=topic)
    sample.undo()
    sample.undo()
    assert sample.timeline(draft.id) == replace(draft, topic="spill (restored)")
    assert {topic.name: topic.article_count for topic in sample.topics()} == dict.fromkeys(
        ("new", "spill", "spill (restored)"), 40
    )
