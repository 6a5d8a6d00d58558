import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tlsdesk.gui.shell import Shell


class Analyst:
    """Uses a window with the mouse and the keyboard."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = Shell()
        qtbot.addWidget(self.window)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitActive(self.window)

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

    def wait_for_jobs(self):
        self.qtbot.waitUntil(lambda: not self.window.desk.jobs.titles(), timeout=120_000)


@pytest.fixture
def analyst(qtbot, tmp_path, monkeypatch):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setattr("tlsdesk.gui.preferences.projects_folder", lambda: tmp_path / "projects")
    return Analyst(qtbot)
