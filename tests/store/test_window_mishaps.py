"""Whatever goes wrong under the window, it says why, loses nothing and carries on."""

import multiprocessing
import os
import signal
import subprocess
import threading
import time

import pytest
from PySide6.QtWidgets import QApplication

from tests.corpora import many_articles
from tests.store.mishaps import (
    PYTHON,
    another_writer,
    files_beside,
    full_disk,
    overwrite_table,
    python_as_any_user,
)
from tests.store.soundness import contents
from tests.store.test_formats import copy_of_format
from tlsdesk.gui.dialogs.failures import FailureDialog
from tlsdesk.gui.dialogs.unsaved_text import UnsavedDialog
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.workspace import Keyword, Status, Workspace, projects

TYPED = "What the analyst typed."


@pytest.fixture
def window(analyst, project):
    analyst.window.desk.open(project)
    analyst.settle()
    return analyst.window


def stored_entry(project):
    with Workspace(project) as workspace:
        return workspace.timeline(workspace.timelines()[0].id).entries[0]


def retype(analyst):
    analyst.press("E", "Ctrl+A")
    analyst.type(TYPED)


@pytest.mark.parametrize("cause", ["another window", "full disk"])
def test_typed_text_that_fails_to_save_is_held(analyst, window, project, monkeypatch, cause):
    retype(analyst)
    with full_disk(5000) if cause == "full disk" else another_writer(project, monkeypatch):
        analyst.press("Return")
        dialog = analyst.dialog(UnsavedDialog)
        analyst.press("Return", "Esc")
        assert (cause in dialog.explanation.text(), dialog.isVisible()) == (True, True)
    analyst.click(dialog.copy_button)
    assert TYPED in QApplication.clipboard().text()
    assert not window.close()
    analyst.click(dialog.again_button)
    assert window.views["timeline"].timeline.entries[0].text == stored_entry(project).text == TYPED
    assert window.close()


def test_closing_waits_for_what_could_not_be_saved(analyst, window, project, monkeypatch):
    retype(analyst)
    with another_writer(project, monkeypatch):
        assert not window.close()
    dialog = analyst.dialog(UnsavedDialog)
    assert (window.isVisible(), TYPED in dialog.text.toPlainText()) == (True, True)
    analyst.click(dialog.discard_button)
    assert (window.close(), files_beside(project)) == (True, [])


def test_a_verdict_that_fails_to_save_is_reported(analyst, window, project, monkeypatch):
    with another_writer(project, monkeypatch):
        analyst.press("A")
    assert "another window or command" in window.banner.text.text()
    assert window.views["timeline"].timeline.entries[0].status == Status.PROPOSED


def test_changes_from_elsewhere_show_and_spare_what_is_being_typed(analyst, window, project, qtbot):
    analyst.press("D", "Up")
    with qtbot.assertNotEmitted(window.desk.changed):
        window.outside_changes.look()
    retype(analyst)
    with Workspace(project) as other:
        other.set_status(stored_entry(project), Status.ACCEPTED)
    qtbot.waitUntil(
        lambda: window.views["timeline"].timeline.entries[0].status == "accepted", timeout=30_000
    )
    analyst.press("Return")
    entry = stored_entry(project)
    assert (entry.status, entry.text) == (Status.ACCEPTED, TYPED)


def test_back_up_and_restore(analyst, window, project):
    first = contents(project)
    analyst.use("back_up")
    assert window.banner.text.text().startswith("Backed up to ")
    [backup] = projects.backups_of(project)
    retype(analyst)
    with Workspace(project):
        analyst.use("restore")
        analyst.answer_file_dialog(backup)
    assert "is open in another window" in window.banner.text.text()
    assert window.views["timeline"].timeline.entries[0].text == TYPED
    analyst.use("restore")
    analyst.answer_file_dialog(backup)
    [kept] = set(projects.backups_of(project)) - {backup}
    assert str(kept) in window.banner.text.text()
    assert window.views["timeline"].timeline.entries[0].text != TYPED
    assert (contents(project), stored_entry(kept).text) == (first, TYPED)


@pytest.mark.parametrize("table", ["topics", "timelines"])
def test_a_damaged_project_offers_its_backups(analyst, project, qtbot, table):
    with Workspace(project) as workspace:
        backup = workspace.back_up()
    overwrite_table(project, table)
    window = analyst.window
    with window.failures.catching_all():
        window.desk.open(project)
        analyst.settle()
        qtbot.waitUntil(lambda: "is damaged" in window.banner.text.text())
        analyst.click(window.banner.go_on_button)
        analyst.answer_file_dialog(backup)
    assert (window.views["timeline"].timeline.day_count, window.failures.dialog) == (5, None)


def test_an_older_project_is_upgraded_in_the_background(analyst, tmp_path):
    path, desk = copy_of_format(1, tmp_path), analyst.window.desk
    analyst.drop(path)
    assert (analyst.job_titles(), desk.is_open) == (["Upgrading"], False)
    analyst.settle()
    [backup] = projects.backups_of(path)
    assert (desk.topic.article_count, str(backup) in analyst.window.banner.text.text()) == (
        40,
        True,
    )


def test_a_dead_worker(analyst, window, qtbot, tmp_path):
    analyst.drop(many_articles(tmp_path / "more.txt.jsonl", 2000))
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=60_000)
    os.kill(multiprocessing.active_children()[0].pid, signal.SIGKILL)
    analyst.settle()
    assert "worker process died" in window.banner.text.text()


def test_an_exception_in_a_job_a_thread_or_a_slot_shows_its_details(analyst, window, qtbot):
    with window.failures.catching_all():
        window.desk.start("Failing", lambda *_: 1 / 0, print)
        analyst.settle()
        thread = threading.Thread(target=lambda: {}["on a thread"])
        thread.start()
        thread.join()
        window.desk.actions["dark"].triggered.connect(lambda: int("in a slot"))
        analyst.use("dark")
        qtbot.waitUntil(lambda: "in a slot" in window.failures.dialog.text.toPlainText())
    dialog = analyst.dialog(FailureDialog)
    analyst.click(dialog.copy_button)
    for said in ("ZeroDivisionError", "KeyError: 'on a thread'", "'in a slot'", __file__):
        assert said in QApplication.clipboard().text()
    analyst.press("Return")
    window.desk.edit(lambda workspace: workspace.add_keywords([Keyword("still here")]))
    analyst.settle()
    assert window.desk.workspace.keywords()[-1].phrase == "still here"


_LAUNCH = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from tlsdesk.gui.app import launch
from tlsdesk.gui.app.window import MainWindow
show = MainWindow.show
MainWindow.show = lambda self: (show(self), QTimer.singleShot(0, lambda: begin(self)))
{}
sys.exit(launch.open_window(Path(sys.argv[1])))
"""


def test_a_painter_that_always_fails_gets_one_dialog(project):
    script = """
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget
class Broken(QWidget):
    def paintEvent(self, event):
        painter = QPainter(self)
        raise ValueError("in painting")
def begin(window):
    broken, dialogs = Broken(window), []
    broken.show()
    def dismiss(times):
        if dialog := window.failures.dialog:
            dialogs.append(dialog.text.toPlainText().count("ValueError: in painting"))
            dialog.accept()
        broken.update()
        QTimer.singleShot(10, lambda: dismiss(times - 1) if times else end())
    def end():
        print(dialogs)
        window.close()
    dismiss(20)
"""
    assert python_as_any_user("-c", _LAUNCH.format(script), project)[:2] == (0, "[1]\n")


def test_a_read_only_project_opens_and_says_so(project):
    project.chmod(0o444)
    script = """
def begin(window):
    print(window.views["timeline"].timeline.day_count, window.banner.text.text())
    window.close()
"""
    printed = python_as_any_user("-c", _LAUNCH.format(script), project)[1]
    assert (printed[:24], files_beside(project)) == ("5 p.tlsdesk is read-only", [])


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_told_to_end_it_saves_the_open_editor_and_leaves_one_file(project, ending):
    script = f"""
def begin(window):
    window.views["timeline"].pane.edit("text")
    window.views["timeline"].pane.editing.editor.text.setPlainText({TYPED!r})
    window.desk.actions["settings"].trigger()
    print("ready", flush=True)
"""
    command = [*PYTHON, "-c", _LAUNCH.format(script), project]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as running:
        assert running.stdout.readline() == b"ready\n"
        running.send_signal(ending)
        assert running.wait(60) == 128 + ending
    assert (files_beside(project), stored_entry(project).text) == ([], TYPED)


def test_escape_stops_a_collection_last(analyst, window, qtbot):
    def until_cancelled(_, progress):
        while not time.sleep(0.01):
            progress("Working", 0, 0)

    desk = window.desk
    for lane in (Lane.COLLECTING, Lane.PROJECT, Lane.REPORTING):
        desk.start(lane.name, until_cancelled, print, lane)
    qtbot.wait(1)
    desk.actions["cancel"].trigger()
    qtbot.waitUntil(lambda: analyst.job_titles() == ["COLLECTING"], timeout=30_000)
    assert window.banner.text.text() == "PROJECT was cancelled."
    analyst.use("cancel")
    assert analyst.job_titles() == []
