"""Keys and clicks for the tests of the Corpus and Keywords views."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

Key = Qt.Key
CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def press(analyst, key, modifier=Qt.KeyboardModifier.NoModifier):
    """Where the focus is, and then wait for what that sets going."""
    analyst.qtbot.keyClick(QApplication.focusWidget(), key, modifier)
    settle(analyst)


def settle(analyst):
    analyst.wait_for_jobs()
    # With no window manager, nothing hands the focus on when a dialog opens or closes.
    front = dialog(analyst) or analyst.window
    front.activateWindow()
    analyst.qtbot.waitUntil(front.isActiveWindow)


def dialog(analyst):
    return next((d for d in analyst.window.findChildren(QDialog) if d.isVisible()), None)


def click(analyst, widget, **where):
    analyst.click(widget, **where)
    settle(analyst)


def click_row(analyst, table, row, **how):
    table.scrollTo(index := table.model().index(row, 1))
    click(analyst, table.viewport(), pos=table.visualRect(index).center(), **how)


def retype(analyst, field, text):
    field.setFocus()
    analyst.qtbot.keyClick(field, Key.Key_A, CONTROL)
    analyst.qtbot.keyClick(field, Key.Key_Backspace)
    analyst.qtbot.keyClicks(field, text)


def choose(analyst, box, text):
    box.setFocus()
    analyst.qtbot.keyClick(box, Key.Key_Home)
    for _ in range(box.findText(text)):
        analyst.qtbot.keyClick(box, Key.Key_Down)
    assert box.currentText() == text
    settle(analyst)


def undo(analyst):
    analyst.qtbot.keyClick(analyst.window, Key.Key_Z, CONTROL)
    settle(analyst)
