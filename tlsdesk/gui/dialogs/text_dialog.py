"""A dialog that hands the analyst some text to copy, and blocks nothing."""

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, column, label, row


class TextDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, name: str, *buttons: Button) -> None:
        """`name` says what the text is. The last button is the default."""
        super().__init__(parent, title)
        self.explanation = label(wrap=True)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(name.capitalize())
        self.copy_button = Button(f"Copy {name}", self._copy)
        heading = label(title, scale=1.2, bold=True)
        foot = row(self.copy_button, STRETCH, *buttons)
        self.setLayout(column(heading, self.explanation, self.text, foot, margin=2 * GAP))
        buttons[-1].setDefault(True)
        self.resize(84 * GAP, 46 * GAP)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
