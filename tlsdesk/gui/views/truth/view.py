"""The Ground truth view."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import dropwhile

from PySide6.QtWidgets import QCheckBox, QMenu, QStackedWidget

from tlsdesk.domain.timeline.comparisons import METRICS
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, Timeline, TimelineKind
from tlsdesk.gui.actions.action import Actions, Handler, ViewActions
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.entries.captions import source_of
from tlsdesk.gui.entries.cards import Card
from tlsdesk.gui.entries.chooser import TimelineChooser
from tlsdesk.gui.entries.pane import EntryPane
from tlsdesk.gui.entries.survey import quoting
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.truth.sources import TruthSources
from tlsdesk.gui.views.truth.warnings import warnings_for
from tlsdesk.gui.widgets.basics import STRETCH, Button, EmptyState, Panel, column, label, row

_SHOWN_METRICS = ("date_f1", "align_r1", "align_r2")
_WAYS_TO_START = ("new_truth", "paste_truth", "import_truth", "translate_truth")


class TruthView(Panel):
    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk = desk
        self.chooser = TimelineChooser(desk, TimelineKind.GROUND_TRUTH)
        sources = self._sources = TruthSources(desk, self, self.chooser)
        self.only_warned = QCheckBox("Warnings")
        self.score = label(tone="muted", wrap=True)
        self._score_bar = Panel("toolbar", row(self.score, margin=GAP))
        edits = (
            Button.for_key(actions[name], text)
            for name, text in (
                *(("add_entry", "Add"), ("edit", "Edit"), ("cite", "Cite")),
                *(("merge", "Merge"), ("delete_entry", "Delete")),
            )
        )
        footer = row(*edits, STRETCH, margin=GAP)
        self.pane = EntryPane(desk, "truth", footer, self._narrow, can_uncite=True)
        self.list = self.pane.list
        self.support = self.pane.add_tab("Support", self._support_cards)
        self.missing = self.pane.add_tab("Missing days", self._missing_cards)
        self.empty = EmptyState(
            Button.for_action(actions["new_truth"], "Start an empty one…", primary=True),
            Button.for_action(actions["paste_truth"]),
            Button.for_action(actions["import_truth"], "Import a file…"),
        )
        more = Button("New", icon="plus")
        more.setMenu(QMenu(more))
        more.menu().addActions([actions[name] for name in _WAYS_TO_START])
        toolbar = row(
            self.chooser,
            more,
            self.only_warned,
            STRETCH,
            Button.for_action(actions["score"], "Score"),
            Button.for_action(actions["export"], "Export…"),
            margin=3 * GAP // 2,
        )
        toolbar.setStretch(0, 1)
        content = column(Panel("toolbar", toolbar), self._score_bar, self.pane, spacing=0)
        content.setStretch(2, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(Panel(layout=content))
        self.setLayout(column(self._pages))

        on_entries = self.pane.handlers() | {
            "add_entry": Handler(self._add, self.pane.is_reading),
            "cite": Handler(self._cite_best, self.pane.chosen),
            "merge": Handler(self._merge, self.pane.chosen),
            "delete_entry": Handler(self._delete, self.pane.chosen),
            "score": Handler(self._score, self.pane.is_reading),
        }
        on_truths = {
            "new_truth": Handler(sources.new, lambda: desk.topic),
            "paste_truth": Handler(lambda: sources.paste(self.timeline), lambda: desk.topic),
            "import_truth": Handler(sources.import_files, lambda: desk.topic),
            "translate_truth": Handler(
                lambda: sources.translate(self.timeline) if self.timeline else None,
                self.pane.chosen,
            ),
        }
        self._actions = (
            ViewActions(self, actions, on_entries, self.pane),
            ViewActions(self, actions, on_truths),
        )
        self.only_warned.toggled.connect(self.pane.refill)
        self.chooser.activated.connect(self.pane.editing.save)
        self.chooser.loaded.connect(self._show)
        self.pane.moved.connect(self._enable)

    @property
    def timeline(self) -> Timeline | None:
        return self.pane.timeline

    def _enable(self) -> None:
        for some in self._actions:
            some.refresh()

    def _show(self, truth: Timeline | None) -> None:
        is_another = (truth and truth.id) != (self.timeline and self.timeline.id)
        self._pages.setCurrentIndex(truth is not None)
        self._score_bar.hide()
        if self._desk.topic:
            advice = "Accept a draft's entries in Timeline and press G there, or start one here."
            self.empty.say("No ground truth yet", advice, with_buttons=True)
        else:
            self.empty.say("No topic yet", "Drop folders of articles on this window to begin.")
        self.pane.show_timeline(truth)
        if is_another and truth and self.isVisible() and not self.chooser.hasFocus():
            self.pane.take_focus()

    def _narrow(self, truth: Timeline) -> Sequence[Entry]:
        warnings = warnings_for(truth.entries, self.list.entries.reporting)
        self.list.entries.warnings = warnings
        self.only_warned.setText(f"Warnings ({len(warnings):,})")
        if truth.entries:
            self.pane.empty.say("No warnings", "Untick Warnings to see every entry.")
        else:
            self.pane.empty.say("No entries yet", "Press I to add one, or look in Missing days.")
        return [e for e in truth.entries if e.id in warnings or not self.only_warned.isChecked()]

    def _add(self) -> None:
        if truth := self.timeline:
            current = self.pane.current()
            near = current.day if current else self._sources.typical_day()
            self.pane.add(Entry(date.max, "", truth.lang), near)

    def add_quotation(self, cited: Citation) -> None:
        """Opens the editor on it, in the ground truth shown or else in a new one."""
        if (topic := self._desk.topic) is None:
            return
        lang = self.timeline.lang if self.timeline else cited.lang
        if self.timeline is None:
            self._desk.edit(lambda workspace: workspace.create_ground_truth(lang, topic.name))
        self._desk.edit(
            lambda workspace: workspace.entry_from(cited, lang),
            lambda new: self.pane.add(new, self._sources.typical_day()),
        )

    def _merge(self) -> None:
        """One entry alone is merged with the next that stands, whether or not that is listed."""
        chosen = self.pane.chosen()
        if len(chosen) == 1 and self.timeline:
            later = dropwhile(lambda entry: entry.id != chosen[0].id, self.timeline.entries)
            chosen += [e for e in list(later)[1:] if e.status != Status.REJECTED][:1]
        self._desk.edit(lambda w: w.merge_entries(chosen), lambda _: self.pane.select(chosen[0].id))

    def _delete(self) -> None:
        chosen = self.pane.chosen()
        self._desk.edit(lambda workspace: workspace.delete_entries(chosen))

    def _uncited_support(self, entry: Entry) -> list[Citation] | None:
        found = self.list.entries.reporting.get(entry.id)
        return [c for c in found.support if c not in entry.citations] if found else None

    def _cite(self, entry: Entry, cited: Citation) -> None:
        self._desk.edit(lambda workspace: workspace.cite(entry, cited))

    def _cite_best(self) -> None:
        if (entry := self.pane.current()) and (support := self._uncited_support(entry)):
            self._cite(entry, support[0])
            self.pane.read(support[0])
        else:
            self.pane.tabs.setCurrentWidget(self.support)

    def _support_cards(self, entry: Entry | None) -> tuple[str, list[Card]]:
        if entry is None or (support := self._uncited_support(entry)) is None:
            return "Reading those days' articles…" if entry else "Choose an entry.", []
        articles = self._desk.workspace.article_headers([cited.article_id for cited in support])
        shown = self.pane.survey.translated(map(quoting, support))
        cards = [
            Card(
                source_of(articles[cited.article_id]),
                sentence,
                {"Cite": partial(self._cite, entry, cited), "Read": partial(self.pane.read, cited)},
            )
            for cited, sentence in zip(support, shown, strict=True)
        ]
        if cards:
            return "Sentences from those days that come close to the entry.", cards
        return f"No {'other ' * bool(entry.citations)}sentence from those days comes close.", []

    def _missing_cards(self, _: Entry | None) -> tuple[str, list[Card]]:
        truth, topic = self.timeline, self._desk.topic
        if truth is None or topic is None or not topic.article_count:
            return "The topic has no articles to suggest days from.", []
        if (important := self.pane.survey.important_days()) is None:
            return "Ranking the days…", []
        # A month or a year does not stand for each of its days.
        spans = [(e.day, e.when.last_day) for e in truth.entries if e.precision == "day"]
        missing = [e for e in important if not any(a <= e.day <= b for a, b in spans)]
        cards = [
            Card(
                entry.when.spelled("en"),
                shown,
                {
                    "Add": partial(self._add_missing, truth, entry),
                    "Read": partial(self.pane.read, entry.citations[0], entry),
                },
            )
            for entry, shown in zip(missing, self.pane.survey.translated(missing), strict=True)
        ]
        if cards:
            return "Days that the articles dwell on and this lacks, the weightiest first.", cards
        return "It has every day that a draft would hold.", []

    def _add_missing(self, truth: Timeline, entry: Entry) -> None:
        self._desk.edit(
            lambda w: w.add_entries(truth.id, w.translated([entry], truth.lang))[0],
            self.pane.select,
        )

    def _score(self) -> None:
        if (truth := self.timeline) is None:
            return

        def done(scores: dict[str, float]) -> None:
            figures = ", ".join(f"{METRICS[name]} {scores[name]:.3f}" for name in _SHOWN_METRICS)
            self.score.setText(
                f"A fresh draft of this period and length, without your edits, scores {figures}."
            )
            self._score_bar.setVisible(self.timeline == truth)

        self._desk.start(
            "Scoring",
            lambda workspace, progress: workspace.score(truth, progress=progress),
            done,
            Lane.SCORING,
            topic=truth.topic,
        )
