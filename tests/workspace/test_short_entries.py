"""Shortened lines in drafts, edits, reports, files, merges and erasures."""

import json
import shutil
from dataclasses import replace
from datetime import date

import pytest

from tests.corpora import json_lines
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.store.caches import StoredTranslations
from tlsdesk.workspace import Method, RunSettings, Status, Verdict, Workspace

WHOLE = (
    "The coastguard of Sarvela arrested the pilot Ivo Quillfeather on Monday near the wreck, "
    "which was first sighted by a trawler from Zanthorpe in the small hours."
)
SHORT = "The coastguard of Sarvela arrested the pilot Ivo Quillfeather near the wreck."
SETTINGS = RunSettings("en", translator="none", dates=1)
REPORTS = {
    "2024-03-04": "Mr Varga closed the port of Sarvela on Monday.\nIt was Mr Peter Varga's right.",
    "2024-03-11": "The island's president, Peter Varga, opened an inquiry on Monday into it.",
    "2024-03-18": "The island's parliament heard Mr Peter Varga on Monday about the lost tanker.",
    "2024-03-25": "The Sarvelan president, Peter Varga, resigned on Monday over the oil spill.",
}


@pytest.fixture(scope="module")
def drafted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("short")
    with Workspace(folder / "p.tlsdesk", create=True) as workspace:
        record = {"text": WHOLE, "published": "2024-03-04", "title": "Pilot held"}
        workspace.import_paths([json_lines(folder / "wreck.jsonl", [record])])
        workspace.draft(SETTINGS)
    return folder / "p.tlsdesk"


@pytest.fixture
def desk(drafted, tmp_path):
    with Workspace(shutil.copy(drafted, tmp_path / "a.tlsdesk")) as workspace:
        yield workspace


def draft_of(desk):
    return desk.timeline(desk.timelines()[0].id)


def line_of(desk):
    [entry] = draft_of(desk).entries
    return entry


def exported(desk, path):
    desk.export(draft_of(desk), path)
    return json.loads(path.read_text("utf-8"))["entries"][0]["sentences"][0]


def test_only_the_default_shortens_and_so_do_its_other_sentences(desk):
    paper = replace(SETTINGS, method=Method(summarizer="lexrank"))
    for settings, text in (
        (SETTINGS, SHORT),
        (replace(SETTINGS, verbatim=True), WHOLE),
        (paper, WHOLE),
    ):
        draft = desk.draft(settings)
        [others] = desk.alternatives(draft, [date(2024, 3, 4)]).values()
        assert [(e.text, e.citations[0].quote) for e in (*draft.entries, *others)] == [
            (text, WHOLE)
        ] * 2


def test_a_verdict_is_carried_between_short_and_whole_runs(desk):
    desk.set_status(line_of(desk), Status.REJECTED)
    [entry] = desk.draft(replace(SETTINGS, verbatim=True)).entries
    assert (entry.text, entry.status) == (SHORT, Status.REJECTED)


def test_a_restored_sentence_outlasts_a_run_and_a_merge_and_can_be_undone(desk, drafted, tmp_path):
    desk.restore_sentences([line_of(desk)])
    desk.undo()
    assert line_of(desk).text == SHORT
    desk.redo()
    [entry] = desk.draft(SETTINGS).entries
    assert (entry.text, entry.edited, entry.is_redated, entry.shortened) == (
        WHOLE,
        False,
        False,
        "",
    )
    with Workspace(shutil.copy(drafted, tmp_path / "b.tlsdesk")) as other:
        other.import_paths([desk.back_up()])
        assert {other.timeline(h.id).entries[0].text for h in other.timelines()} == {WHOLE}


def test_restoring_never_overwrites_the_analysts_words(desk):
    before = line_of(desk)
    desk.edit_entry(before, text="A pilot is held.")
    desk.restore_sentences([before])
    assert line_of(desk).text == "A pilot is held."


def test_what_the_machine_cut_is_not_edited_out_but_what_the_analyst_cut_is(desk, tmp_path):
    path = tmp_path / "a.json"
    assert [exported(desk, path)[name] for name in ("text", "original", "edited")] == [
        SHORT,
        WHOLE,
        False,
    ]
    desk.edit_entry(line_of(desk), text=f"{SHORT} He denies it.")
    assert exported(desk, path)["original"] == WHOLE
    desk.edit_entry(line_of(desk), text=SHORT.replace(" Ivo Quillfeather", ""))
    assert exported(desk, path)["original"] is None
    assert "Quillfeather" not in path.read_text("utf-8")


def test_an_edited_translation_is_compared_with_that_of_the_short_line(desk, tmp_path):
    spanish = "La guardia costera de Sarvela detuvo al piloto Ivo Quillfeather junto al pecio."
    StoredTranslations(desk._project).keep("route", {SHORT: spanish})
    entry = line_of(desk)
    desk.swap_entry(
        entry, replace(entry, text=spanish, lang="es", translated_by="route", translated_from="en")
    )
    desk.edit_entry(entry, text=f"{spanish} Lo niega.")
    assert exported(desk, tmp_path / "a.json")["original"] == WHOLE


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_a_short_line_comes_back_from_a_file_unedited_and_supported(desk, tmp_path, name):
    desk.export(draft_of(desk), tmp_path / name)
    [truth] = map(desk.timeline, desk.import_ground_truth(tmp_path / name))
    assert [(entry.text, entry.is_shortened) for entry in truth.entries] == [(SHORT, True)]
    assert [found.verdict for found in desk.reporting(truth).values()] == [Verdict.SUPPORTED]


def test_erasure_leaves_no_short_line_behind_an_edit_or_without_its_citation(desk):
    entry = line_of(desk)
    desk.create_ground_truth("en", new=[replace(entry, citations=(), shortened="")])
    desk.edit_entry(entry, text="A man is held.")
    desk.erase_articles([entry.citations[0].article_id])
    assert line_of(desk).text == "A man is held."
    files = desk.path.parent.glob(f"{desk.path.name}*")
    assert not any(b"Quillfeather" in path.read_bytes() for path in files)


def lines_from(workspace, folder, reports, **settings):
    records = [{"published": day, "text": text, "lang": "en"} for day, text in reports]
    workspace.import_paths([json_lines(folder / "port.jsonl", records)])
    draft = workspace.draft(replace(SETTINGS, **settings))
    return [entry.text for entry in draft.entries]


def test_a_name_is_given_in_full_at_first_and_loses_its_title_later(workspace, tmp_path):
    lines = lines_from(workspace, tmp_path, REPORTS.items(), dates=4)
    assert lines[0] == "Mr [Peter] Varga closed the port of Sarvela."
    assert lines[1].startswith("The island's president, Peter Varga, opened")
    assert lines[3] == "Peter Varga resigned over the oil spill."


@pytest.mark.parametrize(
    ("before", "line", "wanted"),
    [
        ("Mr Peter Varga has run the port.", "He", "[Peter Varga]"),
        ("Mr Peter Varga has met the minister.", "He", "He"),
        ("Mr Peter Varga has met Mr John Brandt.", "He", "He"),
        ("Mr Peter Varga's deputy has run the port.", "He", "He"),
        ("Mr Peter Varga has run the port.", "Mrs Varga", "Mrs Varga"),
        ("Mr Peter Varga and Mr John Varga have run the port.", "Mr Varga", "Mr Varga"),
    ],
)
def test_a_name_is_added_only_where_it_is_sure(workspace, tmp_path, before, line, wanted):
    event = "resigned from the harbour board of Sarvela"
    report = f"{before} {line} {event} on 4 March 2024."
    assert lines_from(workspace, tmp_path, [("2024-04-20", report)], end=date(2024, 3, 30)) == [
        f"{wanted} {event}."
    ]


def test_a_months_line_is_not_marked_as_redated_for_being_touched():
    march = Entry(date(2024, 3, 1), SHORT, "en", precision=Precision.MONTH)
    touched = replace(march, drafted_day=march.day)
    assert not touched.is_redated
    assert replace(touched, day=date(2024, 4, 1)).is_redated
    assert replace(touched, approximate=True).is_redated
    assert replace(touched, drafted_day=date(2024, 3, 4)).is_redated
