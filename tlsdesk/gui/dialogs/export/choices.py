"""The export dialog's form. It shows only what the chosen format heeds."""

from collections.abc import Mapping
from typing import Any, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from tlsdesk.domain.timeline.exports import (
    FORMATS,
    LONGEST_TEXTS,
    NOT_IN_A_BRIEFING,
    Format,
    Grouping,
    Layout,
    Paper,
    ReportOptions,
)
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import label

_LISTS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "format": ("&Format", {each.name: each.label for each in FORMATS.values()}),
    "layout": (
        "&Layout",
        {
            Layout.COMPACT: "Compact chronology",
            Layout.FULL: "Full report",
            Layout.OVERVIEW: "One-page overview",
            Layout.LANGUAGES: "A column per language",
        },
    ),
    "paper": ("&Paper", {Paper.A4: "A4", Paper.LETTER: "Letter"}),
    "group": (
        "&Group by",
        {Grouping.AUTO: "Automatic", Grouping.MONTH: "Month", Grouping.YEAR: "Year"},
    ),
}
_TEXTS = {
    "title": ("&Title", "The topic's name"),
    "author": ("&Author", ""),
    "handling": ("&Handling", "On every page, such as Internal"),
}
_TICKS = {
    "summary": "&Your summary",
    "chart": "&Chart of the coverage",
    "map": "&Map of the places",
    "figures": "&Disputed figures, with their sources",
    "hashes": "Sources' SHA-&256 hashes",
    "method": "Method note",
    "evidence": "Other languages' &sentences",
    "originals": "&Originals beneath translations",
    "notes": "Private &notes",
    "rejected": "&Rejected entries",
    "edited_out": "&Words that you edited out",
}
# What is private or unread must be asked for each time, and a title belongs to one topic.
_FORGOTTEN = ("title", "summary", "figures", "evidence", "notes", "rejected", "edited_out")
_TICKED_AT_FIRST = ("chart", "method")
_LEFT_OUT: dict[Layout, tuple[str, ...]] = {
    Layout.COMPACT: ("group",),
    Layout.OVERVIEW: ("group", "figures", "hashes", "method"),
    Layout.LANGUAGES: ("figures",),  # It always has them.
}


class Choices(QWidget):
    changed = Signal()

    def __init__(self, scopes: list[str], *, is_briefing: bool) -> None:
        super().__init__()
        self._is_briefing = is_briefing
        self.lists = {name: QComboBox() for name in _LISTS}
        self.texts = {name: QLineEdit() for name in _TEXTS}
        self.ticks = {name: QCheckBox(text) for name, text in _TICKS.items()}
        self.scope = QComboBox()
        self.scope.addItems(scopes)
        self._caution = label(tone="error", wrap=True)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(GAP)
        for name, (caption, offered) in _LISTS.items():
            box = self.lists[name]
            for value, text in offered.items():
                if not (is_briefing and name == "format") or FORMATS[value].is_prose:
                    box.addItem(text, str(value))
            box.setMaxVisibleItems(len(offered))
            box.setCurrentIndex(max(0, box.findData(preferences.recall(f"export/{name}"))))
            box.currentIndexChanged.connect(self._update)
            self._form.addRow(caption, box)
        self._form.insertRow(1, "&Entries", self.scope)
        self._form.setRowVisible(self.scope, len(scopes) > 1)
        self.scope.currentIndexChanged.connect(self._update)
        for name, (caption, hint) in _TEXTS.items():
            field = self.texts[name]
            field.setMaxLength(LONGEST_TEXTS[name])
            field.setPlaceholderText(hint)
            field.setText(preferences.recall(f"export/{name}"))
            field.textChanged.connect(self._update)
            self._form.addRow(caption, field)
        self._form.addRow(label("Include", bold=True))
        for name, tick in self.ticks.items():
            was_ticked = preferences.recall(f"export/{name}", str(name in _TICKED_AT_FIRST))
            tick.setChecked(was_ticked == "True" and name not in _FORGOTTEN)
            tick.toggled.connect(self._update)
            self._form.addRow(tick)
        self._form.addRow(self._caution)
        self._update()

    def format(self) -> Format:
        return FORMATS[self.lists["format"].currentData()]

    def has_summary(self) -> bool:
        return "summary" in self._heeded() and self.ticks["summary"].isChecked()

    def options(self, summary: str = "") -> ReportOptions:
        values = self._values()
        values["summary"] = summary * self.has_summary()
        return ReportOptions(**{name: values[name] for name in self._heeded()})

    def remember(self) -> None:
        for name, value in self._values().items():
            if name not in _FORGOTTEN:
                preferences.remember(f"export/{name}", str(value))

    def _values(self) -> dict[str, Any]:
        return {
            **{name: box.currentData() for name, box in self.lists.items()},
            **{name: field.text() for name, field in self.texts.items()},
            **{name: tick.isChecked() for name, tick in self.ticks.items()},
        }

    def _heeded(self) -> list[str]:
        chosen = self.format()
        left_out = _LEFT_OUT.get(Layout(chosen.layout_for(self.lists["layout"].currentData())), ())
        left_out += ("briefing", *NOT_IN_A_BRIEFING * self._is_briefing)
        return [name for name in chosen.options if name not in left_out]

    def _offer_layouts(self) -> None:
        box, offered = self.lists["layout"], self.format().layouts
        offered = offered[:2] if self._is_briefing else offered
        model = cast("QStandardItemModel", box.model())
        for row in range(box.count()):
            model.item(row).setEnabled(box.itemData(row) in offered)
        if len(offered) > 1 and box.currentData() not in offered:
            box.setCurrentIndex(0)

    def _update(self) -> None:
        self._offer_layouts()
        shown = {"format", *self._heeded()}
        for widgets in (self.lists, self.texts, self.ticks):
            for name, widget in widgets.items():
                self._form.setRowVisible(widget, name in shown)
        has_notes = self.options().notes
        self._caution.setText("Whoever gets this file can read your notes." * has_notes)
        self.changed.emit()
