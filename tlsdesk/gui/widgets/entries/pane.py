"""A timeline's entries beside their evidence, with the edits that drafts and truths share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.support import Stance
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, Timeline, TimelineKind
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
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
    thin,
)
from tlsdesk.gui.widgets.entries.captions import summary_of
from tlsdesk.gui.widgets.entries.cards import Card, Cards
from tlsdesk.gui.widgets.entries.dialogs import CopyDialog, TagDialog
from tlsdesk.gui.widgets.entries.editor_controller import EditorController
from tlsdesk.gui.widgets.entries.entry_list import EntryList
from tlsdesk.gui.widgets.entries.evidence import Evidence, quoting
from tlsdesk.gui.widgets.entries.filters import EntryFilters
from tlsdesk.gui.widgets.entries.languages import language_cards
from tlsdesk.gui.widgets.entries.source import SourcePanel
from tlsdesk.gui.widgets.name_filter import EntryFilter

_MATCHING = "Sentences are matched by meaning, which can err: read them to be sure."

Fill = Callable[[Entry | None], tuple[str, list[Card]]]
"""Gives a tab's heading and cards for the current entry."""


class EntryPane(Panel):
    moved = Signal()
    """The rows, the current one, or what can be done with them may have changed."""

    def __init__(
        self,
        desk: Desk,
        name: str,
        narrow: Callable[[Timeline], Sequence[Entry]],
        *,
        can_uncite: bool = False,
    ) -> None:
        """`narrow` gives the entries that the view's filters let through."""
        super().__init__()
        self._desk, self._narrow = desk, narrow
        self.timeline: Timeline | None = None
        self._is_filling = False
        self._changed: list[int] = []
        self.evidence = Evidence(desk, self)
        self.list, self.empty = EntryList(), EmptyState()
        self.list.setSelectionMode(EntryList.SelectionMode.ExtendedSelection)
        self.editing = EditorController(desk, self.list, self.select)
        self.source = SourcePanel(desk, self._uncite if can_uncite else None)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setMinimumHeight(16 * GAP)  # Or opening Options would enlarge a small window.
        self.tabs.addTab(self.source, "Source")
        self._fills: dict[Cards, Fill] = {}
        self.languages = self.add_tab("Languages", self._language_cards)
        self._rows = stack(self.empty, self.list)
        self._footer = Panel("footer")
        self.reviewed = label(tone="muted")
        self.filters = EntryFilters()
        self.filters.changed.connect(self.refill)
        self.filters.search.returnPressed.connect(self.take_focus)
        self.conditions: Callable[[], list[str]] = list
        """The view's own filters that are on, in words."""
        self.name_filter = EntryFilter(desk, self.empty)
        self.name_filter.changed.connect(self.refill)
        parts = self.name_filter, self.filters, self._rows
        reading = Panel("page", column(*parts, spacing=0, grows=self._rows))
        panes = remembered_splitter(f"{name}/splitter", reading, self.tabs, (700, 390))
        self.setLayout(column(panes, self._footer, spacing=0, grows=panes))

        self._add_actions()
        self.moved.connect(desk.actions.refresh)
        self.list.selectionModel().currentChanged.connect(self._moved)
        self.list.selectionModel().selectionChanged.connect(self.moved)
        self.list.opened.connect(self._opened)
        self.tabs.currentChanged.connect(self._show_evidence)
        self.evidence.learnt.connect(self.refill)
        self.list.entries.headline = desk.headlines.shown
        desk.headlines.learnt.connect(self.list.viewport().update)
        self.evidence.refused.connect(self._show_refusal)
        self.editing.changed.connect(self.refill)
        desk.changed.connect(self.source.forget)
        desk.stepping.connect(self._changed_is_old)
        desk.stepped.connect(lambda: self.select(next(iter(self._changed), -1)))

    def add_tab(self, name: str, fill: Fill) -> Cards:
        cards = Cards(name)
        cards.left.connect(self.take_focus)
        self._fills[cards] = fill
        self.tabs.addTab(cards, name)
        return cards

    def _add_actions(self) -> None:
        add = self._desk.actions.section("verdicts", self.has_chosen, keys_in=self).add
        add("accept", "&Accept", partial(self._judge, Status.ACCEPTED), "A; Ctrl+Return")
        add("reject", "&Reject", partial(self._judge, Status.REJECTED), "R; Ctrl+Del")
        add("dispute", "&Dispute", partial(self._judge, Status.DISPUTED), "D")
        add = self._desk.actions.section("entry", self.has_chosen, keys_in=self).add
        add("edit", "&Edit", partial(self.edit, "text"), "E; F2")
        add("whole_sentence", "&Whole sentence", self._restore, "W", when=self._has_shortened)
        add("redate", "Change the da&te", partial(self.edit, "date"), "T")
        add("annotate", "Private &note", partial(self.edit, "note"), "N")
        add("tag", "Ta&gs…", self._tag, "Shift+T")
        add("copy_wording", "C&opy to another timeline…", self._copy, "Shift+C", order=1)
        add = self._desk.actions.section("entries", self.is_reading, keys_in=self).add
        add("add_entry", "&Insert an entry", self._insert, "I; Ins", order=-1)
        add = self._desk.actions.section("arrangement", self.is_reading, keys_in=self).add
        add("search_entries", "Search the e&ntries", self.filters.search.setFocus, "/")
        add(
            "hide_rejected",
            "&Hide the rejected entries",
            self.filters.switch_rejected,
            "H",
            is_ticked=self.filters.hides_rejected,
        )

    def show_buttons(self, *last: QWidget, **texts: str) -> None:
        """Beneath the list, by the names of their actions."""
        buttons = (Button.for_key(self._desk.actions[name], text) for name, text in texts.items())
        self._footer.setLayout(thin(row(*buttons, STRETCH, self.reviewed, *last)))

    @property
    def entries(self) -> Sequence[Entry]:
        return self.list.entries.entries

    def is_reading(self) -> bool:
        return self.timeline is not None and not self.editing.editor

    def current(self) -> Entry | None:
        row = self.list.currentIndex().row()
        return self.entries[row] if 0 <= row < len(self.entries) else None

    def has_chosen(self) -> bool:
        return self.list.selectionModel().hasSelection() and not self.editing.editor

    def chosen(self) -> list[Entry]:
        """None while one is being edited, so that no key is taken for a command."""
        rows = sorted(index.row() for index in self.list.selectedIndexes())
        return [] if self.editing.editor else [self.entries[row] for row in rows]

    def select(self, entry_id: int) -> None:
        ids = [entry.id for entry in self.entries]
        if entry_id in ids and not self.editing.editor:
            self.list.select(ids.index(entry_id))

    def show_timeline(self, timeline: Timeline | None) -> None:
        shown = self.timeline
        if timeline and shown and timeline.id == shown.id and timeline != shown:
            before = {entry.id: entry for entry in shown.entries}
            self._changed = [e.id for e in timeline.entries if e != before.get(e.id)]
        self.timeline, entries = timeline, timeline.entries if timeline else ()
        self.evidence.turn_to(timeline)
        self.filters.offer_tags(entries)
        judged = sum(entry.status != Status.PROPOSED for entry in entries)
        is_draft = timeline is not None and timeline.kind == TimelineKind.DRAFT
        self.reviewed.setText(f"{judged:,} of {len(entries):,} reviewed" * (is_draft or judged > 0))
        if shown and not (timeline and timeline.is_run_with(shown)):
            self.filters.clear()
        self.refill()

    def _changed_is_old(self) -> None:
        self._changed = []

    def refill(self) -> None:
        """Rows stay still under an open editor, and catch up when it closes."""
        if not self.editing.editor:
            model, topic = self.list.entries, self._desk.topic
            model.reporting = self.evidence.reporting(may_work=self.isVisible())
            self.list.rows.languages = len(topic.articles_by_language) if topic else 0
            if self.list.rows.by_language and self.isVisible():
                presses = (p for found in model.reporting.values() for p in found.presses)
                said = (p.best for p in presses if p.best and p.stance == Stance.REPORTED)
                self.evidence.translated(map(quoting, said))
            model.translations = self.evidence.translations
            self._show_rows(self._narrowed(self.timeline) if self.timeline else ())
        self._show_evidence()
        self.moved.emit()

    def _narrowed(self, timeline: Timeline) -> Sequence[Entry]:
        offered = self._narrow(timeline)
        if offered and not (offered := self.filters.narrow(offered)):
            self.empty.say("No entry matches", "Press Show all to see the others.")
        kept = self.name_filter.narrow(timeline, offered)
        conditions = [*self.conditions(), *self.filters.conditions()]
        self.filters.say(conditions, len(kept), len(timeline.entries))
        return kept

    def _show_rows(self, entries: Sequence[Entry]) -> None:
        cited = [citation.article_id for entry in entries for citation in entry.citations]
        headers = self._desk.workspace.article_headers(cited) if cited else {}
        had_focus = self.list.hasFocus() or self.empty.hasFocus()
        self._is_filling = True
        self._rows.setCurrentIndex(bool(entries))
        self.list.show_entries(entries, self.timeline.lang if self.timeline else "", headers)
        self._is_filling = False
        if had_focus:
            self.take_focus()

    def take_focus(self) -> None:
        if editor := self.editing.editor:
            editor.text.setFocus()
        else:
            (self.list if self.entries else self.empty).setFocus()

    def _moved(self) -> None:
        if self._is_filling:
            return
        if self.editing.editor and not self.editing.save():
            return
        self._show_evidence()
        self.moved.emit()

    def _show_evidence(self) -> None:
        shown = self.tabs.currentWidget()
        if not self._desk.is_open:
            return
        if not isinstance(shown, Cards):
            self.source.show_entry(self.current())
        elif self.isVisible():
            shown.show_cards(*self._fills[shown](self.current()))

    def _show_refusal(self, reason: str) -> None:
        if isinstance(shown := self.tabs.currentWidget(), Cards):
            shown.show_cards(f"{reason}.", [])

    def read(self, cited: Citation, of: Entry | None = None) -> None:
        self.tabs.setCurrentWidget(self.source)
        self.source.show_entry(of or self.current(), cited)

    def _language_cards(self, entry: Entry | None) -> tuple[str, list[Card]]:
        if entry is None or (reporting := self.list.entries.reporting.get(entry.id)) is None:
            return "Comparing the languages…" if entry else "Choose an entry.", []
        cards = list(language_cards(reporting, self.read))
        done = iter(self.evidence.translated(card.sentence for card in cards if card.sentence))
        return f"{summary_of(reporting)} {_MATCHING}", [
            c._replace(sentence=c.sentence and next(done)) for c in cards
        ]

    def _judge(self, status: Status) -> None:
        """The same verdict again takes it back. A new one moves on to the next entry."""
        chosen = self.chosen()
        is_repeated = all(entry.status == status for entry in chosen)
        verdict = Status.PROPOSED if is_repeated else status
        self._desk.edit(lambda workspace: workspace.set_status(chosen, verdict))
        if not is_repeated and len(chosen) == 1:
            self.move_on()

    def move_on(self) -> None:
        if (row := self.list.currentIndex().row() + 1) < len(self.entries):
            self.list.select(row)

    def _has_shortened(self) -> bool:
        return any(entry.is_shortened for entry in self.chosen())

    def _restore(self) -> None:
        chosen = self.chosen()
        self._desk.edit(lambda workspace: workspace.restore_sentences(chosen))

    def _tag(self) -> None:
        if self.timeline:
            TagDialog(self._desk, self.timeline, self.chosen()).open()

    def _copy(self) -> None:
        if own := self.timeline:
            held = self._desk.workspace.timelines(own.topic, earlier_runs=False)
            if others := [h for h in held if h.lang == own.lang and not h.is_run_with(own)]:
                CopyDialog(self._desk, others, self.chosen()).open()
            else:
                self._desk.say(f"The topic has no other timeline in {language_name(own.lang)}.")

    def _insert(self) -> None:
        if timeline := self.timeline:
            current = self.current()
            near = current.day if current else self._desk.workspace.typical_day(timeline.topic)
            status = Status.ACCEPTED if timeline.kind == TimelineKind.DRAFT else Status.PROPOSED
            self.add(Entry(date.max, "", timeline.lang, status=status), near)

    def _uncite(self, cited: Citation) -> None:
        if entry := self.current():
            self._desk.edit(lambda workspace: workspace.uncite(entry, cited))

    def _opened(self, cited: Citation | None) -> None:
        if cited:
            self.tabs.show()
            self.read(cited)
        else:
            self.edit("text")

    def edit(self, field: str) -> None:
        if self.timeline and (entry := self.current()) and not self.editing.editor:
            self.editing.open(self.timeline, self.list.currentIndex().row(), field, entry.day)

    def add(self, new: Entry, near: date | None) -> None:
        """Opens the editor on an entry that is stored only when it is saved."""
        if self.timeline and self.editing.save():
            place = new.day if new.day != date.max else near or date.max
            row = sum(entry.day <= place for entry in self.entries)
            self._show_rows([*self.entries[:row], replace(new, id=0), *self.entries[row:]])
            self.list.select(row)
            self.editing.open(self.timeline, row, "date" if new.day == date.max else "text", near)

    def showEvent(self, event: QShowEvent) -> None:
        self.refill()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.editing.save()
