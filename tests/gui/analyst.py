"""Use a window with the mouse and the keyboard. Each step waits for what it sets going."""

from PySide6 import __version_info__
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from tlsdesk.gui.app.window import MainWindow


class Analyst:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        # As in a new process: no earlier window is left to be styled, and there is no style.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.instance().setStyleSheet("")
        self.window = MainWindow()
        qtbot.addWidget(self.window, before_close_func=lambda window: window.desk.unsaved.clear())
        self.window.show()
        self.settle()

    def click(self, widget, **where):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **where)
        self.settle()

    def click_row(self, view, row, **how):
        index = view.model().index(row, 0)
        self.qtbot.waitUntil(lambda: view.visualRect(index).height() > 0)
        view.scrollTo(index)
        self.click(view.viewport(), pos=view.visualRect(index).topLeft() + QPoint(30, 10), **how)

    def press(self, *keys):
        """Each goes to whatever has the focus."""
        for key in keys:
            pressed = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            self.qtbot.keyClick(target, pressed.key(), pressed.keyboardModifiers())
            self.settle()

    def type(self, text):
        self.qtbot.keyClicks(QApplication.focusWidget(), text)

    def retype(self, field, text):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Backspace)
        self.qtbot.keyClicks(field, text)

    def choose(self, box, text):
        box.setFocus()
        for key in [Qt.Key.Key_Home, *[Qt.Key.Key_Down] * box.findText(text)]:
            self.qtbot.keyClick(box, key)
        assert box.currentText() == text
        self.settle()

    def use(self, action):
        """As from its menu."""
        assert self.window.desk.actions[action].isEnabled()
        self.window.desk.actions[action].trigger()
        self.settle()

    def drop(self, *paths):
        """It does not wait, so that an import can be interrupted."""
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        offered = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        how = (offered, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
        entered = QPointF(9, 9) if __version_info__ >= (6, 12) else QPoint(9, 9)
        for event in (QDragEnterEvent(entered, *how), QDropEvent(QPointF(9, 9), *how)):
            QApplication.sendEvent(self.window, event)
            assert event.dropAction() == Qt.DropAction.CopyAction

    def answer_file_dialog(self, path):
        field = self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def dialogs(self, kind=QDialog):
        return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

    def dialog(self, kind=QDialog):
        [found] = self.dialogs(kind)
        self._activate(found)
        return found

    def job_titles(self):
        return [job.title for job in self.window.desk.jobs.all()]

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.job_titles(), timeout=120_000)
        self._activate(QApplication.activeModalWidget() or [self.window, *self.dialogs()][-1])

    def _activate(self, window):
        """There is no window manager to hand the focus on when a dialog opens or closes."""
        window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
