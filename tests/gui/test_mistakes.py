"""Conflicts, undoing an import and erasing, as the analyst meets them."""

import shutil

import pytest

from tests.corpora import FRENCH, json_lines
from tests.merging.conftest import latest, original, texts
from tlsdesk.gui.dialogs.erasure import ErasureDialog
from tlsdesk.gui.dialogs.imports.conflicts import ConflictsDialog
from tlsdesk.gui.dialogs.imports.past_imports import ImportsDialog
from tlsdesk.workspace import Workspace

__all__ = ["original"]


@pytest.fixture
def desk(analyst, original, tmp_path):
    analyst.window.desk.open(shutil.copy(original, tmp_path / "mine.tlsdesk"))
    analyst.settle()
    return analyst.window.desk


def test_a_merge_shows_both_versions_and_the_analyst_picks(analyst, desk, original, tmp_path):
    theirs = shutil.copy(original, tmp_path / "ana.tlsdesk")
    for path, text in ((desk.path, "Mine"), (theirs, "<b>Ana's</b>")):
        with Workspace(path) as workspace:
            workspace.edit_entry(latest(workspace, "draft").entries[0], text=text)
    analyst.use("merge_project")
    analyst.answer_file_dialog(theirs)
    view = analyst.window.views["timeline"]
    assert [e.text for e in view.timeline.entries if e.in_conflict] == ["Mine", "<b>Ana's</b>"]
    analyst.click(analyst.window.banner.go_on_button)
    dialog = analyst.dialog(ConflictsDialog)
    analyst.click(dialog.pick_buttons[1])
    assert ([e.text for e in view.timeline.entries[:1]], dialog.pick_buttons) == (["Mine"], [])
    assert "<b>Ana's</b>" not in texts(desk.workspace, "draft")
    analyst.press("Ctrl+Z")
    assert len(dialog.pick_buttons) == 2


def test_an_import_is_undone_while_its_article_is_on_show(analyst, desk, tmp_path):
    analyst.drop(json_lines(tmp_path / "wrong.jsonl", [{"text": FRENCH}]))
    analyst.settle()
    analyst.use("corpus")
    assert analyst.window.views["corpus"].reader.article.text == FRENCH
    analyst.use("imports")
    dialog = analyst.dialog(ImportsDialog)
    assert not dialog.undo_button.isEnabled()
    analyst.click_row(dialog.table, 0)
    analyst.click(dialog.undo_button)
    assert analyst.window.banner.text.text() == "Took out 1 article and 1 topic."
    assert (desk.topic.name, len(analyst.window.views["corpus"].model.ids)) == ("spill", 40)


def test_erasing_asks_first(analyst, desk):
    line = latest(desk.workspace, "draft").entries[0]
    desk.articles_wanted.emit([line.citations[0].article_id], "Cited")
    analyst.settle()
    analyst.click_row(analyst.window.views["corpus"].table, 0)
    analyst.use("erase")
    assert line.text in analyst.dialog(ErasureDialog).text.toPlainText()
    analyst.press("Return")
    assert desk.topic.article_count == 40
    analyst.use("erase")
    analyst.click(analyst.dialog(ErasureDialog).erase_button)
    assert "Backups still hold" in analyst.window.banner.text.text()
    analyst.use("timeline")
    shown = [entry.text for entry in analyst.window.views["timeline"].timeline.entries]
    assert (desk.topic.article_count, len(shown), line.text in shown) == (39, 4, False)
