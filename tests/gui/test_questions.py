"""Timelines about a question, their history, and the list's filters, by keys and clicks."""

from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt

from tlsdesk.gui.widgets.entries.dialogs import CopyDialog, TagDialog


@pytest.fixture
def view(analyst):
    analyst.click(analyst.window.welcome.sample_button)
    return analyst.window.views["timeline"]


def test_a_question_a_name_a_search_and_a_stretch_each_start_a_timeline(analyst, qtbot, view):
    window, main = analyst.window, view.timeline
    view.run_bar.translator.setCurrentText("None")
    analyst.press("A", "Ctrl+B")
    analyst.type("volunteers")
    analyst.press("Return")
    assert (view.timeline.name, view.pane.reviewed.text()[:4]) == ("volunteers", "0 of")
    assert "was found as" in view.notices.text.text()

    analyst.press("R", "E", "Ctrl+A")
    analyst.type("Mine.")
    analyst.press("Return", "Shift+C")
    analyst.dialog(CopyDialog)
    analyst.press("Return", "Ctrl+R")
    latest, earlier = view.chooser.history.actions()
    assert (view.chooser.count(), latest.data()) == (3, view.timeline.id)
    earlier.trigger()
    assert (view.timeline.id, view.history_button.text()) == (earlier.data(), "Earlier run")
    analyst.choose(view.chooser, view.chooser.itemText(0))
    assert (view.timeline.id, view.run_bar.about.text()) == (main.id, "")
    assert {e.status for e in view.timeline.entries if e.text == "Mine."} == {"proposed"}
    assert "rejected" not in {entry.status for entry in view.timeline.entries}

    qtbot.mousePress(view.chart, Qt.MouseButton.LeftButton, pos=QPoint(20, 50))
    qtbot.mouseRelease(view.chart, Qt.MouseButton.LeftButton, pos=QPoint(200, 50))
    period, listed = view.chart.period(), len(view.pane.entries)
    analyst.click(view.more_button)
    assert (view.timeline.settings.start, view.timeline.settings.end) == period
    assert (view.chooser.count(), len(view.timeline.entries) > listed) == (4, True)

    analyst.use("corpus")
    analyst.retype(window.views["corpus"].search, "Brannet")
    analyst.click(window.views["corpus"].timeline_button)
    assert (view.isVisible(), view.timeline.name, view.timeline.settings.end) == (
        True,
        "Brannet",
        None,
    )

    analyst.use("names")
    name = window.views["names"].table.current()
    analyst.click(window.views["names"].buttons["name_timeline"])
    assert (view.isVisible(), view.timeline.settings.about) == (True, name.name)
    analyst.retype(view.run_bar.about, "")
    analyst.press("Return")
    assert view.timeline.is_run_with(main)


def test_entries_are_added_tagged_searched_and_hidden(analyst, view):
    filters, count = view.pane.filters, len(view.timeline.entries)
    analyst.press("R", "I")
    analyst.type("1 Jan 2024")
    analyst.press("Return")
    analyst.type("A cafe opens.")
    analyst.press("Return", "Shift+T")
    analyst.dialog(TagDialog)
    analyst.type("Trade, early")
    analyst.press("Return", "Down", "Down", "S")
    beside = view.others.cards[0].sentence
    analyst.click(view.others.buttons[0]["Add"])
    view.pane.take_focus()
    analyst.press("Ctrl+R", "H")
    assert view.pane.reviewed.text() == f"3 of {len(view.timeline.entries)} reviewed"
    assert len(view.pane.entries) == len(view.timeline.entries) - 1 == count + 1
    assert [e.status for e in view.pane.entries if e.day == beside.day] == ["accepted", "proposed"]

    analyst.press("/")
    analyst.type("CAFE january")
    assert [(e.text, e.tags) for e in view.pane.entries] == [("A cafe opens.", ("early", "Trade"))]
    assert filters.text.text().endswith(" · Not rejected · “CAFE january”")
    analyst.click(filters.clear_button)
    analyst.choose(filters.tag, "#Trade")
    assert [entry.day for entry in view.pane.entries] == [date(2024, 1, 1)]

    analyst.window.resize(1280, 720)
    analyst.click(filters.clear_button)
    view.notices.hide()
    analyst.settle()
    assert view.list.viewport().height() >= 8 * min(map(view.list.sizeHintForRow, range(count)))

    bar = view.run_bar
    analyst.click(bar.options_button)
    assert (view.chart.isVisible(), bar.method_fields.isVisible()) == (True, False)
    assert analyst.window.size().toTuple() == (1280, 720)
    analyst.retype(bar.start, "Apr 2024")
    analyst.retype(bar.end, "may 2024")
    assert (bar.settings().start, bar.settings().end) == (date(2024, 4, 1), date(2024, 5, 31))
