"""Search the entries, or keep those of a status or a tag; and say what narrows the list."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit

from tlsdesk.domain.timeline.timelines import Entry, Status, tidy_tags
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import Button, Panel, label, row, thin

_ANY = set(Status)
_STATUSES = {
    "All entries": _ANY,
    "Not reviewed": {Status.PROPOSED},
    "Not rejected": _ANY - {Status.REJECTED},
    "Accepted": {Status.ACCEPTED},
    "Disputed": {Status.DISPUTED},
    "Rejected": {Status.REJECTED},
}
_LONGEST_SEARCH, _TAG_CHARACTERS = 200, 6


class EntryFilters(Panel):
    """The bar above the list. The view puts `fields` in its own toolbar."""

    changed = Signal()
    cleared = Signal()
    """The view must take off its own filters too."""

    def __init__(self) -> None:
        super().__init__("banner")
        self.search = QLineEdit(clearButtonEnabled=True, maxLength=_LONGEST_SEARCH)
        self.search.setPlaceholderText("Search")
        self.search.setMinimumWidth(12 * GAP)
        self.status, self.tag = QComboBox(), QComboBox(minimumContentsLength=_TAG_CHARACTERS)
        self.tag.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.status.addItems(list(_STATUSES))
        names = {self.search: "Search entries", self.status: "Status shown", self.tag: "Tag shown"}
        for field, name in names.items():
            field.setAccessibleName(name)
        self.fields = row(*names, grows=self.search)
        self.text = label(wrap=True)
        self.clear_button = Button("Show all", self.clear)
        self.offers = row()
        self.setLayout(thin(row(self.text, self.offers, self.clear_button, grows=self.text)))
        self.hide()
        for change in (
            self.search.textChanged,
            self.status.currentIndexChanged,
            self.tag.activated,
        ):
            change.connect(lambda: self.changed.emit())

    def clear(self) -> None:
        self.search.clear()
        self.status.setCurrentIndex(0)
        self.tag.setCurrentIndex(0)
        self.cleared.emit()
        self.changed.emit()

    def hides_rejected(self) -> bool:
        return self.status.currentText() == "Not rejected"

    def switch_rejected(self) -> None:
        self.status.setCurrentText("All entries" if self.hides_rejected() else "Not rejected")

    def offer_tags(self, entries: Sequence[Entry]) -> None:
        tags, chosen = (
            tidy_tags(tag for entry in entries for tag in entry.tags),
            self.tag.currentData(),
        )
        self.tag.clear()
        self.tag.addItem("Any tag", "")
        for tag in tags:
            self.tag.addItem(f"#{tag}", tag.casefold())
        self.tag.setCurrentIndex(max(0, self.tag.findData(chosen)))
        self.tag.setVisible(bool(tags))

    def narrow(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        statuses, tag = _STATUSES[self.status.currentText()], self.tag.currentData()
        kept = [e for e in entries if e.status in statuses]
        kept = [e for e in kept if not tag or tag in map(str.casefold, e.tags)]
        if not self.search.text().strip():
            return kept
        from tlsdesk.workspace.inputs import entries_found

        return entries_found(kept, self.search.text())

    def conditions(self) -> list[str]:
        typed = self.search.text().strip()
        chosen = [box.currentText() for box in (self.status, self.tag) if box.currentIndex() > 0]
        return [*chosen, *[f"“{typed}”"] * bool(typed)]

    def say(self, conditions: Sequence[str], shown: int, total: int) -> None:
        self.text.setText(" · ".join([f"{shown:,} of {total:,}", *conditions]))
        self.setVisible(bool(conditions))
