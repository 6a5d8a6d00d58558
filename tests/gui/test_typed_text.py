"""Whatever happens to the project's file, typed text is either stored or handed back."""

import shutil
import sqlite3
import time
from contextlib import closing
from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from tests.corpora import ENGLISH, write
from tests.store.conftest import _drafted, project
from tests.store.mishaps import another_writer, overwrite_table
from tlsdesk.domain.timeline.timelines import MAX_ENTRY_CHARACTERS
from tlsdesk.gui.dialogs.imports.review import ReviewDialog
from tlsdesk.gui.dialogs.unsaved_text import UnsavedDialog
from tlsdesk.workspace import Keyword, RunSettings, Workspace

__all__ = ["_drafted", "project"]

TYPED = "What the analyst typed"


@pytest.fixture
def window(analyst, project):
    with analyst.window.failures.catching_all():
        analyst.window.desk.open(project)
        analyst.settle()
        yield analyst.window
    assert analyst.window.failures.dialog is None


def holders(analyst):
    for _ in range(2):
        analyst.qtbot.wait(1)  # A cell's text, and an error in a slot, come through the queue.
        analyst.settle()
    return analyst.dialogs(UnsavedDialog)


def held(analyst):
    return "\n".join(dialog.text.toPlainText() for dialog in holders(analyst))


def first_entry(path):
    with Workspace(path) as workspace:
        return workspace.timeline(workspace.timelines()[0].id).entries[0]


def overwrite_header(path):
    with path.open("r+b") as file:
        file.write(b"\xa5" * 100)


def truncate(path, size):
    with path.open("r+b") as file:
        file.truncate(size)


def another_project(path):
    """Its entries have the same ids, and its draft was made at another time."""
    other = shutil.copy(path, path.with_name("other.tlsdesk"))
    with closing(sqlite3.connect(other)) as connection, connection:
        connection.execute("UPDATE timelines SET created = '2020-01-01T00:00:00+00:00'")
    return other


DAMAGE = {
    **{
        table: partial(overwrite_table, table=table)
        for table in ("topics", "articles", "timelines", "entries", "citations", "edits", "history")
    },
    "header": overwrite_header,
    "emptied": partial(truncate, size=0),
    "truncated": partial(truncate, size=40_000),
    "deleted": lambda path: path.unlink(),
    "replaced": lambda path: another_project(path).replace(path),
    "overwritten": lambda path: path.write_bytes(another_project(path).read_bytes()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_closing_on_a_damaged_file_hands_the_open_editors_text_back(
    analyst, window, project, damage
):
    analyst.press("E", "Ctrl+A")
    analyst.type(TYPED)
    DAMAGE[damage](project)
    assert (window.close(), window.isVisible()) == (False, True)
    assert TYPED in held(analyst)


@pytest.mark.parametrize("damage", ["topics", "article_texts", "deleted"])
def test_text_typed_after_the_damage_is_handed_back(analyst, window, project, damage):
    DAMAGE.get(damage, partial(overwrite_table, table=damage))(project)
    analyst.press("E", "Ctrl+A")
    analyst.type(TYPED)
    analyst.press("Return")
    assert TYPED in held(analyst)
    assert not window.close()


def test_text_that_was_saved_before_the_file_was_lost_is_handed_back(analyst, window, project):
    analyst.press("N")
    analyst.type(TYPED)
    analyst.press("Return")
    assert not holders(analyst)
    project.unlink()
    analyst.press("A")
    assert TYPED in held(analyst)


def split(analyst):
    analyst.press("Ctrl+4", "E")
    analyst.type(TYPED)
    return partial(analyst.press, "Left", "Ctrl+Return")


def paste(analyst):
    QApplication.clipboard().setText(f"3 May 2024: {TYPED}")
    analyst.press("Ctrl+4", "Ctrl+Shift+V")
    dialog = analyst.dialog()
    analyst.qtbot.waitUntil(dialog.add_button.isEnabled, timeout=60_000)
    return dialog.accept


def add_keyword(analyst):
    analyst.press("Ctrl+2")
    analyst.type(TYPED)
    return partial(analyst.press, "Return")


def retype_keyword(analyst):
    analyst.press("Ctrl+2")
    table = analyst.window.views["keywords"].table
    analyst.click_row(table, [row.keyword for row in table.model().rows].index(table.all()[0]))
    analyst.press("F2")
    analyst.type(TYPED)
    return partial(analyst.press, "Return")


def glossary(analyst):
    analyst.press("Ctrl+G")
    analyst.click(analyst.window.views["names"].terms.add_button)
    dialog = analyst.dialog()
    analyst.retype(dialog.spelling, TYPED)
    analyst.retype(dialog.variants, "storm")
    return dialog.accept


def in_dialog(view, action, field, analyst):
    analyst.press(view)
    analyst.use(action)
    dialog = analyst.dialog()
    analyst.qtbot.keyClicks(getattr(dialog, field), TYPED)
    return dialog.accept


TYPING = {
    "split": split,
    "paste": paste,
    "add keyword": add_keyword,
    "retype keyword": retype_keyword,
    "glossary": glossary,
    "name": partial(in_dialog, "Ctrl+7", "rename_name", "name"),
    "article": partial(in_dialog, "Ctrl+1", "correct", "text"),
    "topic": partial(in_dialog, "Ctrl+1", "rename_topic", "name"),
    "timeline": partial(in_dialog, "Ctrl+3", "rename_timeline", "name"),
    "ground truth": partial(in_dialog, "Ctrl+4", "new_truth", "name"),
}


@pytest.mark.parametrize("place", TYPING)
def test_every_place_to_type_hands_its_text_back_and_can_try_again(analyst, window, project, place):
    save = TYPING[place](analyst)
    away = project.rename(project.with_name("away"))
    save()
    assert TYPED in held(analyst)
    assert (QApplication.activeModalWidget(), window.close()) == (None, False)
    away.rename(project)
    before = window.desk.workspace.history_length()
    holders(analyst)[0].again_button.click()
    assert not holders(analyst)
    assert window.desk.workspace.history_length() > before


def test_a_date_typed_in_review_is_handed_back(analyst, window, project, tmp_path, monkeypatch):
    analyst.drop(write(tmp_path / "port", {"a.txt": ENGLISH}))
    analyst.settle()
    analyst.click(window.banner.go_on_button)
    analyst.dialog(ReviewDialog).tabs.widget(0).day.setFocus()
    analyst.type("18 March 2024")
    with another_writer(project, monkeypatch):
        analyst.press("Return")
    assert held(analyst) == "18 March 2024"


def test_a_dialog_whose_edit_cannot_be_read_back_still_closes(analyst, window, project):
    save = TYPING["topic"](analyst)
    overwrite_table(project, "topic_counts")
    save()
    assert TYPED in held(analyst)
    assert QApplication.activeModalWidget() is None


def test_an_entry_that_is_too_long_is_not_cut_short_by_closing(analyst, window):
    analyst.press("E")
    QApplication.focusWidget().setPlainText("x" * MAX_ENTRY_CHARACTERS + TYPED)
    assert not window.close()
    assert TYPED in held(analyst)


def test_a_keyword_being_retyped_outlasts_a_change_from_elsewhere(analyst, window, project):
    save = retype_keyword(analyst)
    with Workspace(project) as other:
        other.add_keywords([Keyword("elsewhere")])
    window.desk.read_again()
    save()
    analyst.qtbot.waitUntil(
        lambda: {TYPED, "elsewhere"} <= {k.phrase for k in window.views["keywords"].table.all()},
        timeout=30_000,
    )


@pytest.mark.parametrize("when", ["held", "being typed"])
def test_text_outlasts_a_restore_and_is_then_saved(analyst, window, project, when):
    backup = window.desk.workspace.back_up()
    analyst.press("E", "Ctrl+A")
    analyst.type(TYPED)
    overwrite_table(project, "entries")
    if when == "held":
        analyst.press("Return")
        holders(analyst)
        analyst.click(window.banner.go_on_button)
    else:
        analyst.use("restore")
    analyst.answer_file_dialog(backup)
    [dialog] = holders(analyst)
    assert window.banner.text.text().startswith("Restored.")
    dialog.again_button.click()
    assert (holders(analyst), first_entry(project).text) == ([], TYPED)


def test_held_text_is_not_carried_into_a_stranger_put_back_as_a_backup(analyst, window, project):
    stranger = another_project(project)
    analyst.press("E")
    analyst.type(TYPED)
    overwrite_table(project, "entries")
    said = []  # A view that then fails to read takes over the banner.
    window.desk.message.connect(said.append)
    analyst.use("restore")
    analyst.answer_file_dialog(stranger)
    assert TYPED in held(analyst)
    assert any(message.text.startswith("Nothing was restored") for message in said)


def test_deleting_a_topic_stops_its_jobs_and_says_so(analyst, window, qtbot, monkeypatch):
    def until_cancelled(*_, progress, **__):
        while not time.sleep(0.01):
            progress("Drafting", 1, 2)

    monkeypatch.setattr(Workspace, "draft", until_cancelled)
    with qtbot.waitSignal(window.desk.jobs.progressed, check_params_cb=lambda _, done, __: done):
        window.desk.draft(RunSettings("en"), "spill")
    window.views["briefing"].brief_button.click()
    analyst.use("delete_topic")
    said = window.banner.text.text()
    assert said.startswith("spill is deleted")
    assert said.endswith("Drafting was stopped. Briefing was stopped.")
