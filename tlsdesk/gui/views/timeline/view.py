"""The Timeline view."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QSlider

from tlsdesk.domain.corpus.collections import Gap
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.periods import charted_days
from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, TimelineKind, lines_by_day
from tlsdesk.domain.wording import counted
from tlsdesk.gui.actions.timelines import add_timeline_actions
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Kind, Lane
from tlsdesk.gui.views.timeline.questions import Questions, period_name
from tlsdesk.gui.views.timeline.run_bar import RunBar
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.gui.widgets.basics import (
    Button,
    EmptyState,
    Panel,
    column,
    row,
    stack,
    thin,
    tooltip,
)
from tlsdesk.gui.widgets.chart import CoverageChart
from tlsdesk.gui.widgets.entries.captions import source_of
from tlsdesk.gui.widgets.entries.cards import Card
from tlsdesk.gui.widgets.entries.chooser import TimelineChooser
from tlsdesk.gui.widgets.entries.pane import EntryPane
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.gui.widgets.translation_notice import translation_notice


class TimelineView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._truth_days: list[date] = []
        self._has_coverage = self._is_chart_stale = False
        self._published: dict[str, dict[date, int]] = {}
        self._coverage = Query(desk, "Counting", Lane.EVIDENCE, lambda _: None)
        self._topic_id: int | None = None
        self.notices, self.chart, self.empty = Banner(), CoverageChart(), EmptyState()
        self.chooser = TimelineChooser(desk, TimelineKind.DRAFT)
        self.arrangement = QComboBox()
        self.arrangement.setAccessibleName("Layout")
        self.arrangement.addItems(["Merged", "By language"])
        self.blind_spots = QCheckBox("Blind spots")
        self.detail = QSlider(Qt.Orientation.Horizontal)
        self.detail.setRange(1, 1)
        self.detail.setToolTip(tooltip("Show only the more important dates"))
        self.detail.setFixedWidth(9 * GAP)
        self.pane = EntryPane(desk, "timeline", self._narrow)
        self._add_actions()
        self.pane.show_buttons(
            Button.for_action(desk.actions["adopt"], "To ground truth"),
            **{name: name.capitalize() for name in ("accept", "reject", "dispute", "edit", "tag")},
            add_entry="Add",
        )
        self.run_bar = RunBar(desk)
        self.questions = Questions(desk, self.run_bar, self.pane, self.chart)
        self.more_button = Button.for_action(desk.actions["more_detail"], primary=True)
        self.pane.filters.offers.addWidget(self.more_button)
        self.history_button = Button("History", icon="clock-counter-clockwise")
        self.history_button.setMenu(self.chooser.history)
        self.export_button = Button.for_action(desk.actions["export"], "Export…")
        self.list = self.pane.list
        self.others = self.pane.add_tab("Other sentences", self._alternative_cards)

        toolbar = row(
            self.chooser,
            self.history_button,
            self.pane.filters.fields,
            self.blind_spots,
            *captioned("Detail", self.detail),
            self.arrangement,
            self.export_button,
        )
        toolbar.setStretch(0, 1)
        toolbar.setStretch(2, 1)
        content = column(Panel("toolbar", thin(toolbar)), self.pane, spacing=0, grows=self.pane)
        self._pages = stack(self.empty, Panel(layout=content))
        self.setLayout(
            column(
                self.run_bar, self.notices, self.chart, self._pages, spacing=0, grows=self._pages
            )
        )
        self._connect()

    def _add_actions(self) -> None:
        desk, pane, section = self._desk, self.pane, self._desk.actions.section
        add_timeline_actions(desk, pane, None)
        add = section("drafting", lambda: desk.has_articles() and not desk.jobs.has(Kind.DRAFT)).add
        add("run", "&Draft a timeline", lambda: self.questions.run(), "Ctrl+R", "play-fill")
        add = section("arrangement", pane.is_reading, keys_in=pane).add
        add("by_language", "Merged, or by l&anguage", self._switch_layout, "L")
        add("blind_spots", "Only the bl&ind spots, or all", self.blind_spots.toggle, "B")
        add = section("entry", pane.has_chosen, keys_in=pane).add
        add("swap", "&Swap in another sentence", self._offer_others, "S")
        add = section("truths", pane.has_chosen, keys_in=pane).add
        add("adopt", "Build a &ground truth from the draft", self._adopt, "G", "arrow-right")

    def _connect(self) -> None:
        desk, pane = self._desk, self.pane
        for narrowed in (self.detail.valueChanged, self.blind_spots.toggled, self.chart.zoomed):
            narrowed.connect(pane.refill)
        self.arrangement.currentIndexChanged.connect(self._arrange)
        pane.conditions = self._conditions
        pane.filters.cleared.connect(self._show_all)
        self.chooser.activated.connect(pane.editing.save)
        self.chooser.loaded.connect(self._show)
        self.chart.day_clicked.connect(self._select_nearest)
        pane.moved.connect(self._follow_list)
        desk.opened.connect(lambda: self.run_bar.offer(None))
        desk.changed.connect(self._load)
        desk.drafted.connect(self._show_draft)
        desk.jobs.changed.connect(self._explain_emptiness)

    @property
    def timeline(self) -> Timeline | None:
        return self.pane.timeline

    def _load(self) -> None:
        topic, workspace = self._desk.topic, self._desk.workspace
        is_another = not self.run_bar.sources or (topic and topic.id) != self._topic_id
        self._topic_id = topic.id if topic else None
        self.run_bar.offer(topic)
        self.run_bar.method_fields.show_method(workspace.method(topic.name) if topic else Method())
        self._is_chart_stale = True
        self._read_coverage()
        if is_another:
            self.run_bar.show_settings(self.timeline.settings if self.timeline else None)
            self._show_coverage(({}, []))

    def showEvent(self, event: QShowEvent) -> None:
        self._read_coverage()

    def _read_coverage(self) -> None:
        if not self._is_chart_stale:
            return
        self._coverage.forget()
        if (topic := self._desk.topic) and self.isVisible():
            self._is_chart_stale = False
            self._coverage.ask(
                lambda w: (w.coverage(topic.name), w.collection_gaps(topic.name)),
                self._show_coverage,
            )

    def _show_coverage(self, found: tuple[dict[str, dict[date, int]], list[Gap]]) -> None:
        self._has_coverage, self._published = any(found), found[0]
        self.chart.show_coverage(*found)
        self._show_period(self.timeline)

    def _show_period(self, timeline: Timeline | None) -> None:
        days = charted_days(timeline, self._published) if timeline else []
        self.chart.show_period(days)
        self.chart.setVisible(self._has_coverage or bool(days))

    def _show_draft(self, timeline: Timeline) -> None:
        if self._desk.topic and self._desk.topic.name == timeline.topic:
            if self.isVisible() and not self.pane.editing.editor:
                self.pane.take_focus()
        else:
            self._desk.say(f"The draft for {timeline.topic} is ready.")

    def _show(self, timeline: Timeline | None) -> None:
        is_another = (timeline and timeline.id) != (self.timeline and self.timeline.id)
        if not (timeline and self.timeline and timeline.is_run_with(self.timeline)):
            self.run_bar.show_settings(timeline.settings if timeline else None)
        is_earlier = self.chooser.shows_an_earlier_run()
        self.history_button.setText("Earlier run" if is_earlier else "History")
        entries = timeline.entries if timeline else ()
        shows_all = is_another or self.detail.value() == self.detail.maximum()
        self.detail.blockSignals(True)
        self.detail.setMaximum(max(1, len({entry.day for entry in entries})))
        if shows_all:
            self.detail.setValue(self.detail.maximum())
        self.detail.blockSignals(False)
        self._show_period(timeline)
        self._truth_days = self._days_of_truth(timeline)
        self._pages.setCurrentIndex(timeline is not None)
        self._explain_emptiness()
        self.pane.show_timeline(timeline)
        if is_another:
            self.chart.show_all()
            lang, notices = (timeline.lang, timeline.notices) if timeline else ("", ())
            self.notices.say(translation_notice(self._desk, entries, lang, notices))

    def _days_of_truth(self, timeline: Timeline | None) -> list[date]:
        """Of the latest ground truth in the timeline's language, or failing that in any."""
        if timeline is None:
            return []
        truths = [h for h in self.chooser.headers if h.kind == TimelineKind.GROUND_TRUTH]
        truth = min(truths, key=lambda h: (not h.day_count, h.lang != timeline.lang), default=None)
        return list(lines_by_day(self._desk.workspace.timeline(truth.id).entries)) if truth else []

    def _narrow(self, timeline: Timeline) -> Sequence[Entry]:
        by_importance = sorted(timeline.entries, key=lambda entry: -entry.importance)
        days = set(list(dict.fromkeys(entry.day for entry in by_importance))[: self.detail.value()])
        first, last = self.chart.period() or (date.min, date.max)
        reporting, name = self.list.entries.reporting, language_name(timeline.lang)
        blind = {i for i, found in reporting.items() if found.is_blind_spot_of(timeline.lang)}
        self.blind_spots.setText(f"Blind spots ({len(blind)})" if reporting else "Blind spots")
        # They mean nothing unless the topic has articles in this language and in another.
        held = self._desk.topic.articles_by_language if self._desk.topic else {}
        self.blind_spots.setVisible(can_be_blind := timeline.lang in held and len(held) > 1)
        is_narrowed = can_be_blind and self.blind_spots.isChecked()
        self.blind_spots.setToolTip(
            tooltip(f"Only the events that other languages report and {name} is silent on (B)")
        )
        if not timeline.entries:
            self.pane.empty.say("No entries", "Press I to add one.")
        elif is_narrowed and not blind:
            self.pane.empty.say("No blind spots", f"The {name} articles are silent on no entry.")
        else:
            self.pane.empty.say("Nothing is left", "Press Show all to see the others.")
        return [
            entry
            for entry in timeline.entries
            if entry.day in days and entry.day <= last and first <= entry.when.last_day
            if entry.id in blind or not is_narrowed
        ]

    def _follow_list(self) -> None:
        shown, current = self.pane.entries, self.pane.current()
        self.chart.mark(
            [entry.day for entry in shown], self._truth_days, current.day if current else None
        )
        self.more_button.setVisible(self.chart.period() is not None)

    def _conditions(self) -> list[str]:
        period, most = self.chart.period(), self.detail.value()
        conditions = {
            period_name(*period) if period else "": period,
            f"The top {counted(most, 'date')}": most < self.detail.maximum(),
            "Blind spots": self.blind_spots.isChecked() and not self.blind_spots.isHidden(),
        }
        return [words for words, is_on in conditions.items() if is_on]

    def _show_all(self) -> None:
        self.chart.show_all()
        self.detail.setValue(self.detail.maximum())
        self.blind_spots.setChecked(False)

    def _select_nearest(self, day: date) -> None:
        if self.pane.entries:
            self.pane.select(min(self.pane.entries, key=lambda entry: abs(entry.day - day)).id)
            self.pane.take_focus()

    def _switch_layout(self) -> None:
        self.arrangement.setCurrentIndex(1 - self.arrangement.currentIndex())

    def _arrange(self, by_language: int) -> None:
        """The columns need the width. A double click on one brings the evidence back."""
        self.list.rows.by_language = bool(by_language)
        self.pane.tabs.setVisible(not by_language)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.pane.refill()
        self.list.scrollTo(self.list.currentIndex(), self.list.ScrollHint.PositionAtTop)

    def _offer_others(self) -> None:
        self.others.wants_focus = True
        self.pane.tabs.show()
        self.pane.tabs.setCurrentWidget(self.others)
        self.pane.refill()

    def _alternative_cards(self, entry: Entry | None) -> tuple[str, list[Card]]:
        if entry is None or self.timeline is None:
            return "Choose an entry.", []
        if (found := self.pane.evidence.alternatives(entry.day)) is None:
            return "Reading that day's articles…", []
        used = {c.quote for e in self.timeline.entries if e.day == entry.day for c in e.citations}
        found = [other for other in found if other.citations[0].quote not in used]
        articles = self._desk.workspace.article_headers([e.citations[0].article_id for e in found])
        cards = [
            Card(
                source_of(articles[cited.article_id]),
                shown,
                {
                    "Swap in": partial(self._swap, entry, other),
                    "Add": partial(self._add_beside, other),
                    "Read": partial(self.pane.read, cited),
                },
            )
            for other, shown in zip(found, self.pane.evidence.translated(found), strict=True)
            for cited in other.citations
        ]
        day = entry.when.spelled("en")
        return (
            f"The best other sentences for {day}." if cards else f"Nothing else tells of {day}.",
            cards,
        )

    def _swap(self, entry: Entry, other: Entry) -> None:
        if timeline := self.timeline:
            self._desk.edit(lambda w: w.swap_entry(entry, w.translated([other], timeline.lang)[0]))
            self.pane.take_focus()
            self.pane.move_on()

    def _add_beside(self, other: Entry) -> None:
        if (timeline := self.timeline) and (entry := self.pane.current()):
            new = replace(other, status=Status.ACCEPTED, importance=entry.importance)
            self._desk.edit(
                lambda w: w.add_entries(timeline.id, w.translated([new], timeline.lang))
            )

    def _adopt(self) -> None:
        if (timeline := self.timeline) is None:
            return
        shown = {entry.id for entry in self.pane.entries}

        def done(outcome: tuple[int, int]) -> None:
            truth_id, added = outcome
            self._desk.truth_wanted.emit(truth_id)
            if not added:
                self._desk.say("Nothing to add. What you edited or deleted here stays so.")

        self._desk.edit(lambda workspace: workspace.adopt_draft(timeline.id, shown), done)

    def _explain_emptiness(self) -> None:
        if self._desk.jobs.has(Kind.DRAFT):
            self.empty.say("Drafting…", "You can go on reading the corpus meanwhile.")
        elif self._desk.has_articles():
            advice = "Press Run for the whole topic, or first type a name or a theme under About."
            self.empty.say("No timeline yet", advice)
        else:
            self.empty.say("No articles yet", "Drop folders of articles on this window to begin.")
