"""The analyst's summary, typed above the preview that prints it."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QPlainTextEdit

from tlsdesk.domain.timeline.exports import LONGEST_SUMMARY
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.widgets.basics import Button, Panel, column, label, row
from tlsdesk.workspace import Timeline

_LINES = 7


class SummaryField(Panel):
    changed = Signal()

    def __init__(self, desk: Desk, timeline: Timeline) -> None:
        super().__init__("toolbar")
        self._desk, self._timeline = desk, timeline
        self._saved = desk.workspace.summary(timeline)
        self._suggested = desk.workspace.suggest_summary(timeline)
        self.editor = QPlainTextEdit(self._saved, tabChangesFocus=True)
        self.editor.setAccessibleName("Summary")
        self.editor.setPlaceholderText(
            "Write it here. With accepted entries, it starts from those."
        )
        self.editor.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 2 * GAP)
        self.editor.textChanged.connect(self.changed)
        self.editor.installEventFilter(self)
        self.start_button = Button("Start from accepted entries", self._start_again)
        self.start_button.setAutoDefault(False)
        self.start_button.setEnabled(bool(self._suggested))
        advice = label("Your summary. It is kept with the timeline.", tone="muted", wrap=True)
        top = row(advice, self.start_button, grows=advice)
        self.setLayout(column(top, self.editor, margin=3 * GAP // 2))
        desk.closing.connect(self.save)

    def text(self) -> str:
        return self.editor.toPlainText()

    def offer(self) -> None:
        if not self.text():
            self.editor.setPlainText(self._suggested)

    def _start_again(self) -> None:
        """As typing, so that Undo brings the old words back."""
        self.editor.selectAll()
        self.editor.insertPlainText(self._suggested)
        self.editor.setFocus()

    def save(self, *, is_printed: bool = False) -> None:
        """A suggestion that was only looked at is not yet the analyst's."""
        text, timeline = self.text(), self._timeline
        if text != self._saved and (is_printed or self._saved or text != self._suggested):
            self._saved = text
            save_typed(self._desk, text, lambda workspace: workspace.set_summary(timeline, text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and len(self.text()) <= LONGEST_SUMMARY:
            self.save()
        return False
