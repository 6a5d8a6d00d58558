"""A message across the top of a view, which never blocks the work."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit

from tlsdesk.gui.app.desk import Message
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import Button, Panel, column, label, row


class Banner(Panel):
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__("banner")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details")
        self.details.setMaximumHeight(8 * self.fontMetrics().lineSpacing())
        self._more = Button("Details")
        self._more.setCheckable(True)
        self._more.toggled.connect(self.details.setVisible)
        self._go_on: Callable[[], None] | None = None
        self.go_on_button = Button("Go on", self._agree, primary=True)
        self.dismiss_button = Button("Dismiss", self.dismissed.emit)
        self.dismissed.connect(self.hide)
        top = row(self.text, self._more, self.go_on_button, self.dismiss_button, grows=self.text)
        layout = column(top, self.details)
        layout.setContentsMargins(2 * GAP, GAP, 2 * GAP, GAP)
        self.setLayout(layout)
        self.details.hide()
        self.hide()

    def _agree(self) -> None:
        self.hide()
        if self._go_on:
            self._go_on()

    def say(self, message: Message) -> None:
        self.text.setText(message.text)
        self.details.setPlainText(message.details)
        self._more.setVisible(bool(message.details))
        self._go_on = message.go_on
        self.go_on_button.setText(message.go_on_label)
        self.go_on_button.setVisible(message.go_on is not None)
        self._more.setChecked(False)
        self.setProperty("tone", message.tone)
        self.style().unpolish(self)
        self.style().polish(self)
        self.setVisible(bool(message.text))
