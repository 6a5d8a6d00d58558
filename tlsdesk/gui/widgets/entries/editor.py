"""An entry's date, text and note, edited in its own row."""

from dataclasses import replace
from datetime import date

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QTextEdit, QWidget

from tlsdesk.domain.languages import is_right_to_left
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.timelines import MAX_ENTRY_CHARACTERS, Entry
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row, tooltip
from tlsdesk.workspace.inputs import typed_dates

_HINT = "Try 19 March 2011, March 2011, 15-17 Feb 2011 or about 2011"
_Key = Qt.Key
_ANY_LENGTH = 2**31 - 1  # A line's field would cut a long paste short, and not say so.


class EntryEditor(Panel):
    saving = Signal()
    splitting = Signal()
    cancelled = Signal()

    def __init__(self, entry: Entry, lang: str, near: date | None, *, can_split: bool) -> None:
        """`near` gives its year to a date that is typed without one."""
        super().__init__("editor")
        self.entry, self._lang, self._near = entry, lang, near
        self._readings: list[EntryDate] = []
        self._written = "" if entry.day == date.max else entry.when.spelled("en")
        self.date = QLineEdit(self._written, placeholderText="Date", maxLength=100)
        self.date.setFixedWidth(self.fontMetrics().averageCharWidth() * 26)
        self.reading = label(wrap=True)
        self.reading.setFixedHeight(2 * self.fontMetrics().lineSpacing())
        self.choices = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.text = QTextEdit(acceptRichText=False, tabChangesFocus=True)
        self.text.setPlainText(entry.text)
        self.text.setPlaceholderText("What happened")
        self.text.setFont(theme.font(1.1))
        self.text.setFixedHeight(4 * self.text.fontMetrics().lineSpacing() + 2 * GAP)
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        if is_right_to_left(entry.lang):
            option = self.text.document().defaultTextOption()
            option.setTextDirection(Qt.LayoutDirection.RightToLeft)
            self.text.document().setDefaultTextOption(option)
        self.note = QLineEdit(entry.note, maxLength=_ANY_LENGTH)
        self.note.setPlaceholderText("Private note")
        self.split_button = Button("Split at the cursor", self.splitting.emit, "scissors")
        self.split_button.setToolTip(tooltip("Ctrl+Enter in the text"))
        self._can_split = can_split
        save = Button("Save", self.saving.emit, primary=True)
        dating = row(self.date, self.choices, self.reading, grows=self.reading)
        buttons = row(self.split_button, STRETCH, Button("Cancel", self.cancelled.emit), save)
        self.setLayout(column(dating, self.text, self.note, buttons, margin=3 * GAP // 2))
        self.split_button.setVisible(can_split)
        names = ("Date", "Which date is meant", "Text", "Private note")
        for name, field in zip(names, (self.date, self.choices, self.text, self.note), strict=True):
            field.setAccessibleName(name)
        for child in self.findChildren(QWidget):
            child.installEventFilter(self)
        self.date.textChanged.connect(self._read_date)
        self._read_date()

    def _read_date(self) -> None:
        typed = self.date.text()
        is_unchanged = bool(typed) and typed == self._written
        found = [self.entry.when] if is_unchanged else typed_dates(typed, self._lang, self._near)
        self._readings = found
        self.choices.clear()
        self.choices.addItems([when.spelled("en") for when in found])
        self.choices.setVisible(len(found) > 1)
        if len(found) > 1:
            self._say(f"or {found[1].spelled('en')}? ↓ switches.", "error")
        elif found:
            self._say("" if is_unchanged else found[0].spelled("en"), "muted")
        else:
            self._say(_HINT, "muted")

    def _say(self, text: str, tone: str) -> None:
        self.reading.setText(text)
        self.reading.setProperty("tone", tone)
        self.reading.style().polish(self.reading)

    def edited(self, *, at_any_cost: bool = False) -> Entry | None:
        """None, with the reason beside the field, if it cannot be saved."""
        text = self.text.toPlainText()
        entry = replace(self.entry, text=text, note=self.note.text())
        if max(len(text), len(entry.note)) > MAX_ENTRY_CHARACTERS and not at_any_cost:
            self._say(
                f"An entry or a note can have at most {MAX_ENTRY_CHARACTERS:,} characters", "error"
            )
        elif self._readings:
            return entry.dated(self._readings[self.choices.currentIndex()])
        elif at_any_cost:
            day = entry.day if self._written else self._near or date.today()
            note = f"{entry.note} The date was left as '{self.date.text()}'."
            return replace(entry, day=day, note=note)
        else:
            self._say("That is not a date. Try 19 March 2011, or 2011-03", "error")
            self.date.setFocus()
        return None

    def is_blank(self) -> bool:
        return not (self.entry.id or self.text.toPlainText().strip() or self.note.text().strip())

    def text_before_cursor(self) -> str:
        cursor = self.text.textCursor()
        cursor.clearSelection()
        cursor.setPosition(0, cursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        is_enter = event.key() in (_Key.Key_Return, _Key.Key_Enter)
        switches = watched is self.date and event.key() in (_Key.Key_Up, _Key.Key_Down)
        if not (is_enter or switches or event.key() == _Key.Key_Escape):
            return False
        event.accept()
        if event.type() == QEvent.Type.ShortcutOverride:
            return True
        if switches:
            self._switch_reading()
        elif not is_enter:
            self.cancelled.emit()
        elif isinstance(watched, Button):
            watched.click()
        elif watched is self.date and self.is_blank() and self._readings:
            self.text.setFocus()
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier and self._can_split:
            self.splitting.emit()
        else:
            self.saving.emit()
        return True

    def _switch_reading(self) -> None:
        if len(self._readings) > 1:
            shown = self.choices.currentIndex()
            self.choices.setCurrentIndex((shown + 1) % len(self._readings))
            self._say(f"or {self._readings[shown].spelled('en')}? ↓ switches.", "error")
