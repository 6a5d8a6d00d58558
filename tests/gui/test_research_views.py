import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.engines.test_translation import needs_apertium
from tlsdesk.cli.options import METHOD_PARTS
from tlsdesk.workspace import Workspace


@pytest.fixture
def window(analyst):
    analyst.click(analyst.window.welcome.sample_button)
    return analyst.window


def test_compare_open_a_row_use_it_and_export(analyst, window, tmp_path):
    view = window.views["compare"]
    analyst.click(window.rail.buttons["compare"])
    assert {*view.parts, "threshold"} == set(METHOD_PARTS)
    view.threshold.setValue(2)
    view.ratio.setValue(4)
    analyst.click(view.run_button)
    assert {(t.method.date_ranker, t.method.threshold) for t in view.results.trials} == {
        ("learned", 0.9),
        ("pagerank", 2),
    }
    assert max(len(t.entries) for t in view.results.trials) < view.results.trials[0].truth.day_count
    scores = [
        view.results.trial_at(row).scores["date_f1"] for row in range(view.results.rowCount())
    ]
    assert (len(scores), scores) == (8, sorted(scores, reverse=True))

    analyst.click_row(view.results, 7)
    trial = view.results.trial_at(7)
    analyst.settle()
    hits = round(trial.scores["date_recall"] * trial.truth.day_count)
    assert view.alignment.summary.text().startswith(f"{hits} hit, ")

    analyst.click(view.use_button)
    assert (
        window.views["timeline"].run_bar.settings().method
        == trial.method
        == window.desk.workspace.method()
    )

    analyst.click(view.csv_button)
    analyst.answer_file_dialog(tmp_path / "scores")
    assert (
        len(list(csv.DictReader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines())))
        == 8
    )

    view.tabs.setCurrentWidget(view.statistics)
    analyst.settle()
    assert [view.statistics.item(4, column).text() for column in (0, 1)] == ["All", "40"]


def test_a_briefing_is_read_edited_copied_and_exported(analyst, qtbot, window, tmp_path):
    view, pane = window.views["briefing"], window.views["briefing"].pane
    analyst.click(window.rail.buttons["briefing"])
    analyst.click(view.brief_button)
    analyst.click_row(pane.list, 2)
    first, _, third, *_ = view.briefing.entries
    assert pane.source.reader.text.lit_text() == third.citations[0].quote
    pane.edit("text")
    pane.editing.editor.text.setPlainText("The oil reached the coast.")
    analyst.click_row(pane.list, 0)
    window.desk.actions["reject"].trigger()
    analyst.settle()
    analyst.click(view.copy_button)
    analyst.click(view.export_button)
    QApplication.activeModalWidget().export_to(tmp_path / "a.md")
    analyst.settle()
    for text in (QApplication.clipboard().text(), (tmp_path / "a.md").read_text()):
        assert "The oil reached the coast." in text
        assert first.text not in text


@needs_apertium
def test_a_costly_run_asks_first(analyst, window, monkeypatch):
    monkeypatch.setattr("tlsdesk.gui.app.desk.MANY_TRANSLATIONS", 5)
    view = window.views["timeline"]
    view.run_bar.method_fields.boxes["strategy"].setCurrentText("early")
    analyst.click(view.run_bar.run_button)
    assert window.banner.text.text().startswith("This run must translate")
    analyst.click(window.banner.go_on_button)
    assert view.timeline.settings.method.strategy == "early"


def test_fewer_dates_at_once_and_verdicts_that_outlast_a_quick_close(analyst, qtbot, window):
    view, path = window.views["timeline"], window.desk.workspace.path
    view.detail.setValue(3)
    judged = [entry.id for entry in view.pane.entries]
    shown = view.pane.entries
    assert [e.importance for e in sorted(shown, key=lambda e: -e.importance)] == sorted(
        (e.importance for e in view.timeline.entries), reverse=True
    )[:3]
    for row, key in enumerate([Qt.Key.Key_Return, Qt.Key.Key_Delete, Qt.Key.Key_Delete]):
        view.list.select(row)
        qtbot.keyClick(view.list, key, Qt.KeyboardModifier.ControlModifier)
    window.close()
    with Workspace(path) as workspace:
        entries = workspace.timeline(view.timeline.id).entries
    verdicts = {entry.id: entry.status for entry in entries if entry.is_touched}
    assert verdicts == dict(zip(judged, ["accepted", "rejected", "rejected"], strict=True))
