"""The Names view."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QTabWidget

from tlsdesk.domain.corpus.names import LONGEST_NAME
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.names.actions import KINDS, NameActions
from tlsdesk.gui.views.names.panes import CompanionPane, MentionPane, companions
from tlsdesk.gui.views.names.places import PlacePane
from tlsdesk.gui.views.names.table import NameList, Rows
from tlsdesk.gui.views.names.terms import TermPane
from tlsdesk.gui.widgets.basics import (
    STRETCH,
    Button,
    EmptyState,
    Panel,
    column,
    label,
    remembered_splitter,
    row,
    stack,
)
from tlsdesk.gui.widgets.name_filter import NameFilter
from tlsdesk.workspace import Name, Workspace

_MOST_LISTED = 1000
_TYPING_PAUSE_MS = 100
_HIDDEN = "hidden"
_SHOWN = {
    "All kinds": None,
    "People": "person",
    "Places": "place",
    "Organisations": "organisation",
    "Hidden": _HIDDEN,
}
_BUTTONS = {
    "filter_by_name": "Filter",
    "name_articles": "Articles",
    "name_timeline": "Timeline",
    "rename_name": "Rename",
    "merge_names": "Merge",
    "split_name": "Split",
    "hide_names": "Hide",
}


class NamesView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, actions = desk, desk.actions
        self._topic_id: int | None = None
        self._wanted: Name | None = None
        self._is_loading = self._wants_focus = False
        self._query = Query(desk, "Listing names", Lane.NAME_LIST, lambda _: None)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.search = QLineEdit(clearButtonEnabled=True, maxLength=LONGEST_NAME)
        self.search.setPlaceholderText("Find a name by any spelling")
        self.search.setAccessibleName("Find a name")
        self.kind, self.status = QComboBox(), label(tone="muted")
        self.kind.setAccessibleName("Kind")
        for text, kind in _SHOWN.items():
            self.kind.addItem(text, kind)
        self.name_filter = NameFilter(desk, "Only the names that appear with")
        self.table = NameList("Names")
        self.empty = EmptyState(Button("Find names", desk.names.update, primary=True))
        self._rows = stack(self.empty, self.table)
        self.mentions, self.companions = MentionPane(desk), CompanionPane(desk)
        self.places, self.terms = PlacePane(desk), TermPane(desk)
        self._panes = self.mentions, self.companions, self.places, self.terms
        self.tabs = QTabWidget(documentMode=True)
        for pane, title in zip(
            self._panes, ("Mentions", "Appears with", "Map", "Translations"), strict=True
        ):
            self.tabs.addTab(pane, title)
        self._edits = NameActions(desk, self.table)
        add = actions.section("tools", lambda: desk.is_open).add
        add("glossary", "Spellin&gs in translations", self._show_terms, "Ctrl+G")
        self.table.menu = [actions[name] for name in (*_BUTTONS, "name_term", *KINDS)]
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        actions = self._desk.actions
        self.buttons = {
            name: Button.for_key(actions[name], text) for name, text in _BUTTONS.items()
        }
        kinds = Button("Kind")
        kinds.setMenu(QMenu(kinds))
        kinds.menu().addActions([actions[kind] for kind in KINDS])
        tools = row(self.search, self.kind, self.status, margin=3 * GAP // 2, grows=self.search)
        listed = Panel("page", column(self.name_filter, self._rows, spacing=0, grows=self._rows))
        panes = remembered_splitter("names/splitter", listed, self.tabs, (400, 650))
        footer = Panel("footer", row(*self.buttons.values(), kinds, STRETCH, margin=GAP))
        self.setLayout(column(Panel("toolbar", tools), panes, footer, spacing=0, grows=panes))

    def _connect(self) -> None:
        desk = self._desk
        self.search.textEdited.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self.table.setFocus)
        for narrowed in (self._typing.timeout, self.kind.activated, desk.names.filtered):
            narrowed.connect(self._start_over)
        self.table.moved.connect(self._show_current)
        self.table.selectionModel().selectionChanged.connect(desk.actions.refresh)
        self.table.activated.connect(desk.actions["name_articles"].trigger)
        self.tabs.currentChanged.connect(self._show_current)
        desk.closing.connect(self._forget)
        desk.changed.connect(self._follow_topic)
        desk.names.updated.connect(self._follow_update)
        desk.names.wanted.connect(self._turn_to)
        desk.jobs.changed.connect(self._explain)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._wants_focus = True
            self._load()
            self._show_current()

    def _forget(self) -> None:
        self._topic_id = None

    def _follow_topic(self) -> None:
        topic = self._desk.topic
        if topic is None or topic.id != self._topic_id:
            self._topic_id = topic.id if topic else None
            self.search.clear()
            self.table.show_names([], "")
            self._rows.setCurrentIndex(0)
            self._load()

    def _follow_update(self) -> None:
        """A list that a later edit has already outdated would bring back what that took away."""
        if not (self._desk.names.is_updating and self.table.rows):
            self._load()

    def _show_terms(self) -> None:
        self.tabs.setCurrentWidget(self.terms)
        self._desk.actions["names"].trigger()
        self._wants_focus = False
        self.terms.add_button.setFocus()

    def _turn_to(self, name: Name) -> None:
        self._wanted = name
        self.search.clear()
        self.kind.setCurrentIndex(0)
        self._desk.actions["names"].trigger()
        self._load()
        self.table.setFocus()

    def _start_over(self) -> None:
        self.table.clearSelection()
        self.table.setCurrentIndex(self.table.rootIndex())
        self._load()

    def _load(self) -> None:
        self._query.forget()
        self._is_loading = False
        topic, around = self._desk.topic_name, self._desk.names.chosen
        if not (self.isVisible() and topic):
            self._explain()
            return
        kind, typed, wanted = self.kind.currentData(), self.search.text(), self._wanted
        hidden, kind = kind == _HIDDEN, None if kind == _HIDDEN else kind

        def read(w: Workspace) -> Rows:
            listed = w.names(
                topic, kind=kind, search=typed, limit=_MOST_LISTED, hidden=hidden, as_stored=True
            )
            rows = [(name, name.weight) for name in listed]
            if around:
                ids = {name.id for name in listed}
                shared = [(around, len(w.name_articles(around))), *companions(w, around, topic)]
                rows = [r for r in shared if r[0].id in ids or not (kind or typed or hidden)]
            is_missing = wanted and all(name.id != wanted.id for name, _ in rows)
            return [(wanted, wanted.weight), *rows] if wanted and is_missing else rows

        self._is_loading = True
        self._query.ask(read, self._show)

    def _show(self, rows: Rows) -> None:
        wanted, self._wanted, self._is_loading = self._wanted, None, False
        self._rows.setCurrentIndex(bool(rows))
        self.table.show_names(rows, "Shared" if self._desk.names.chosen else "Weight", wanted)
        if rows and self.isVisible() and self._wants_focus and not self.search.isModified():
            self._wants_focus = False
            self.table.setFocus()
        self._explain()

    def _show_current(self) -> None:
        name = self.table.current()
        self.buttons["hide_names"].setText("Show (H)" if name and name.hidden else "Hide (H)")
        if self.isVisible() and self._desk.is_open:
            self._panes[self.tabs.currentIndex()].show_name(name)
        self._desk.actions.refresh()

    def _explain(self) -> None:
        names, count = self._desk.names, len(self.table.rows)
        listed = f"The first {count:,} names" if count >= _MOST_LISTED else counted(count, "name")
        self.status.setText(" · ".join([listed, *["updating…"] * names.is_updating]))
        if not self._desk.has_articles():
            self.empty.say("No articles yet", "Import some, and their names are listed here.")
        elif names.is_updating or self._is_loading:
            self.empty.say("Finding names…", "You can go on working meanwhile.")
        elif self.search.text() or self.kind.currentIndex() or names.chosen:
            self.empty.say("No name matches", "Try fewer letters, or all kinds.")
        else:
            advice = names.problem or "None was found, or the search was cancelled."
            self.empty.say("No names", advice, with_buttons=True)
