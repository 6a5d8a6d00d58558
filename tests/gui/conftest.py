import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tlsdesk.gui.app.window import Shell


class Analyst:
    """Uses a window with the mouse and the keyboard."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = Shell()
        qtbot.addWidget(self.window, before_close_func=lambda window: window.desk.unsaved.clear())
        self.window.show()
        self.activate()

    def click(self, widget, **where):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **where)

    def click_row(self, view, row):
        index = view.model().index(row, 0)
        self.qtbot.waitUntil(lambda: view.visualRect(index).height() > 0)
        view.scrollTo(index)
        self.click(view.viewport(), pos=view.visualRect(index).topLeft() + QPoint(30, 10))

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        offered = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        how = (offered, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        for event in (QDragEnterEvent(QPointF(9, 9), *how), QDropEvent(QPointF(9, 9), *how)):
            QApplication.sendEvent(self.window, event)
            assert event.dropAction() == Qt.DropAction.CopyAction

    def answer_file_dialog(self, path):
        [dialog] = [d for d in self.window.findChildren(QFileDialog) if d.isVisible()]
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def press(self, *keys):
        """Each goes to whatever has the focus, and its jobs are waited for."""
        for key in keys:
            pressed = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            self.qtbot.keyClick(target, pressed.key(), pressed.keyboardModifiers())
            self.wait_for_jobs()

    def type(self, text):
        self.qtbot.keyClicks(QApplication.focusWidget(), text)

    def dialog(self, kind):
        [found] = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        self.activate(found)
        return found

    def activate(self, window=None):
        """There is no window manager to do it."""
        window = window or self.window
        window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is window)

    def wait_for_jobs(self):
        self.qtbot.waitUntil(lambda: not self.window.desk.jobs.titles(), timeout=120_000)


@pytest.fixture
def analyst(qtbot, tmp_path, monkeypatch):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setattr(
        "tlsdesk.gui.app.preferences.projects_folder", lambda: tmp_path / "projects"
    )
    return Analyst(qtbot)
