"""Preview a pasted chronology."""

from collections.abc import Callable
from datetime import date

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from tlsdesk.domain.timeline.entry_dates import PastedChronology
from tlsdesk.domain.timeline.timelines import Entry, Timeline
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, column, label, row
from tlsdesk.gui.widgets.fields import captioned, offer_languages
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace.inputs import pasted_chronology

_TYPING_PAUSE_MS = 150
_ORDERS = {"Choose…": None, "Day, then month": True, "Month, then day": False}


class PasteDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        truth: Timeline | None,
        year: int,
        then: Callable[[Timeline | None, str, list[Entry]], object],
    ) -> None:
        """`then` is given the ground truth to add to, or None and the language of a new one."""
        super().__init__(parent, "Paste a chronology")
        self._desk = desk
        self._entries: list[Entry] = []
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("Chronology")
        self.text.setPlaceholderText("Paste lines such as\n\n19 March 2011: Air strikes begin.")
        self.preview = plain_table("Preview", ["Date", "Entry"])
        self.preview.setSelectionMode(self.preview.SelectionMode.NoSelection)
        self.preview.setColumnWidth(0, self.fontMetrics().averageCharWidth() * 30)
        self.preview.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.target, self.lang, self.order = QComboBox(), QComboBox(), QComboBox()
        self.target.addItems(["A new ground truth", *(["The one shown"] if truth else [])])
        held = desk.topic.articles_by_language if desk.topic else ()
        offer_languages(self.lang, [truth.lang] if truth else [*held, "en"])
        self.order.addItems(list(_ORDERS))
        self.year = QSpinBox(minimum=1, maximum=date.max.year, value=year)
        self._year_field = captioned("Year, until one is given", self.year)
        self._order_field = captioned("03/04 means", self.order)
        self.summary = label(tone="muted", wrap=True)
        self.add_button = Button("Add", self.accept, primary=True)
        options = row(
            *captioned("Add to", self.target),
            *captioned("Language", self.lang),
            *self._year_field,
            *self._order_field,
            STRETCH,
        )
        panes = row(self.text, self.preview)
        panes.setStretch(0, 2)
        panes.setStretch(1, 3)
        ending = row(
            self.summary, Button("Cancel", self.reject), self.add_button, grows=self.summary
        )
        self.setLayout(column(panes, options, ending, margin=2 * GAP))
        self.add_button.setDefault(True)
        self.resize(125 * GAP, 72 * GAP)
        self._show(PastedChronology([], False))

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._read)
        changes = (self.lang.currentIndexChanged, self.order.currentIndexChanged)
        for change in (self.text.textChanged, self.year.valueChanged, *changes):
            change.connect(self._changed)
        self.finished.connect(self._stop_reading)
        self.accepted.connect(
            lambda: then(
                truth if self.target.currentIndex() else None,
                self.lang.currentData(),
                self._entries,
            )
        )
        self.target.setCurrentIndex(truth is not None and not truth.entries)
        self.text.setPlainText(QApplication.clipboard().text())

    def _stop_reading(self) -> None:
        self._typing.stop()
        self._desk.jobs.forget(Lane.PREVIEW)

    def _changed(self) -> None:
        self.add_button.setEnabled(False)
        self._stop_reading()
        self._typing.start()

    def _read(self) -> None:
        given = (self.text.toPlainText(), self.lang.currentData(), self.year.value())
        order = _ORDERS[self.order.currentText()]
        self._desk.jobs.start(
            Job(
                "Reading",
                lambda _: pasted_chronology(*given, day_first=order),
                self._show,
                Lane.PREVIEW,
            )
        )

    def _show(self, found: PastedChronology) -> None:
        lang = self.lang.currentData()
        self._entries = [
            Entry(item.when.day, item.text, lang).dated(item.when)
            for item in found.items
            if item.when
        ]
        rows = [
            (i.when.spelled("en") if i.when else "No date: left out", i.text) for i in found.items
        ]
        for number, _, cell in fill(self.preview, rows):
            cell.setForeground(theme.colour("text" if found.items[number].when else "error"))
        for widget in self._year_field:
            widget.setVisible(any(item.when and item.is_year_assumed for item in found.items))
        for widget in self._order_field:
            widget.setVisible(found.is_order_ambiguous)
        must_choose = found.is_order_ambiguous and not self.order.currentIndex()
        left_out = len(found.items) - len(self._entries)
        self.summary.setText(
            "Say whether the day or the month comes first."
            if must_choose
            else f"{counted(len(self._entries), 'dated line')}, {left_out:,} left out."
        )
        self.add_button.setEnabled(bool(self._entries) and not must_choose)
