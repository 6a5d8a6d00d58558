"""The bar that says which name filters a list, and takes the filter off."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import Button, EmptyState, Panel, label, row
from tlsdesk.workspace import Entry, Timeline


class NameFilter(Panel):
    def __init__(self, desk: Desk, wording: str) -> None:
        """`wording` is followed by the name."""
        super().__init__("banner")
        self._desk, self._wording = desk, wording
        self.text = label(wrap=True)
        self.clear_button = Button.for_action(desk.actions["unfilter"], "Show all")
        self.setLayout(row(self.text, self.clear_button, margin=GAP, grows=self.text))
        self.hide()
        desk.names.filtered.connect(self._follow)

    def _follow(self) -> None:
        name = self._desk.names.chosen
        self.text.setText(f"{self._wording} {name.name}" if name else "")
        self.setVisible(name is not None)


class EntryFilter(NameFilter):
    changed = Signal()

    def __init__(self, desk: Desk, empty: EmptyState) -> None:
        super().__init__(desk, "Only the entries that name")
        self._empty = empty
        self._query = Query(desk, "Finding names", Lane.MENTIONS, lambda _: None)
        self._asked: Timeline | None = None
        self._names: dict[int, set[int]] = {}
        desk.names.filtered.connect(self._ask_again)
        desk.names.updated.connect(self._follow_names)

    def narrow(self, timeline: Timeline, entries: Sequence[Entry]) -> Sequence[Entry]:
        """By what is known so far. `changed` follows when more is."""
        if (name := self._desk.names.chosen) is None:
            return entries
        if timeline != self._asked:
            self._asked = timeline
            self._query.ask(lambda w: w.entry_names(timeline, as_stored=True), self._learn)
        if any(entry.id not in self._names for entry in entries):
            self._empty.say("Looking for the name…", "")
        elif entries:
            self._empty.say(f"No entry names {name.name}", "Press Show all to see the others.")
        return [entry for entry in entries if name.id in self._names.get(entry.id, ())]

    def _follow_names(self) -> None:
        if self._desk.names.chosen:
            self._ask_again()

    def _ask_again(self) -> None:
        self._asked = None
        self.changed.emit()

    def _learn(self, names: dict[int, set[int]]) -> None:
        self._names = names
        self.changed.emit()
