"""Verdicts, sources and disagreement, beside the entries and in their tabs."""

import pytest
from PySide6.QtCore import Qt

from tests.corpora import QUAY, QUAY_DAY, json_lines, quay_records
from tlsdesk.gui.widgets.tables import RowsView
from tlsdesk.workspace import Entry, RunSettings

LINES = ("Police kill 46 protesters in Sarvela.", "Dorval signs the treaty.", "A volcano erupts.")


@pytest.fixture
def truth(analyst, workspace, tmp_path, request):
    bare = {"lang": "de", "published": str(QUAY_DAY), "title": "Regen", "text": "Regen"}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [*quay_records(), bare])])
    workspace.create_ground_truth("en", new=[Entry(QUAY_DAY, line, "en") for line in LINES])
    target, end = getattr(request, "param", "en"), "2024-05-06"
    workspace.draft(
        RunSettings(target, ("en",), start=QUAY_DAY, end=end, dates=2, translator="none")
    )
    analyst.window.desk.open(workspace.path)
    analyst.settle()
    analyst.press("Ctrl+4")
    return analyst.window.views["truth"]


def marks(view, row):
    return {piece.text for piece in view.list.pieces(view.list.entries.index(row))}


def test_each_row_has_its_marks(truth):
    assert {
        "en 2 sources",
        "fr 1",
        "es silent",
        "de unsure",
        "it no articles",
        "Figures differ",
    } <= marks(truth, 0)
    assert "Contradicted: the closest sentence says the opposite" in marks(truth, 1)
    assert "No support found in the articles" in marks(truth, 2)


def test_c_cites_the_same_figure_and_nothing_that_contradicts(analyst, truth):
    analyst.press("C")
    assert [cited.quote for cited in truth.pane.current().citations] == [QUAY["Post"]]
    analyst.press("Down", "C")
    assert not truth.pane.current().citations
    assert truth.support.isVisible()
    [card] = truth.support.cards
    assert (card.sentence.text, list(card.buttons)) == (QUAY["Mail"], ["Read"])


def test_the_languages_tab_lists_every_figure_and_source_and_opens_them(analyst, qtbot, truth):
    truth.pane.tabs.setCurrentWidget(truth.pane.languages)
    analyst.settle()
    figures, english, french = truth.pane.languages.widget().findChildren(RowsView)
    assert figures.rows[2:] == [
        ("more than 50", "Matin", "French", "18 Mar 2024"),
        ("52", "Star", "English", "19 Mar 2024"),
    ]
    numbers = {outlet: number for number, outlet, *_ in english.rows}
    assert numbers["Post"] == numbers["Herald"] != numbers["Star"]
    assert len(french.rows) == 1
    analyst.click_row(figures, 3)
    qtbot.keyClick(figures, Qt.Key.Key_Return)
    assert truth.pane.source.reader.text.lit_text() == QUAY["Star"]


@pytest.mark.parametrize("truth", ["es"], indirect=True)
def test_blind_spots_are_the_entries_that_the_language_is_silent_on(analyst, truth):
    analyst.press("Ctrl+3", "B")
    view = analyst.window.views["timeline"]
    reporting = view.list.entries.reporting
    silent = [e for e in view.timeline.entries if "es" in reporting[e.id].languages("silent")]
    assert list(view.pane.entries) == silent
    assert 0 < len(silent) < len(view.timeline.entries)


@pytest.mark.parametrize("truth", ["pt"], indirect=True)
def test_a_language_without_articles_has_no_blind_spots(analyst, truth):
    analyst.press("Ctrl+3")
    view = analyst.window.views["timeline"]
    analyst.press("B")
    assert not view.blind_spots.isVisible()
    assert list(view.pane.entries) == list(view.timeline.entries) != []
