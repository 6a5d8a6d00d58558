"""The Timeline view."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QComboBox, QSlider, QStackedWidget

from tlsdesk.domain.methods import Method
from tlsdesk.domain.timelines import Status, Timeline
from tlsdesk.gui.actions import Actions
from tlsdesk.gui.banner import Banner
from tlsdesk.gui.desk import DRAFTING, Desk, Message
from tlsdesk.gui.entries import EntryList
from tlsdesk.gui.fields import captioned, describe_timeline
from tlsdesk.gui.jobs import Lane
from tlsdesk.gui.model_shelf import ModelShelf
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.views.timeline.coverage import CoverageChart
from tlsdesk.gui.views.timeline.evidence import EvidencePanel
from tlsdesk.gui.views.timeline.run_bar import RunBar
from tlsdesk.gui.widgets import STRETCH, Button, EmptyState, Panel, column, remembered_splitter, row


class TimelineView(Panel):
    timeline_changed = Signal()

    def __init__(self, desk: Desk, actions: Actions, shelf: ModelShelf) -> None:
        super().__init__()
        self._desk = desk
        self.timeline: Timeline | None = None
        self.run_bar = RunBar(actions, shelf)
        self.notices = Banner()
        self.chooser = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chooser.setAccessibleName("Timeline shown")
        self.export_button = Button.for_action(actions["export"], "Export…")
        self.detail = QSlider(Qt.Orientation.Horizontal)
        self.detail.setToolTip("Show only the more important dates")
        self.detail.setFixedWidth(16 * GAP)
        self.detail.valueChanged.connect(self._show_important)
        self.chart = CoverageChart()
        self.list = EntryList()
        self.evidence = EvidencePanel(desk)
        self.empty = EmptyState()

        header = Panel("toolbar", row(self.chooser, STRETCH, self.export_button, margin=GAP))
        verdicts = (
            Button.for_action(actions[name], name.capitalize()) for name in ("accept", "reject")
        )
        footer = Panel(
            "footer", row(*captioned("Dates shown", self.detail), STRETCH, *verdicts, margin=GAP)
        )
        reading = Panel("page", column(header, self.list, footer, spacing=0))
        splitter = remembered_splitter("timeline/splitter", reading, self.evidence)
        content = column(self.notices, self.chart, splitter, spacing=0)
        content.setStretch(2, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(Panel(layout=content))
        layout = column(self.run_bar, self._pages, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        self.chooser.activated.connect(self._show_chosen)
        self.chart.entry_clicked.connect(self.list.select)
        self.list.selectionModel().currentChanged.connect(self._show_evidence)
        desk.opened.connect(self._forget)
        desk.changed.connect(self._load)
        desk.drafted.connect(self._show_draft)
        desk.jobs.changed.connect(self._explain_emptiness)

    def run(self) -> None:
        if self._desk.topic and (settings := self.run_bar.settings()):
            self._desk.draft(settings, self._desk.topic.name)

    def judge(self, status: Status) -> None:
        """Giving the same verdict again takes it back."""
        timeline, row = self.timeline, self.list.currentIndex().row()
        if timeline is None or row < 0:
            return
        entries = list(timeline.entries)
        status = Status.PROPOSED if entries[row].status == status else status
        entry = entries[row] = replace(entries[row], status=status)
        self.timeline = replace(timeline, entries=tuple(entries))
        self.list.entries.entries = self.timeline.entries
        self.list.viewport().update()
        self._desk.start(
            "Saving",
            lambda workspace, _: workspace.set_status(entry, status),
            lambda _: None,
            Lane.EDITS,
        )

    def _show_important(self, count: int) -> None:
        entries = self.list.entries.entries
        ranked = dict.fromkeys(entry.day for entry in sorted(entries, key=lambda e: -e.importance))
        shown = set(list(ranked)[:count])
        for number, entry in enumerate(entries):
            self.list.setRowHidden(number, entry.day not in shown)

    def _forget(self) -> None:
        self.timeline = None
        self.run_bar.offer(None)

    def _load(self) -> None:
        topic = self._desk.topic
        self.run_bar.offer(topic)
        self.run_bar.method_fields.show_method(
            self._desk.workspace.method(topic.name) if topic else Method()
        )
        self._list_timelines(self.timeline.id if self.timeline else None)

    def _list_timelines(self, shown: int | None) -> None:
        topic = self._desk.topic
        self.chooser.clear()
        for timeline in self._desk.workspace.timelines(topic.name) if topic else ():
            self.chooser.addItem(describe_timeline(timeline), timeline.id)
        self.chooser.setCurrentIndex(max(0, self.chooser.findData(shown)))
        self._show_chosen()

    def _show_draft(self, timeline: Timeline) -> None:
        if self._desk.topic and self._desk.topic.name == timeline.topic:
            self._list_timelines(timeline.id)
        else:
            self._desk.message.emit(Message(f"The draft for {timeline.topic} is ready."))

    def _show_chosen(self) -> None:
        chosen, workspace = self.chooser.currentData(), self._desk.workspace
        before, row_before = self.timeline, self.list.currentIndex().row()
        timeline = self.timeline = workspace.timeline(chosen) if chosen else None
        entries = timeline.entries if timeline else ()
        cited = [citation.article_id for entry in entries for citation in entry.citations]
        self.list.entries.show_entries(
            entries, timeline.lang if timeline else "", workspace.article_headers(cited)
        )
        self.detail.setRange(1, timeline.day_count if timeline else 1)
        self.detail.setValue(self.detail.maximum())
        self._pages.setCurrentIndex(timeline is not None)
        self._explain_emptiness()
        if timeline:
            if timeline != before:
                self.notices.say(Message(" ".join(timeline.notices), "notice"))
                self.notices.setVisible(bool(timeline.notices))
            if before is None and timeline.settings:
                self.run_bar.choose_target(timeline.lang)
            self.chart.show_days(workspace.coverage(timeline.topic), [e.day for e in entries])
            self.list.select(row_before if timeline == before else 0)
        self.timeline_changed.emit()

    def _show_evidence(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chart.mark(index.row())
            self.evidence.show_entry(self.list.entries.entries[index.row()], self._desk.workspace)

    def _explain_emptiness(self) -> None:
        if DRAFTING in self._desk.jobs.titles():
            self.empty.say("Drafting…", "You can go on reading the corpus meanwhile.")
        elif self._desk.topic:
            advice = (
                "Choose a language above and press Run. The period and length come from the corpus."
            )
            self.empty.say("No timeline yet", advice)
        else:
            self.empty.say("No articles yet", "Drop folders of articles on this window to begin.")
