from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QObject, QPoint, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.export.conftest import HOSTILE, LINK, NOTE
from tests.export.test_export import pdf_pages
from tests.gui.conftest import analyst as analyst
from tlsdesk.gui.dialogs.export.clipboard import copy_entries
from tlsdesk.gui.dialogs.export.corpus import CorpusDialog
from tlsdesk.gui.dialogs.export.dialog import ExportDialog
from tlsdesk.workspace import Status


@pytest.fixture
def window(analyst, desk):
    analyst.window.desk.open(desk.path)
    analyst.settle()
    return analyst.window


def opened(window, timeline, shown=None):
    dialog = ExportDialog(window.desk, timeline, shown or timeline.entries)
    dialog.open()
    return dialog


def previewed(qtbot, dialog):
    qtbot.waitUntil(lambda: dialog.is_current, timeout=60_000)
    return dialog.preview


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_file_is_not_called_after_what_may_be_edited_out(analyst, window, awkward, is_edited):
    entries = tuple(replace(entry, edited=is_edited) for entry in awkward.entries)
    opened(window, replace(awkward, name="Lindqvist", entries=entries)).accept()
    [suggested] = analyst.dialog(QFileDialog).selectedFiles()
    assert ("Lindqvist" in suggested) != is_edited


def test_the_preview_follows_the_choices_which_are_remembered(
    analyst, qtbot, window, awkward, tmp_path
):
    dialog = opened(window, awkward, awkward.entries[:5])
    choices = dialog.choices
    assert choices.scope.currentText() == "The 4 now shown"
    qtbot.keyClicks(choices.lists["layout"], "Full")
    assert len(previewed(qtbot, dialog).pages.pictures) > 1
    assert dialog.preview.pages.grab().toImage().pixelColor(40, 24).name() == "#14365e"

    qtbot.keyClick(choices.lists["layout"], Qt.Key.Key_Down)
    qtbot.keyClicks(choices.texts["handling"], "Internal")
    analyst.click(choices.ticks["notes"], pos=QPoint(8, 10))
    assert len(previewed(qtbot, dialog).pages.pictures) == 1
    assert not choices.ticks["hashes"].isVisible()
    qtbot.keyClick(choices.texts["handling"], Qt.Key.Key_Return)
    analyst.answer_file_dialog(tmp_path / "report")
    [page] = pdf_pages(tmp_path / "report.pdf")
    assert all(part in page for part in ("Internal", NOTE, "4 of 14"))

    again = opened(window, awkward)
    options = again.choices.options()
    assert (options.layout, options.handling, options.notes) == ("overview", "Internal", False)
    qtbot.keyClicks(again.choices.lists["format"], "CSV")
    assert previewed(qtbot, again).table.item(0, 1).text() == HOSTILE
    qtbot.keyClick(again.choices.lists["format"], Qt.Key.Key_Down)
    assert '"events"' in previewed(qtbot, again).text.toPlainText()
    again.accept()
    analyst.answer_file_dialog(tmp_path / "typed.txt")
    assert (tmp_path / "typed.txt").read_text().startswith("2024-03-04\n")


def test_a_missing_font_shows_in_the_preview_and_escape_closes(analyst, qtbot, window, draft):
    dialog = opened(window, draft)
    dialog.choices.texts["title"].setText("\U00012f90")
    assert previewed(qtbot, dialog).notice.isVisible()
    assert dialog.preview.notice.heading.text() == "There is no preview"
    dialog.choices.texts["title"].clear()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    analyst.settle()
    assert QApplication.activeModalWidget() is None


def test_copy_an_entry_and_export_the_corpus(analyst, qtbot, window, awkward, tmp_path):
    copy_entries(window.desk, awkward, awkward.entries[:1])
    copied = QGuiApplication.clipboard().mimeData()
    assert HOSTILE in copied.text()
    assert f'href="{LINK.replace("&", "&amp;")}"' in copied.html()
    QGuiApplication.clipboard().clear()

    for as_folders, answer, made in ((False, "a", "a.jsonl"), (True, "", "articles/en/spill")):
        dialog = CorpusDialog(window.desk)
        dialog.open()
        dialog.folders.setChecked(as_folders)
        qtbot.keyClick(dialog, Qt.Key.Key_Return)
        analyst.answer_file_dialog(tmp_path / answer)
        assert (tmp_path / made).exists()


def test_the_summary_is_seen_edited_kept_and_the_banner_opens_the_file(
    analyst, qtbot, window, desk, draft, tmp_path
):
    desk.set_status(draft.entries[0], Status.ACCEPTED)
    draft = desk.timeline(draft.id)
    dialog = opened(window, draft)
    assert (dialog.choices.options().layout, dialog.summary.isVisible()) == ("compact", False)
    analyst.click(dialog.choices.ticks["summary"], pos=QPoint(8, 10))
    assert dialog.summary.text().endswith(draft.entries[0].text)
    dialog.summary.editor.selectAll()
    qtbot.keyClicks(dialog.summary.editor, "Nobody was hurt.")
    dialog.reject()
    analyst.settle()

    again = opened(window, draft)
    assert again.summary.isVisible()
    again.export_to(tmp_path / "a b.pdf")
    analyst.settle()
    assert "Summary Nobody was hurt." in pdf_pages(tmp_path / "a b.pdf")[0]
    viewer = Viewer()
    QDesktopServices.setUrlHandler("file", viewer, "show")
    analyst.click(window.banner.go_on_button)
    QDesktopServices.unsetUrlHandler("file")
    assert viewer.shown == tmp_path / "a b.pdf"


class Viewer(QObject):
    @Slot(QUrl)
    def show(self, url):
        self.shown = Path(url.toLocalFile())
