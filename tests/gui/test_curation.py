"""Judging a draft and curating a ground truth, by keys and clicks."""

import re
from dataclasses import replace
from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.corpora import write
from tlsdesk.gui.actions.history import HistoryDialog
from tlsdesk.gui.actions.palette import Palette
from tlsdesk.gui.dialogs.names import NamingDialog
from tlsdesk.gui.dialogs.settings import SettingsDialog
from tlsdesk.gui.views.truth.paste_dialog import PasteDialog
from tlsdesk.workspace import Workspace


@pytest.fixture
def window(analyst):
    """With the sample's draft on show, and the focus in its list."""
    analyst.click(analyst.window.welcome.sample_button)
    return analyst.window


@pytest.fixture
def truth(analyst, window):
    analyst.press("Ctrl+4")
    return window.views["truth"]


def test_verdicts_edits_and_notes_survive_a_new_run(analyst, window):
    view = window.views["timeline"]
    analyst.press("A", "R", "D", "E", "Ctrl+A")
    analyst.type("Crews <b>gave up</b>.")
    analyst.press("Return", "N")
    analyst.type("Ask the port")
    analyst.press("Return", "Down", "T")
    analyst.type("about 2 jan")
    analyst.press("Return")
    before = [entry for entry in view.timeline.entries if entry.is_touched]
    assert before[0].when.iso == "2024-01-02~"
    assert [e.status for e in before[1:4]] == ["accepted", "rejected", "disputed"]
    assert (before[4].text, before[4].note) == ("Crews <b>gave up</b>.", "Ask the port")
    assert view.pane.current() == before[0]

    view.run_bar.dates.setValue(view.timeline.day_count + 3)
    analyst.press("Ctrl+R")
    assert (view.chooser.count(), len(view.chooser.history.actions())) == (2, 2)
    after = [entry for entry in view.timeline.entries if entry.is_touched]
    assert [replace(e, importance=0) for e in after] == [replace(e, importance=0) for e in before]
    assert any(entry.novelty == "new" for entry in view.timeline.entries)


def test_undo_and_redo_name_their_edit_and_the_history_lists_it(analyst, window):
    first = window.views["timeline"].timeline.entries[0]
    analyst.press("R")
    assert window.desk.actions["undo"].text() == f"&Undo reject: {first.when.spelled('en')}"
    analyst.press("Ctrl+Z")
    assert window.views["timeline"].pane.current() == first
    analyst.press("Ctrl+Y", "Ctrl+H")
    history = analyst.dialog(HistoryDialog)
    names = [history.table.item(row, 1).text().partition(":")[0] for row in range(3)]
    assert names == ["Redo", "Undo", "Reject"]
    analyst.click(history.undo_button)
    assert window.views["timeline"].timeline.entries[0] == first


def test_another_sentence_is_swapped_in(analyst, window):
    before = window.views["timeline"].pane.current()
    analyst.press("S")
    offered = window.views["timeline"].others.cards[0].sentence
    analyst.press("Return")
    after, following = window.views["timeline"].timeline.entries[:2]
    assert window.views["timeline"].pane.current() == following
    assert after.citations == offered.citations != before.citations
    assert (after.day, after.status) == (before.day, "accepted")
    assert window.views["timeline"].list.hasFocus()


def test_the_chart_and_the_slider_narrow_the_list(analyst, qtbot, window):
    view, chart, left = (
        window.views["timeline"],
        window.views["timeline"].chart,
        Qt.MouseButton.LeftButton,
    )
    whole = view.timeline.entries
    analyst.click(chart, pos=QPoint(chart.width() - 5, 50))
    assert view.pane.current() == whole[-1]
    qtbot.mousePress(chart, left, pos=QPoint(20, 50))
    qtbot.mouseRelease(chart, left, pos=QPoint(chart.width() // 3, 50))
    first, last = chart.period()
    assert list(view.pane.entries) == [e for e in whole if first <= e.day <= last] != list(whole)
    qtbot.mouseDClick(chart, left)
    qtbot.keyClick(view.detail, Qt.Key.Key_Home)
    assert [entry.importance for entry in view.pane.entries] == [1]
    assert view.pane.filters.text.text() == f"1 of {len(whole)} · The top 1 date"
    analyst.click(view.pane.filters.clear_button)
    assert (tuple(view.pane.entries), view.pane.filters.isVisible()) == (whole, False)


def test_the_chart_runs_to_the_last_article_though_the_entries_stop_short(analyst, qtbot, window):
    view = window.views["timeline"]
    last = max(max(days) for days in window.desk.workspace.coverage().values())
    view._show(replace(view.timeline, entries=view.timeline.entries[:2]))
    with qtbot.waitSignal(view.chart.day_clicked) as clicked:
        analyst.click(view.chart, pos=QPoint(view.chart.width() - 5, 50))
    assert clicked.args == [last]


def test_the_columns_by_language(analyst, qtbot, window):
    view = window.views["timeline"]
    analyst.press("L")
    index = view.list.entries.index(0)
    cell = next(piece for piece in view.list.pieces(index) if piece.cites)
    place = view.list.visualRect(index).topLeft() + cell.box.center()
    qtbot.mouseDClick(view.list.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert view.pane.source.isVisible()
    assert view.pane.source.reader.text.lit_text() == cell.cites.quote


def test_one_key_builds_a_cited_ground_truth_that_is_scored(analyst, window):
    analyst.press("A", "R", "A", "G")
    draft, truth = window.views["timeline"].timeline, window.views["truth"]
    assert truth.list.hasFocus()
    assert list(truth.timeline.entries) == [draft.entries[0], draft.entries[2]]
    analyst.press("S")
    scores = window.desk.workspace.score(truth.timeline)
    assert f"Date F1 {scores['date_f1']:.3f}" in truth.score.text()
    analyst.press("Ctrl+3", "A", "G")
    assert len(truth.timeline.entries) == 3
    assert str(truth.timeline.id) in window.views["compare"].truths.ticked()


def test_a_run_keeps_the_place_and_its_options_stay_with_the_topic(analyst, window):
    view, bar = window.views["timeline"], window.views["timeline"].run_bar
    analyst.press("Down", "Down", "Down")
    day = view.pane.current().day
    bar.keywords.setText("oil")
    analyst.press("Ctrl+R")
    assert (view.pane.current().day, bar.options_button.text()) == (day, "Options (1)")
    window.desk.edit(lambda workspace: workspace.create_topic("Other"))
    analyst.settle()
    window.desk.refresh("Other")
    assert bar.keywords.text() == ""


def test_add_split_merge_and_delete_in_place(analyst, truth):
    count = len(truth.timeline.entries)
    analyst.press("I")
    analyst.type("nonsense")
    analyst.press("Tab")
    analyst.type("One. Two.")
    analyst.press("Return")
    editor = truth.pane.editing.editor
    assert editor.reading.text().startswith("That is not a date")
    analyst.press("Ctrl+A")
    analyst.type("03/04/2020")
    assert (editor.choices.currentText(), editor.choices.isVisible()) == ("3 April 2020", True)
    analyst.press("Down", "Return")
    assert (truth.pane.current().day, truth.pane.current().text) == (date(2020, 3, 4), "One. Two.")

    analyst.press("E", *["Left"] * 4, "Ctrl+Return")
    one, two = truth.timeline.entries[:2]
    assert (one.text, two.text) == ("One.", "Two.")
    assert truth.list.entries.warnings[two.id] == ["No support found in the articles"]
    analyst.press("Up", "M")
    assert truth.timeline.entries[0].text == "One. Two."
    analyst.press("Del")
    assert len(truth.timeline.entries) == count
    analyst.press("Ctrl+Z")
    assert truth.timeline.entries[0].text == "One. Two."


def test_typing_is_saved_when_the_window_closes(analyst, window, truth):
    analyst.press("E")
    analyst.type(" Unsaved.")
    path, truth_id = window.desk.workspace.path, truth.timeline.id
    window.close()
    with Workspace(path) as workspace:
        assert workspace.timeline(truth_id).entries[0].text.endswith(" Unsaved.")


def test_support_is_cited_and_a_missing_day_added_with_one_click(analyst, truth):
    truth.pane.tabs.setCurrentWidget(truth.support)
    analyst.settle()
    offered = truth.support.cards[0].sentence
    analyst.click(truth.support.buttons[0]["Cite"])
    assert truth.pane.current().citations == offered.citations

    truth.list.setFocus()
    analyst.press("Ctrl+A", "Del")
    truth.pane.tabs.setCurrentWidget(truth.missing)
    analyst.settle()
    day = truth.missing.cards[0].caption
    analyst.click(truth.missing.buttons[0]["Add"])
    [added] = truth.timeline.entries
    assert (added.when.spelled("en"), len(added.citations)) == (day, 1)
    assert day not in [card.caption for card in truth.missing.cards]


def test_a_selection_in_the_reader_becomes_an_entry(analyst, window):
    analyst.press("Ctrl+1")
    reader = window.views["corpus"].reader
    reader.text.setFocus()
    analyst.press("Ctrl+A")
    cited = reader.citation()
    analyst.press("Ctrl+T", "Return")
    entry = window.views["truth"].pane.current()
    assert entry.citations == (cited,)
    assert abs((entry.day - reader.article.published).days) <= 2


def test_a_pasted_chronology_is_previewed_and_asks_about_ambiguous_dates(analyst, qtbot, truth):
    QApplication.clipboard().setText("Key dates\n03/04/2024: Booms are laid.\nMay 2024 - Inquiry")
    analyst.press("Ctrl+Shift+V")
    dialog = analyst.dialog(PasteDialog)
    qtbot.waitUntil(dialog.order.isVisible)
    assert (dialog.preview.item(0, 0).text(), dialog.add_button.isEnabled()) == (
        "No date: left out",
        False,
    )
    qtbot.keyClicks(dialog.order, "Month")
    qtbot.waitUntil(dialog.add_button.isEnabled)
    analyst.click(dialog.add_button)
    assert [entry.when.iso for entry in truth.timeline.entries] == ["2024-03-04", "2024-05"]


def test_a_file_is_imported_then_translated_and_marked_until_reviewed(
    analyst, qtbot, window, truth, tmp_path, argos_file
):

    window.desk.models.install([str(argos_file)])
    french = "Le bateau a coulé."
    folder = write(tmp_path, {"t.csv": f"Date;Text;Language\n2024-03;{french};fr\n"})
    analyst.use("import_truth")
    analyst.answer_file_dialog(folder / "t.csv")
    analyst.use("translate_truth")
    dialog = analyst.dialog(NamingDialog)
    qtbot.keyClicks(dialog.lang, "English")
    analyst.press("Return")
    [entry] = truth.timeline.entries
    assert (entry.lang, entry.translated_from, entry.when.iso) == ("en", "fr", "2024-03")
    assert "Translation not reviewed" in truth.list.entries.warnings[entry.id]
    analyst.press("A")
    assert not truth.timeline.entries[0].unreviewed


def test_the_palette_deletes_a_timeline_and_undo_brings_it_back(analyst, window):
    draft = window.views["timeline"].timeline
    for _ in range(2):
        analyst.press("Ctrl+K")
        analyst.dialog(Palette)
        analyst.type("delete timel")
        analyst.press("Return")
    assert window.views["timeline"].empty.isVisible()
    analyst.press("Ctrl+Z", "Ctrl+Z")
    view = window.views["timeline"]
    analyst.choose(view.chooser, view.chooser.itemText(0))
    assert view.timeline == draft


def test_help_lists_every_shortcut_and_settings_apply(analyst, qtbot, window):
    analyst.press("F1")
    table = analyst.dialog(Palette).table
    keyed = [action for action in window.desk.actions.by_name.values() if action.shortcuts()]
    listed = {table.item(row, 0).text() for row in range(table.rowCount())}
    assert {action.text().replace("&", "") for action in keyed} <= listed
    analyst.press("Esc")
    analyst.press("Ctrl+,")
    qtbot.keyClicks(analyst.dialog(SettingsDialog).theme, "Dark")
    assert window.desk.actions["dark"].isChecked()


def test_the_source_tab_shows_the_cuts_and_one_key_restores_the_sentence(analyst, window):
    view = window.views["timeline"]
    short, source = view.pane.current(), view.pane.source
    assert "Monday" not in short.text
    assert re.search("line-through[^>]*>Monday", source.reader.text.toHtml())
    analyst.press("W")
    assert view.pane.current().text == short.citations[0].quote
    assert not source.cuts.isVisible()
    assert "line-through" not in source.reader.text.toHtml()

    view.run_bar.verbatim.setChecked(True)
    analyst.press("Ctrl+R")
    assert not any(entry.shortened for entry in view.timeline.entries)
