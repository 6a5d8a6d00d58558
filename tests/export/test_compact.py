"""The compact chronology, its switches, and what a report says of whose work it is."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.export.conftest import HOSTILE
from tests.export.test_export import everything_in, pdf_pages
from tlsdesk.workspace import BriefingSettings, Citation, Entry, ReportOptions, Status, TlsdeskError

SHORT = (
    "Fishers block the harbour at Sarvela for a third day, demanding that the owners of the "
    "tanker pay for their season."
)


@pytest.mark.parametrize(("paper", "hashes"), [("a4", True), ("letter", False)])
def test_thirty_entries_with_thirty_sources_and_a_summary_take_two_pages(
    desk, draft, tmp_path, paper, hashes
):
    entries = (
        Entry(
            date(2024, 3, 1) + timedelta(7 * n),
            f"{n} {SHORT}",
            "en",
            (Citation(article_id, 0, 1, "A", "fr"),),
            translated_by="Argos fr → en",
            translated_from="fr",
            fault="lost a figure" * (n == 1),
        )
        for n, article_id in enumerate(desk.article_ids()[:30])
    )
    options = ReportOptions("compact", paper, hashes=hashes, summary=f"{SHORT} {SHORT}\n{HOSTILE}")
    desk.export(replace(draft, entries=tuple(entries)), tmp_path / "a.pdf", options)
    first, second = pdf_pages(tmp_path / "a.pdf")
    assert f"Summary {SHORT} {SHORT} {HOSTILE} Articles per" in first
    assert f"FR→EN: Machine translation from French 1 March 2024 0 {SHORT} [1] FR→EN" in first
    assert f"1 {SHORT} [2] Machine translation from French – check it" in first
    assert f"[30] {desk.article(desk.article_ids()[29]).title}" in second


@pytest.mark.parametrize(
    ("name", "layout"),
    [("a.pdf", "compact"), ("a.pdf", "full"), ("a.docx", "compact"), ("a.html", "full")],
)
def test_each_part_can_be_switched_off(desk, draft, tmp_path, name, layout):
    path, kept = tmp_path / name, {}
    draft = replace(draft, entries=draft.entries[:1])
    digest = desk.article(draft.entries[0].citations[0].article_id).sha256
    parts = ("Articles per", digest, "A program ranked", "In my own words")
    desk.export(draft, path, ReportOptions(layout, summary=parts[-1]), kept=kept)
    assert [part for part in parts if part not in everything_in(path)] == []
    desk.export(draft, path, ReportOptions(layout, chart=False, hashes=False, method=False))
    assert [part for part in parts if part in everything_in(path)] == []
    assert draft.entries[0].text[:30] in everything_in(path)


def test_the_heading_says_how_far_the_analyst_has_got(desk, draft, tmp_path):
    def heading():
        desk.export(desk.timeline(draft.id), tmp_path / "a.md", ReportOptions("compact"))
        return (tmp_path / "a.md").read_text().split("\n\n")[1].split(" · ")[1]

    first, second, third, *rest = draft.entries
    desk.edit_entry(first, note="Later")
    assert heading() == "Draft, selected by machine"
    desk.set_status(rest, Status.REJECTED)
    desk.set_status(second, Status.ACCEPTED)
    desk.edit_entry(third, text="My own words.")
    assert heading() == "Draft, partly reviewed"
    desk.set_status(first, Status.DISPUTED)
    assert heading() == "Reviewed by an analyst"
    desk.rename_timeline(draft.id, "Fishers")
    heading()
    assert (tmp_path / "a.md").read_text().startswith("# Spill: Fishers\n")


@pytest.mark.parametrize(
    ("typed", "route"),
    [
        (SHORT.replace("block", "blockade"), "Argos fr → en"),
        (SHORT.partition(",")[0], "Argos fr → en"),
        ("A blockade of Sarvela's harbour enters its third day over compensation.", ""),
    ],
)
def test_only_what_is_still_the_machines_is_called_its_translation(
    desk, draft, tmp_path, typed, route
):
    new = Entry(date(2024, 3, 1), SHORT, "en", translated_by="Argos fr → en", translated_from="fr")
    truth = desk.timeline(desk.create_ground_truth("en", new=[new]))
    desk.edit_entry(truth.entries[0], text=typed)
    truth = desk.timeline(truth.id)
    assert ("Machine translation" in desk.cited_text(truth, truth.entries).plain) == bool(route)
    desk.export(truth, tmp_path / "a.json")
    [sentence] = json.loads((tmp_path / "a.json").read_text())["entries"][0]["sentences"]
    assert (sentence["translated_by"] or "") == route


def test_a_briefing_says_that_its_dates_are_its_articles(desk, tmp_path):
    briefing = desk.brief(BriefingSettings("en", 60)).as_timeline()
    *dated, last = briefing.entries
    briefing = replace(briefing, entries=(*dated, replace(last, day=date.max)))
    desk.export(briefing, tmp_path / "a.pdf", ReportOptions("compact"))
    [page] = pdf_pages(tmp_path / "a.pdf")
    assert page.startswith("Briefing · Draft, selected by machine")
    assert "the date on which its article was published" in page
    assert f"undated {last.text[:30]}" in page
    assert "9999" not in page
    with pytest.raises(TlsdeskError, match="A briefing can be written as PDF"):
        desk.export(briefing, tmp_path / "a.csv")
